import type { Runner } from "./runner.ts";
import type { VersionOrder } from "./version-order.ts";

/** A package as a listing or a person names it. */
export interface Named {
  identifier: string;
  version?: string;
}

/** One release of a package. `name` is what follows the kind in its component's id. */
export interface Pinned extends Named {
  name: string;
  integrity?: string;
}

/** All that differs between kinds of package, apart from how the crawler reads one. */
export interface PackageKind {
  label: string;
  /** As OSV spells it. Undefined where OSV knows only a package's contents, as for an image. */
  ecosystem: string | undefined;
  /** The one name for all spellings and versions of a package, and the version that is meant. */
  identify(named: Named): { name: string; version?: string };
  /** What follows `KIND:` in a target of `check`. `pattern` has the groups `name` and `version`. */
  target: { pattern: RegExp; example: string; of(release: Pinned): string };
  /** The address of its page on the registry's website, from the host on. It has the group `name`. */
  page?: RegExp;
  versions: {
    order: VersionOrder;
    /** Whether the version in a client's configuration names this very release. */
    pins(wanted: string | undefined, release: { version: string; integrity?: string }): boolean;
    /** For a kind that has ranges of versions. */
    inRange?(version: string, range: string): boolean;
    /** Whether the crawler can look up the release that a range stands for. */
    resolvesRanges?: boolean;
  };
  /** The program with which clients start it. Where there is none, the advice to give instead. */
  runner: Runner | { advice: string };
}

export const atVersion = ({ identifier, version }: Named) => (version ? `${identifier}@${version}` : identifier);

/** For a registry that ignores case and trailing zeros, so that 1.0 is 1.0.0. */
export const pinsLoosely: PackageKind["versions"]["pins"] = (wanted, { version }) => {
  const spelled = (text: string) => text.toLowerCase().replace(/^[\d.]+$/, (numbers) => numbers.replace(/(\.0)+$/, ""));
  return wanted !== undefined && spelled(wanted) === spelled(version);
};
