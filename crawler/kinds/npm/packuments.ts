import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Lookup } from "../../../checks/facts/lookup.ts";
import { type Context, oncePerRun } from "../../context.ts";
import { attempt, existing, serviceFailed } from "../../net/attempt.ts";
import { MEGABYTE } from "../../read-input.ts";
import { lenient } from "../shared/documents.ts";
import { type Manifest, toManifest, VersionDocument } from "./manifest.ts";
import { npmRegistry } from "./registry.ts";

const ABBREVIATED = "application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8";
// Packages with a release each night have documents of nearly 100 MB.
const MAX_DOCUMENT_BYTES = 192 * MEGABYTE;
const CACHE_BYTES = 256 * MEGABYTE;
const BYTES_PER = { version: 900, dependency: 60 };

/** Every version of one package, in the shape that npm's resolver reads. */
export interface Packument {
  name: string;
  "dist-tags": Record<string, string>;
  versions: Record<string, Manifest>;
}

const Document = z.object({
  "dist-tags": lenient(z.record(z.string(), z.string())),
  versions: z.record(z.string(), z.unknown()).optional(),
  time: lenient(z.record(z.string(), z.unknown())),
});

/** With the raw document, for the fields that only the package being scored needs. */
export function fetchPackument(
  name: string,
  form: "full" | "abbreviated",
  context: Context,
): Promise<Lookup<{ packument: Packument; document: z.infer<typeof Document> }>> {
  return attempt(async () => {
    const { service, headers, pathOf } = await npmRegistry(name, context);
    const accept = form === "full" ? "application/json" : ABBREVIATED;
    const options = { headers: { ...headers, accept }, maxBytes: MAX_DOCUMENT_BYTES };
    const document = existing(await service.json(name.replace("/", "%2f"), Document, options));

    const versions: Packument["versions"] = Object.create(null);
    for (const [version, raw] of Object.entries(document.versions ?? {})) {
      const { data } = VersionDocument.safeParse(raw);
      if (data) versions[version] = toManifest(name, version, data, pathOf(data.dist.tarball));
    }
    if (Object.keys(versions).length === 0) {
      // Only the registry's own word counts as an unpublish. An empty reply is its trouble.
      if (document.time?.unpublished) existing({ status: "gone", isOnRecord: true });
      throw serviceFailed("npm");
    }
    return { packument: { name, "dist-tags": document["dist-tags"] ?? {}, versions }, document };
  });
}

const cacheOf = oncePerRun(
  () => new LRUCache<string, { lookup: Promise<Lookup<Packument>> }>({ maxSize: CACHE_BYTES }),
);

/** Most trees share most of their dependencies, so each is fetched once for as long as it stays in use. */
export function dependencyPackument(name: string, context: Context): Promise<Lookup<Packument>> {
  const cache = cacheOf(context);
  const known = cache.get(name);
  if (known) return known.lookup;

  const lookup = fetchPackument(name, "abbreviated", context).then((result): Lookup<Packument> => {
    if (result.status === "unknown") cache.delete(name);
    if (result.status !== "found") return result;
    cache.set(name, { lookup }, { size: estimateBytes(result.value.packument) });
    return { status: "found", value: result.value.packument };
  });
  cache.set(name, { lookup }, { size: BYTES_PER.version });
  return lookup;
}

function estimateBytes({ versions }: Packument): number {
  let bytes = 0;
  for (const { dependencies, optionalDependencies } of Object.values(versions)) {
    const count = Object.keys(dependencies).length + Object.keys(optionalDependencies).length;
    bytes += BYTES_PER.version + count * BYTES_PER.dependency;
  }
  return bytes;
}
