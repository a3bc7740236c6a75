import { type Finding, finding } from "../../scoring/findings/index.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { type Checks, check } from "../check.ts";
import type { Tree } from "../facts/package.ts";

const MAX_NAMES = 10;

export const dependencies = {
  "supply.dependency-health": check(["tree"], ({ tree }) => dependencyFinding(tree)),
} satisfies Checks;

/** The first few of some packages' names, in an order that does not depend on how they were resolved. */
export function firstNames(names: string[]): string[] {
  return [...new Set(names)]
    .sort()
    .slice(0, MAX_NAMES)
    .map((name) => visibleLine(name, 250));
}

function dependencyFinding({ direct }: Tree): Finding {
  if (!Array.isArray(direct)) return direct;
  const failing = direct.filter(({ fault }) => fault).map(({ name }) => name);
  return finding("dependencies.measured", {
    passed: direct.length - failing.length,
    total: direct.length,
    ...(failing.length > 0 && { failing: firstNames(failing) }),
  });
}
