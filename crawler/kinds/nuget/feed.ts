import { z } from "zod";
import type { Lookup } from "../../../checks/facts/lookup.ts";
import { because } from "../../../scoring/findings/index.ts";
import { compareVersions } from "../../../scoring/kinds/index.ts";
import { nuget } from "../../../scoring/kinds/nuget.ts";
import type { Context } from "../../context.ts";
import { existing, expected, obstructed, serviceFailed } from "../../net/attempt.ts";
import { MEGABYTE } from "../../read-input.ts";
import { sharedLookups } from "../shared/shared-lookups.ts";

const MAX_PAGES = 100;
const LARGE = { maxBytes: 32 * MEGABYTE };

export const PUBLIC_FEED = "https://api.nuget.org";
const service = (context: Context) => context.network.service("nuget", { baseUrl: PUBLIC_FEED });

export const isPackageId = (id: string) => id.length <= 100 && /^\w+([.-]\w+)*$/.test(id);
export const compareNuGet = (a: string, b: string) => compareVersions(nuget, a, b);

/** As the feed's URLs spell a version: 1.02+build is 1.2.0. */
export function normaliseVersion(version: string): string {
  const [, numbers, label = ""] = /^(\d+(?:\.\d+){0,3})(-[^+]+)?(?:\+.*)?$/.exec(version) ?? [];
  if (!numbers) return version;
  const [major, minor = 0, patch = 0, revision] = numbers.split(".").map(Number);
  return [major, minor, patch, ...(revision ? [revision] : [])].join(".") + label.toLowerCase();
}

const ServiceIndex = z.object({ resources: z.array(z.object({ "@id": z.string(), "@type": z.unknown() })) });
const serviceIndex = sharedLookups<z.infer<typeof ServiceIndex>>(1, () => 0);

async function resource(type: string, context: Context): Promise<string> {
  const read = async () => expected(await service(context).json("v3/index.json", ServiceIndex), "nuget");
  const { resources } = existing(await serviceIndex("", context, read));
  const url = resources.find((entry) => entry["@type"] === type)?.["@id"];
  if (!url) throw serviceFailed("nuget");
  return url.replace(/\/$/, "");
}

const contentUrl = async (id: string, context: Context) =>
  `${await resource("PackageBaseAddress/3.0.0", context)}/${id.toLowerCase()}`;

/** Unlisted versions too. This list's 404 is the only proof that a package is gone. */
export async function readVersions(id: string, context: Context): Promise<Lookup<{ versions: string[] }>> {
  return service(context).json(
    `${await contentUrl(id, context)}/index.json`,
    z.object({ versions: z.array(z.string()).min(1) }),
  );
}

export async function downloadPackage(id: string, version: string, file: string, context: Context) {
  const name = encodeURIComponent(`${id.toLowerCase()}.${version}.nupkg`);
  const url = `${await contentUrl(id, context)}/${encodeURIComponent(version)}/${name}`;
  const download = await service(context).download(url, file);
  if (download.status === "found" && download.value.bytes === 0) throw serviceFailed("nuget");
  return download;
}

const CatalogEntry = z.object({
  "@id": z.string().optional(),
  version: z.string().transform(normaliseVersion),
  listed: z.boolean().default(true),
  published: z.string().optional(),
  deprecation: z.object({ message: z.string().optional(), reasons: z.array(z.string()).optional() }).optional(),
});
export type CatalogEntry = z.infer<typeof CatalogEntry>;

const Leaves = z.array(z.object({ catalogEntry: CatalogEntry }));
const Registration = z.object({
  items: z
    .array(z.object({ "@id": z.string(), lower: z.string(), upper: z.string(), items: Leaves.optional() }))
    .min(1),
});
const registrations = sharedLookups<z.infer<typeof Registration>>(200_000, ({ items }) => items.length * 64);
const pages = sharedLookups<z.infer<typeof Leaves>>(200_000, (leaves) => leaves.length);

/** Every version's entry or, given `around`, at least that version's. Undefined for a package that the feed lacks. */
export async function readCatalog(id: string, context: Context, around?: string): Promise<CatalogEntry[] | undefined> {
  const url = `${await resource("RegistrationsBaseUrl/3.6.0", context)}/${id.toLowerCase()}/index.json`;
  const lookup = await registrations(url, context, async () =>
    existing(await service(context).json(url, Registration, LARGE)),
  );
  if (lookup.status === "gone") return undefined;

  const wanted = existing(lookup).items.filter(
    ({ lower, upper }) => !around || (compareNuGet(lower, around) <= 0 && compareNuGet(around, upper) <= 0),
  );
  if (wanted.length > MAX_PAGES)
    throw obstructed(because("unverified.over-limit", { limit: `${MAX_PAGES} pages of versions` }));
  const readPage = async (page: string) =>
    expected(await service(context).json(page, z.object({ items: Leaves }), LARGE), "nuget").items;
  const leaves = await Promise.all(
    wanted.map(async ({ items, "@id": page }) => items ?? existing(await pages(page, context, () => readPage(page)))),
  );
  return leaves.flat().map((leaf) => leaf.catalogEntry);
}

/** Unlisting a release resets its date everywhere but in the feed's log of changes. */
export async function firstPublished(entry: CatalogEntry, context: Context): Promise<string | undefined> {
  const url = entry["@id"];
  return url && expected(await service(context).json(url, z.object({ created: z.string() })), "nuget").created;
}

const SearchResults = z.object({
  data: z.array(z.object({ id: z.string(), totalDownloads: z.number().nonnegative() })),
});

/** Undefined for an unlisted package, which search hides. */
export async function totalDownloads(id: string, context: Context): Promise<number | undefined> {
  const url = `${await resource("SearchQueryService/3.5.0", context)}?q=packageid:${id}&prerelease=true&semVerLevel=2.0.0`;
  const { data } = expected(await service(context).json(url, SearchResults), "nuget");
  return data.find((result) => result.id.toLowerCase() === id.toLowerCase())?.totalDownloads;
}
