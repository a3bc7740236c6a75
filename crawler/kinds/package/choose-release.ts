import type { Lookup } from "../../../checks/facts/lookup.ts";
import { compareVersions, packageKind } from "../../../scoring/kinds/index.ts";
import type { Declaration } from "../../../scoring/listing.ts";
import type { OpenPackage } from "../shared/gatherer.ts";
import type { Target } from "../shared/target.ts";

interface Choice {
  declaration: Declaration;
  opened: Lookup<OpenPackage>;
}

/**
 * Opens the newest version that a listing names, or the latest if none pins any. Anyone can list any package, so a
 * listing whose version does not exist, or whose hash is wrong, gives way to one that is right.
 */
export async function chooseRelease(
  { kind, namedBy }: Target,
  open: (declaration: Declaration) => Promise<Lookup<OpenPackage>>,
): Promise<Choice> {
  const newestFirst = namedBy
    .map(({ declaration }) => declaration)
    .sort((a, b) =>
      a.version && b.version
        ? compareVersions(packageKind(kind), b.version, a.version)
        : Number(!a.version) - Number(!b.version),
    );
  const distinct = Map.groupBy(
    newestFirst,
    ({ identifier, version, fileSha256 }) => `${identifier} ${version} ${fileSha256}`,
  );

  const misses: Choice[] = [];
  for (const [declaration] of distinct.values() as Iterable<[Declaration]>) {
    const opened = await open(declaration);
    const isWrong =
      opened.status === "found"
        ? opened.value.differsFromListing
        : opened.status === "gone" || opened.reason.id === "unverified.version-missing";
    if (!isWrong) return { declaration, opened };
    misses.push({ declaration, opened });
  }
  // It is gone only if every listing says so.
  return misses.find(({ opened }) => opened.status !== "gone") ?? (misses[0] as Choice);
}
