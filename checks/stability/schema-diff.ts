import type { Change } from "../../scoring/change.ts";
import { fieldsOf, isRecord, type Json } from "../facts/served.ts";
import { type Alternative, allows, alternativesOf, type Spend } from "./alternatives.ts";
import { fingerprint, keysOf, listOr, own } from "./fingerprint.ts";

/** A difference in a schema. `path` leads from the schema to the parameter, such as `.filter.tags[]`. */
export interface Difference {
  what: Change["what"];
  path: string;
  detail?: string;
}

/** A caller writes values that an input schema must go on allowing. A reader gets whatever an output schema allows. */
export type Party = "caller" | "reader";

const BREAKS: Record<Party, Set<Change["what"]>> = {
  caller: new Set([
    "removed",
    "required-added",
    "now-required",
    "choice-required",
    "type-changed",
    "type-narrowed",
    "enum-narrowed",
    "limit-tightened",
  ]),
  reader: new Set(["removed", "now-optional", "type-changed", "type-widened", "enum-widened"]),
};

export const breaking = (party: Party) => (difference: Difference) => BREAKS[party].has(difference.what);

const MAX_DIFFERENCES = 200;
const PROSE = new Set(["description", "title", "examples", "example", "$comment"]);
// These are read through the parameters that they define, or say nothing about a value.
const STRUCTURE = new Set(["properties", "required", "$defs", "definitions", "$schema", "$id"]);
/** Keywords that hold a schema for what is inside a value, with the step that each adds to a path. */
const CONTENTS = new Map([
  ["items", "[]"],
  ["additionalProperties", ".*"],
]);
const LOWER_LIMIT = /^(min(imum|Length|Items|Properties)|exclusiveMinimum)$/;
const UPPER_LIMIT = /^(max(imum|Length|Items|Properties)|exclusiveMaximum)$/;

const here = (what: Change["what"], detail?: string): Difference => ({ what, path: "", detail });

/** How one JSON Schema differs from another in what it allows and says. Throws TooComplex past the budget. */
export function diffSchemas(beforeRoot: unknown, afterRoot: unknown, party: Party, spend: Spend): Difference[] {
  const breaks = breaking(party);
  const costOf = (found: Difference[]) => found.length + 1000 * found.filter(breaks).length;
  const compared = new Map<unknown, Map<unknown, Difference[]>>();
  /** The objects that the comparison is inside, so that a recursive one's change is named at its first place only. */
  const open: [unknown, unknown][] = [];
  let depth = 0;

  /** Each pair of definitions is compared once. A recursive one meets itself unfinished, and adds nothing there. */
  function once(before: unknown, after: unknown, work: () => Difference[]): Difference[] {
    const known = compared.get(before) ?? new Map<unknown, Difference[]>();
    compared.set(before, known);
    if (!known.has(after)) {
      known.set(after, []);
      known.set(after, gravest(work(), breaks));
    }
    return known.get(after) ?? [];
  }

  function compare(before: unknown, after: unknown, step: string): Difference[] {
    spend(1, depth++);
    const found = once(before, after, () => {
      const [olds, news] = [alternativesOf(before, beforeRoot, spend), alternativesOf(after, afterRoot, spend)];
      const [forms, others] = party === "caller" ? [olds, news] : [news, olds];
      return [...compareAllowed(olds, news, spend), ...forms.flatMap((form) => compareForm(form, forms, others))];
    });
    depth--;
    spend(found.length * (1 + step.length / 100));
    return found.map((difference) => ({ ...difference, path: step + difference.path }));
  }

  /**
   * Each form that a caller could send must suit a later one, and each that a reader may now get must suit an earlier
   * one. Order in a union means nothing, so it is compared with the one that suits it best.
   */
  function compareForm(form: Alternative, forms: Alternative[], others: Alternative[]): Difference[] {
    const outcomes: Difference[][] = [];
    for (const other of others.filter((each) => isKin(form, each))) {
      const [was, now] = party === "caller" ? [form, other] : [other, form];
      const found = compareKeywords(was.keywords, now.keywords);
      if (found.length === 0) return found;
      outcomes.push(found);
    }
    const [closest = []] = outcomes.sort((a, b) => costOf(a) - costOf(b));
    const wasSplit = outcomes.length > 1 && forms.every((each) => each === form || !isKin(form, each));
    return party === "caller" && wasSplit && closest.some(breaks) ? afterSplit(closest, outcomes) : closest;
  }

  function compareKeywords(before: Json, after: Json): Difference[] {
    const keys = keysOf(before, after).filter((key) => !STRUCTURE.has(key));
    const keywords = keys.flatMap((key) => {
      const [was, now, step] = [own(before, key), own(after, key), CONTENTS.get(key)];
      if (step && isRecord(was) && isRecord(now)) return compare(was, now, step);
      // Items that are no longer described may be anything.
      if (key === "items" && isRecord(was) && (now ?? true) === true) return compare(was, true, "[]");
      const prints = [fingerprint(was, key), fingerprint(now, key)] as const;
      spend(1 + (prints[0].length + prints[1].length) / 100);
      return prints[0] === prints[1] ? [] : [keywordChange(key, was, now)];
    });
    return [...keywords, ...compareProperties(before, after)];
  }

  function compareProperties(before: Json, after: Json): Difference[] {
    const [olds, news] = [parametersOf(before, spend), parametersOf(after, spend)];
    const isUnfinished = open.some(([was, now]) => was === before.properties && now === after.properties);
    if (isUnfinished && before.properties !== undefined) return [];
    open.push([before.properties, after.properties]);
    const found = [...new Set([...olds.keys(), ...news.keys()])].sort().flatMap((name): Difference[] => {
      const [was, now, path] = [olds.get(name), news.get(name), `.${name}`];
      if (!now) return [{ what: "removed", path }];
      if (!was) return [{ what: now.required ? "required-added" : "added", path }];
      const inside = compare(was.schema, now.schema, path);
      if (was.required === now.required) return inside;
      return [{ what: now.required ? "now-required" : "now-optional", path }, ...inside];
    });
    open.pop();
    return found;
  }

  return compare(beforeRoot, afterRoot, "");
}

