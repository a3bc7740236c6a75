import { isDeepStrictEqual } from "node:util";
import type { Capture } from "../../scoring/capture.ts";
import { compareText, fieldsOf, nestsTooDeep } from "../facts/served.ts";
import { fingerprint } from "./fingerprint.ts";

/** The lists that callers rely on, with the field that names an item and the field of a change that holds that name. */
export const CONTRACTS = {
  tools: { key: "name", subject: "tool" },
  prompts: { key: "name", subject: "prompt" },
  resourceTemplates: { key: "uriTemplate", subject: "template" },
} as const;
export type Contract = keyof typeof CONTRACTS;
export const CONTRACT_LISTS = Object.keys(CONTRACTS) as Contract[];

/** The items that bear one name in each capture: usually one, but a name can be missing or repeated. */
export interface Namesakes {
  name: string;
  olds: unknown[];
  news: unknown[];
}

export function isIdentical(before: unknown, after: unknown): boolean {
  return !nestsTooDeep(after) && isDeepStrictEqual(before, after);
}

function nameOf(item: unknown, list: Contract): string {
  const name = fieldsOf(item)[CONTRACTS[list].key];
  return typeof name === "string" ? name : "";
}

export function namesIn(capture: Capture, list: Contract): Set<string> {
  return new Set(capture[list].map((item) => nameOf(item, list)).filter(Boolean));
}

/** The names whose items are not exactly the same in both captures, in order. */
export function unlikeItems(before: Capture, after: Capture, list: Contract): Namesakes[] {
  const byName = (capture: Capture) => Map.groupBy(capture[list], (item) => nameOf(item, list));
  const [olds, news] = [byName(before), byName(after)];
  return [...new Set([...olds.keys(), ...news.keys()])]
    .map((name) => ({ name, olds: olds.get(name) ?? [], news: news.get(name) ?? [] }))
    .filter((group) => !isIdentical(group.olds, group.news))
    .sort((a, b) => compareText(a.name, b.name));
}

/** Pairs what changed among items of one name. Where a name is repeated, a client may get any of them. */
export function changedPairs({ olds, news }: Namesakes): [before: unknown, after: unknown][] {
  const byPrint = (items: unknown[]) =>
    new Map(items.map((item) => [fingerprint(item), item] as const).sort(([a], [b]) => compareText(a, b)));
  const [was, now] = [byPrint(olds), byPrint(news)];
  const missingFrom = (other: typeof was, own: typeof was) =>
    [...own].flatMap(([print, item]) => (other.has(print) ? [] : [item]));
  const [gone, fresh] = [missingFrom(now, was), missingFrom(was, now)];
  const [firstOld] = was.values();
  return fresh.map((item, index) => [gone[index] ?? firstOld, item]);
}

/** Whether an item that `capture` lacks is really not served. Two readings that end in the same loop are alike. */
export function showsAll(capture: Capture, other: Capture, list: Contract): boolean {
  const ending = capture.lists[list] ?? "complete";
  return ending === "complete" || (ending === "cursor-loop" && other.lists[list] === ending);
}
