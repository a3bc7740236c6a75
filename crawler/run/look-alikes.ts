import type { PackageRelease } from "../../checks/facts/package.ts";
import { parseRepository } from "../../checks/facts/repository.ts";
import { lookAlikeNotes, type Originals, originalOf, originalsAmong } from "../../checks/look-alike/index.ts";
import type { Verdicts } from "../../checks/observation.ts";
import type { Listing } from "../../scoring/listing.ts";
import { namespaceOf } from "../../scoring/ownership.ts";
import type { Context } from "../context.ts";
import type { Target } from "../kinds/shared/target.ts";
import { searchRegistry } from "../services/registry/index.ts";

const MAX_SEARCHES = 3;

const indexes = new WeakMap<Listing[], Originals>();

/** Each listing, saying which other it passes for. One whose verdict stays is the same object. */
export function withLookAlikes(listings: Listing[]): Listing[] {
  const originals = originalsAmong(listings);
  return listings.map((listing) => {
    const passesFor = originalOf(listing, originals);
    return passesFor === listing.passesFor ? listing : { ...listing, passesFor };
  });
}

/** A package's verdicts, with a note if it passes for one that is listed. */
export async function withLikeness(
  verdicts: Verdicts,
  release: PackageRelease,
  target: Target,
  context: Context,
): Promise<Verdicts> {
  const { id, kind, namedBy, previous, listings: known, typed } = target;
  if (release.isUnpublished || (release.markers.length === 0 && !release.repository)) return noted(verdicts, []);
  const listings = typed ? [...(known?.() ?? []), ...(await claimedListings(release, context))] : (known?.() ?? []);
  const originals = indexes.get(listings) ?? originalsAmong(listings);
  indexes.set(listings, originals);

  const naming = typed ? listings.filter(({ components }) => components.some((one) => one.id === id)) : [];
  const servers = [...namedBy.flatMap(({ server }) => server ?? []), ...naming.map(({ name }) => name)];
  const build = { ...previous?.findings, ...verdicts.findings }["provenance.signed-build"];
  const isBuiltThere = build?.id === "build.verified";
  return noted(verdicts, lookAlikeNotes({ id, kind, release, servers, isBuiltThere }, originals));
}

const noted = (verdicts: Verdicts, likeness: ReturnType<typeof lookAlikeNotes>): Verdicts => ({
  ...verdicts,
  notes: { ...verdicts.notes, likeness },
});

/** Outside a crawl, the registry is asked for the listings that the package's marker and repository point to. */
async function claimedListings({ name, markers, repository }: PackageRelease, context: Context): Promise<Listing[]> {
  if (name.startsWith("@") && (await (await import("../kinds/npm/registry.ts")).isPrivateName(name, context)))
    return [];
  const source = repository && parseRepository(repository);
  const account = source?.forge === "github" ? [`io.github.${namespaceOf(source.path)}/`] : [];
  const searches = [...account, ...markers].slice(0, MAX_SEARCHES);
  return (await Promise.all(searches.map((text) => searchRegistry(text, context)))).flat();
}
