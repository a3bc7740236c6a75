import { z } from "zod";
import type { Config } from "../crawler/config.ts";
import { createNetwork } from "../crawler/net/network.ts";
import { InputError } from "../scoring/input-error.ts";
import { Listing } from "../scoring/listing.ts";
import { ComponentReport } from "../scoring/report.ts";

/** Where a site keeps its files, from its root. */
export interface SitePaths {
  lookupPath(componentId: string): string;
  bucketPath(byte: number): string;
  reportPath(slug: string): string;
}

const Bucket = z.record(z.string(), z.array(Listing.shape.slug));
const Published = z.object({
  status: z.string(),
  passesFor: z.string().optional(),
  components: z.array(z.looseObject({ id: z.string() })),
});

/**
 * Reports from a published directory. No id is ever sent: only one of 256 buckets is asked for,
 * and then the report of a server that the bucket shows to be public.
 */
export function openPublishedSite(url: string, config: Config, paths: SitePaths) {
  const baseUrl = url.replace(/\/$/, "");
  // The site stands in the registry's place: a service whose address the user chose, so it may be private.
  const network = createNetwork({ ...config, services: { ...config.services, registry: baseUrl } });
  const site = network.service("registry", { baseUrl });

  // A site that cannot be read is an error. It must never look like a directory that lacks the server.
  async function read<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.output<Schema>> {
    const reply = await site.json(`/${path}`, schema);
    if (reply.status === "found") return reply.value;
    const cause =
      reply.status === "gone" ? "is missing, so this is not the root of an mcp-trust site" : "could not be read";
    throw new InputError(`${path} ${cause}`, { file: new URL(baseUrl).host });
  }

  const files = new Map<string, Promise<unknown>>();
  function once<Schema extends z.ZodType>(path: string, schema: Schema) {
    if (!files.has(path)) files.set(path, read(path, schema));
    return files.get(path) as Promise<z.output<Schema>>;
  }

  /** A listing that names it, and if there is any, one that is neither deleted nor a look-alike. */
  async function listingOf(id: string) {
    let found: { slug: string; server: z.output<typeof Published> } | undefined;
    for (const slug of (await once(paths.lookupPath(id), Bucket))[id] ?? []) {
      const server = await once(paths.reportPath(slug), Published);
      if (!found || server.status !== "deleted") found = { slug, server };
      if (server.status !== "deleted" && !server.passesFor) break;
    }
    return found;
  }

  return {
    async component(id: string): Promise<ComponentReport | undefined> {
      const found = await listingOf(id);
      if (!found) return undefined;
      const report = ComponentReport.safeParse(found.server.components.find((component) => component.id === id));
      if (report.success) return report.data;
      throw new InputError(`the site's report of ${found.slug} is not one that this version reads; upgrade mcp-trust`);
    },
    isDelisted: async (id: string) => (await listingOf(id))?.server.status === "deleted",
    /** It reads every bucket, which tells the site nothing either. */
    async listedIds(): Promise<string[]> {
      const buckets = Array.from({ length: 256 }, (_, byte) => once(paths.bucketPath(byte), Bucket));
      return (await Promise.all(buckets)).flatMap((bucket) => Object.keys(bucket));
    },
    close: () => network.close(),
  };
}
