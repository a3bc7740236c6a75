import parseExpression from "spdx-expression-parse";
import { type Finding, finding } from "../../scoring/findings/index.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { type Checks, check } from "../check.ts";
import type { Source } from "../facts/repository.ts";
import spdx from "./spdx-licenses.json" with { type: "json" };

const MAX_EXPRESSION = 500;
const RESERVES_RIGHTS = /^(unlicensed|proprietary|commercial|private|all rights reserved)\b/i;

/** "Apache License, Version 2.0" and "apache 2.0" both become the key of Apache-2.0. */
const keyOf = (name: string) =>
  name
    .toLowerCase()
    .replace(/\b(the|licen[sc]e|version)\b|v(?=\d)/g, "")
    .replace(/\.0\b|[^\p{L}\d.+]/gu, "");

let idsByKey: Map<string, string> | undefined;

export const license = {
  "provenance.license": check(["release", "source"], ({ release, source }) => licenseFinding(release.license, source)),
} satisfies Checks;

/** The package's own declaration decides. The repository's licence stands in when that names none. */
export function licenseFinding(declared: string | undefined, source: Source): Finding {
  const text = declared?.trim() || undefined;
  const own = text && judgeExpression(text);
  if (own) return own;
  const shown = text && visibleLine(text, 100);
  if (shown && RESERVES_RIGHTS.test(shown)) return finding("license.unapproved", { expression: shown });

  if (source.status === "unknown") return source.reason;
  const ofRepository = source.status === "found" ? source.value.license : undefined;
  const inherited = ofRepository && defersTo(ofRepository, text) && judgeExpression(ofRepository);
  if (inherited) return inherited;
  if (!text && !ofRepository) return finding("license.absent");
  return finding("unverified.license-unrecognised", shown ? { declared: shown } : {});
}

/** "SEE LICENSE IN LICENSE", or a vague "BSD". Any other unknown name may be the package's own, stricter terms. */
function defersTo(id: string, declared = ""): boolean {
  const [firstLine = ""] = declared.split("\n", 1);
  const key = keyOf(firstLine);
  return /^$|^see\b|^licen[sc]e(\.\w+)?$/i.test(firstLine) || (key.length >= "MIT".length && keyOf(id).startsWith(key));
}

function judgeExpression(text: string): Finding | undefined {
  if (text.length > MAX_EXPRESSION) return undefined;
  for (const spell of [String, idOfName, correctCase]) {
    const expression = spell(text);
    const tree = parse(expression);
    if (tree)
      return finding(canBeMet(tree) ? "license.approved" : "license.unapproved", {
        expression: visibleLine(expression),
      });
  }
  return undefined;
}

function idOfName(name: string): string {
  idsByKey ??= new Map([
    ...Object.entries(spdx.names).map(([id, name]) => [keyOf(name), id] as const),
    ...Object.keys(spdx.names).map((id) => [keyOf(id), id] as const),
  ]);
  return idsByKey.get(keyOf(name)) ?? name;
}

/** SPDX matches identifiers without regard to case, and the parser does not. */
function correctCase(expression: string): string {
  return expression.replace(/[\w.-]+/g, idOfName);
}

function parse(expression: string): parseExpression.Info | undefined {
  try {
    return parseExpression(expression);
  } catch {
    return undefined;
  }
}

/** An exception only grants more, so WITH is judged by its licence. */
function canBeMet(tree: parseExpression.Info): boolean {
  if ("license" in tree) return spdx.osiApproved.includes(tree.license);
  return tree.conjunction === "or"
    ? canBeMet(tree.left) || canBeMet(tree.right)
    : canBeMet(tree.left) && canBeMet(tree.right);
}
