import type { Release } from "../../scoring/evidence.ts";
import type { Declaration } from "../../scoring/listing.ts";

type Wanted = Pick<Declaration, "kind" | "version">;

/** Whether the release that was scored is the one that the configuration runs. Unpinned means the latest. */
export async function isReleaseInUse(wanted: Wanted, release: Release): Promise<boolean> {
  if (wanted.kind === "oci") {
    const reference = wanted.version ?? "latest";
    if (reference === release.version || reference === release.integrity) return true;
  }
  if (
    wanted.version !== undefined &&
    spelling(wanted.kind, wanted.version) === spelling(wanted.kind, release.version)
  ) {
    return true;
  }
  return release.version === release.latest && (await runsVersionWhenLatest(wanted, release.version));
}

/** Whether the configuration gets `latest`: with no pin, or with a range that holds it. */
export async function runsVersionWhenLatest({ kind, version }: Wanted, latest: string): Promise<boolean> {
  if (version === undefined || version === latest) return true;
  if (kind === "npm") return (await import("semver")).default.satisfies(latest, version);
  if (kind !== "pypi") return false;
  const { satisfies, valid, validRange } = await import("@renovatebot/pep440");
  return valid(latest) !== null && validRange(version) && satisfies(latest, version);
}

/** PyPI and NuGet ignore case and trailing zeros, so 1.0 is 1.0.0. To npm, 1.0 is a range, and to Docker another tag. */
function spelling(kind: Declaration["kind"], version: string): string {
  if (kind !== "pypi" && kind !== "nuget") return version;
  return version.toLowerCase().replace(/^[\d.]+$/, (numbers) => numbers.replace(/(\.0)+$/, ""));
}
