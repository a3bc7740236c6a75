import { compare as comparePep440, valid as validPep440 } from "@renovatebot/pep440";
import semver from "semver";

/** Negative when `a` is older. Undefined when either is not a version of this scheme. */
export type VersionOrder = (a: string, b: string) => number | undefined;

export const semanticOrder: VersionOrder = (a, b) => {
  const [left, right] = [semver.parse(a, true), semver.parse(b, true)];
  return left && right ? left.compare(right) : undefined;
};

const pep440Order: VersionOrder = (a, b) => (validPep440(a) && validPep440(b) ? comparePep440(a, b) : undefined);

const DOTTED_VERSION = /^(\d+(?:\.\d+){0,3})(-[0-9a-z.-]+)?(?:\+.*)?$/;

/** NuGet's: up to four numbers, then a semantic pre-release label in which case does not matter. */
export const dottedOrder: VersionOrder = (a, b) => {
  const [left, right] = [DOTTED_VERSION.exec(a.toLowerCase()), DOTTED_VERSION.exec(b.toLowerCase())];
  if (!left || !right) return undefined;
  const part = (version: RegExpExecArray, index: number) => Number(version[1]?.split(".")[index] ?? 0);
  const difference = [0, 1, 2, 3].map((index) => part(left, index) - part(right, index)).find(Boolean);
  return difference ?? semanticOrder(`0.0.0${left[2] ?? ""}`, `0.0.0${right[2] ?? ""}`);
};

const ORDERS = new Map([
  ["npm", semanticOrder],
  ["PyPI", pep440Order],
  ["NuGet", dottedOrder],
]);

/** How an ecosystem orders its versions, where that is known. */
export function orderOf(ecosystem: string): VersionOrder | undefined {
  return ORDERS.get(ecosystem);
}

/** Orders any two versions, oldest first: by the ecosystem's rules, or else by their runs of digits. */
export function compareVersions(ecosystem: string, a: string, b: string): number {
  return orderOf(ecosystem)?.(a, b) ?? a.localeCompare(b, "en", { numeric: true });
}
