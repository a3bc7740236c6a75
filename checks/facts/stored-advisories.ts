import type { Finding, Findings } from "../../scoring/findings/index.ts";
import type { Advisory } from "../../scoring/findings/supply-chain.ts";
import type { QueryNode } from "./osv-record.ts";

/** How many advisories one finding or note stores. The worst come first. */
export const MAX_ADVISORIES = 20;

export const isFixableCritical = ({ severity, fixedIn }: Advisory) => severity === "critical" && fixedIn !== undefined;

export function advisoriesIn(found: Finding | undefined): Advisory[] {
  return found && "advisories" in found.details ? found.details.advisories : [];
}

/** The advisories for which a stored finding caps its package. */
export function cappingIn(found: Finding | undefined): Advisory[] {
  return advisoriesIn(found).filter((advisory) => found?.id === "malware.confirmed" || isFixableCritical(advisory));
}

/** A list that is full of capping advisories may have left some out, and those cannot be asked about again. */
export function mayHideCap(found: Finding | undefined): boolean {
  return cappingIn(found).length >= MAX_ADVISORIES;
}

/** The package that a stored advisory affects. */
export function nodeOf({ path, ecosystem }: Advisory, ownEcosystem = ""): QueryNode {
  const [, name = "", version] = /^(.+?)(?:@([^@]+))?$/s.exec(path.at(-1) ?? "") ?? [];
  return { ecosystem: ecosystem ?? ownEcosystem, name, version, path };
}

/**
 * The packages behind a stored cap that may be in the part of a tree that did not resolve. Malware is soon removed
 * from its registry, which is the very thing that leaves a tree incomplete.
 */
export function unresolvedCulprits(
  stored: Findings,
  resolved: QueryNode[],
  release: string,
  ownEcosystem?: string,
): QueryNode[] {
  const sawDependencies = resolved.some(({ path }) => path.length > 1);
  return [...cappingIn(stored["supply.malware"]), ...cappingIn(stored["supply.vulnerabilities"])]
    .map((advisory) => nodeOf(advisory, ownEcosystem))
    .filter(({ name }) => !resolved.some((node) => node.name === name))
    .filter(({ path }) => path[0] === release || !sawDependencies);
}
