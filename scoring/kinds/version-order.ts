import parse from "semver/functions/parse.js";

/** Negative when `a` is older. Undefined when either is not a version of this scheme. */
export type VersionOrder = (a: string, b: string) => number | undefined;

export const semanticOrder: VersionOrder = (a, b) => {
  const [left, right] = [parse(a, true), parse(b, true)];
  return left && right ? left.compare(right) : undefined;
};

const DOTTED_VERSION = /^(\d+(?:\.\d+){0,3})(-[0-9a-z.-]+)?(?:\+.*)?$/;

/** NuGet's: up to four numbers, then a semantic pre-release label in which case does not matter. */
export const dottedOrder: VersionOrder = (a, b) => {
  const [left, right] = [DOTTED_VERSION.exec(a.toLowerCase()), DOTTED_VERSION.exec(b.toLowerCase())];
  if (!left || !right) return undefined;
  const part = (version: RegExpExecArray, index: number) => Number(version[1]?.split(".")[index] ?? 0);
  const difference = [0, 1, 2, 3].map((index) => part(left, index) - part(right, index)).find(Boolean);
  return difference ?? semanticOrder(`0.0.0${left[2] ?? ""}`, `0.0.0${right[2] ?? ""}`);
};

export const byDigits = (a: string, b: string) => a.localeCompare(b, "en", { numeric: true });
