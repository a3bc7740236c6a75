import { z } from "zod";
import { Listing } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { toListing } from "./normalize.ts";
import { LenientServerJson } from "./server-json.ts";

const DEFAULTS = { baseUrl: "https://registry.modelcontextprotocol.io", concurrency: 1, requestsPerMinute: 500 };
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
  ending: "complete" | "off" | "cut-short";
}

/** Reads the newest version of every server, deleted ones included. Trouble ends the pass with what it has. */
export async function readRegistry({ network }: Context, onPage: (servers: number) => void): Promise<RegistryPass> {
  const registry = network.service("registry", DEFAULTS);
  const byName = new Map<string, Listing>();
  let unreadable = 0;
  const ended = (ending: RegistryPass["ending"]) => ({ listings: [...byName.values()], unreadable, ending });
  if (!registry.baseUrl) return ended("off");

  const query = new URLSearchParams({ version: "latest", include_deleted: "true", limit: `${PAGE_SIZE}` });
  const cursors = new Set<string>();
  while (cursors.size < MAX_PAGES) {
    const page = await registry.json(`/v0.1/servers?${query}`, Page);
    if (page.status !== "found") break;
    for (const raw of page.value.servers) {
      const row = Row.safeParse(raw).data;
      if (!row) unreadable++;
      // A sub-registry may ignore version=latest and send every version.
      else if (row._meta[OFFICIAL].isLatest || !byName.has(row.server.name)) {
        byName.set(row.server.name, toListing(row.server, { status: row._meta[OFFICIAL].status, origin: "registry" }));
      }
    }
    onPage(byName.size);

    const cursor = page.value.metadata?.nextCursor;
    if (!cursor) return ended("complete");
    if (cursors.has(cursor)) break;
    cursors.add(cursor);
    query.set("cursor", cursor);
  }
  return ended("cut-short");
}
