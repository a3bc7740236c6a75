import { z } from "zod";
import { Listing } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { jsonOf } from "../../net/json.ts";
import { isOversized, toListing } from "./normalize.ts";
import { LenientServerJson } from "./server-json.ts";

const DEFAULTS = { baseUrl: "https://registry.modelcontextprotocol.io", concurrency: 1, requestsPerMinute: 500 };
const HEADERS = { accept: "application/json", "accept-encoding": "gzip" };
const PAGE_SIZE = 100;
// Twenty times the registry's size in 2026.
const MAX_PAGES = 5000;
const OFFICIAL = "io.modelcontextprotocol.registry/official";

const Page = z.object({
  servers: z.array(z.unknown()),
  metadata: z.object({ nextCursor: z.string().nullish() }).nullish(),
});

const Official = z.object({ status: Listing.shape.status.catch("active"), isLatest: z.boolean().catch(true) });
const Row = z.object({
  server: LenientServerJson,
  _meta: z.object({ [OFFICIAL]: Official }).catch({ [OFFICIAL]: { status: "active", isLatest: true } }),
});

export interface RegistryPass {
  listings: Listing[];
  /** Rows without a name, which cannot be stored. */
  unreadable: number;
  /** The servers that declare too much, and so are listed without their components. */
  oversized: string[];
  ending: "complete" | "off" | "cut-short";
}

/** Reads the newest version of every server, deleted ones included. Trouble ends the pass with what it has. */
export async function readRegistry({ network }: Context, onPage: (servers: number) => void): Promise<RegistryPass> {
  const registry = network.service("registry", DEFAULTS);
  const byName = new Map<string, Listing>();
  const oversized: string[] = [];
  let unreadable = 0;
  const ended = (ending: RegistryPass["ending"]) => ({ listings: [...byName.values()], unreadable, oversized, ending });
  if (!registry.baseUrl) return ended("off");

  const query = new URLSearchParams({ version: "latest", include_deleted: "true", limit: `${PAGE_SIZE}` });
  const cursors = new Set<string>();
  while (cursors.size < MAX_PAGES) {
    // With no limit on nesting, or one row would hide every page after it. Nothing descends into the fields that we skip.
    const reply = await registry.request(`/v0.1/servers?${query}`, { headers: HEADERS });
    const page = reply.status === "found" ? jsonOf(reply.value, Page) : undefined;
    if (!page) break;
    for (const raw of page.servers) {
      const row = Row.safeParse(raw).data;
      if (!row) unreadable++;
      // A sub-registry may ignore version=latest and send every version.
      else if (row._meta[OFFICIAL].isLatest || !byName.has(row.server.name)) {
        const listing = toListing(row.server, { status: row._meta[OFFICIAL].status, origin: "registry" });
        if (isOversized(listing)) {
          oversized.push(listing.name);
          listing.components = [];
        }
        byName.set(listing.name, listing);
      }
    }
    onPage(byName.size);

    const cursor = page.metadata?.nextCursor;
    if (!cursor) return ended("complete");
    if (cursors.has(cursor)) break;
    cursors.add(cursor);
    query.set("cursor", cursor);
  }
  return ended("cut-short");
}

/** The first page of servers whose names hold `text`. None if the registry is off or in trouble. */
export async function searchRegistry(text: string, { network }: Context): Promise<Listing[]> {
  const query = new URLSearchParams({ search: text, version: "latest", limit: `${PAGE_SIZE}` });
  const page = await network.service("registry", DEFAULTS).json(`/v0.1/servers?${query}`, Page);
  return (page.status === "found" ? page.value.servers : []).flatMap((raw) => {
    const row = Row.safeParse(raw).data;
    return row ? toListing(row.server, { status: row._meta[OFFICIAL].status, origin: "registry" }) : [];
  });
}
