import type { Release } from "../scoring/evidence.ts";
import { packageKind } from "../scoring/kinds/index.ts";
import type { Declaration } from "../scoring/listing.ts";

type Wanted = Pick<Declaration, "kind" | "version">;

/** Whether the release that was scored is the one that the configuration runs. Unpinned means the latest. */
export function isReleaseInUse(wanted: Wanted, release: Release): boolean {
  if (packageKind(wanted.kind)?.versions.pins(wanted.version, release)) return true;
  return release.version === release.latest && runsVersionWhenLatest(wanted, release.version);
}

/** Whether the configuration gets `latest`: with no pin, or with a range that holds it. */
export function runsVersionWhenLatest({ kind, version }: Wanted, latest: string): boolean {
  return version === undefined || version === latest || !!packageKind(kind)?.versions.inRange?.(latest, version);
}