function parametersOf(schema: Json, spend: Spend): Map<string, { schema: unknown; required: boolean }> {
  const properties = fieldsOf(schema.properties);
  const required = new Set(listOr(schema.required).filter((name) => typeof name === "string"));
  const names = [...Object.keys(properties), ...required];
  spend(1 + names.length + listOr(schema.required).length);
  return new Map(names.map((name) => [name, { schema: own(properties, name), required: required.has(name) }]));
}

const isKin = (a: Alternative, b: Alternative) => allows([a.type], b.type) || allows([b.type], a.type);

const breaksCalls = breaking("caller");

/** A shared definition's change shows at every path to it, and those can be countless. */
function gravest(found: Difference[], breaks: (difference: Difference) => boolean): Difference[] {
  if (found.length <= MAX_DIFFERENCES) return found;
  return found.toSorted((a, b) => Number(breaks(b)) - Number(breaks(a))).slice(0, MAX_DIFFERENCES);
}

/** One form became several, and a caller may pick any, so only what all of them demand is a break. */
function afterSplit(closest: Difference[], outcomes: Difference[][]): Difference[] {
  const keyOf = ({ what, path, detail }: Difference) => `${what} ${path} ${detail}`;
  const keys = outcomes.map((outcome) => new Set(outcome.map(keyOf)));
  const certain = closest.filter((found) => !breaksCalls(found) || keys.every((each) => each.has(keyOf(found))));
  if (certain.some(breaksCalls)) return certain;

  const demands = outcomes.map((outcome) => outcome.find(({ what }) => /required/.test(what))?.path.slice(1));
  if (demands.includes(undefined)) return [...certain, here("field-changed", "split into several forms")];
  return [...certain, here("choice-required", [...new Set(demands)].sort().join(" or "))];
}

function keywordChange(key: string, was: unknown, now: unknown): Difference {
  if (PROSE.has(key)) return here("reworded", key);
  // A limit that is stated for the first time was usually enforced all along, so only a stated one can tighten.
  if (typeof was !== "number" || typeof now !== "number") return here("field-changed", key);
  const isTighter = now > was ? LOWER_LIMIT.test(key) : UPPER_LIMIT.test(key);
  return here(isTighter ? "limit-tightened" : "field-changed", `${key} ${was} → ${now}`);
}

/** The types and values that were lost and gained. */
function compareAllowed(olds: Alternative[], news: Alternative[], spend: Spend): Difference[] {
  spend(olds.length * news.length);
  const [lost, gained] = [notAllowed(olds, news, spend), notAllowed(news, olds, spend)];
  const types = `${typeNames(olds)} → ${typeNames(news)}`;
  const found: Difference[] = [];
  // A schema that named no type promised none, and typing a parameter is what the rubric asks for.
  if (lost.types.includes(undefined)) found.push(here("type-declared", typeNames(news)));
  else if (lost.types.length > 0) found.push(here(gained.types.length > 0 ? "type-changed" : "type-narrowed", types));
  else if (gained.types.length > 0) found.push(here("type-widened", types));
  if (lost.values.length > 0) found.push(here("enum-narrowed", `lost ${lost.values.join(", ")}`));
  if (gained.values.length > 0) found.push(here("enum-widened", `gained ${gained.values.join(", ")}`));
  return found;
}

/** What `these` allow and `others` do not. */
function notAllowed(these: Alternative[], others: Alternative[], spend: Spend) {
  const types: Alternative["type"][] = [];
  const values = new Set<string>();
  for (const { type, values: listed } of these) {
    const matching = others.filter((other) => allows([other.type], type));
    const isMissing = (value: string) => !matching.some((other) => other.values?.has(value) ?? true);
    const members = listed ?? FINITE_TYPES.get(type);
    spend((members?.size ?? 1) * matching.length);
    if (matching.length === 0) types.push(type);
    else if (members) for (const value of [...members].filter(isMissing)) values.add(value);
    else if (matching.every((other) => other.values)) values.add(`every unlisted ${type}`);
  }
  return { types, values: [...values].sort() };
}

const FINITE_TYPES = new Map<string | undefined, Set<string>>([
  ["null", new Set(["null"])],
  ["boolean", new Set(["true", "false"])],
]);

function typeNames(alternatives: Alternative[]): string {
  return [...new Set(alternatives.map(({ type }) => type ?? "any"))].sort().join(" or ") || "nothing";
}
