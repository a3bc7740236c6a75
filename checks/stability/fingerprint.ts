import type { Json } from "../facts/served.ts";
import { steadyDefault, withoutCounters, withoutDates } from "./volatile-text.ts";

const MAX_DEPTH = 256;
const UNORDERED = new Set(["required", "enum", "type", "anyOf", "oneOf", "allOf", "arguments"]);
const MASKS = new Map([
  ["description", withoutCounters],
  ["title", withoutCounters],
  ["instructions", withoutCounters],
  ["default", steadyDefault],
  ["example", withoutDates],
  ["examples", withoutDates],
]);

export const listOr = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A server chooses the keys, and may choose `constructor`. */
export const own = (object: Json, key: string): unknown => (Object.hasOwn(object, key) ? object[key] : undefined);

export function keysOf(...objects: Json[]): string[] {
  return [...new Set(objects.flatMap((object) => Object.keys(object)))].sort();
}

/**
 * Equal for two values that differ only in what is never a change: the order of keys and of sets, and counters and
 * dates in prose. `key` is the one that the value stands under.
 */
export function fingerprint(value: unknown, key = "", depth = 0): string {
  if (typeof value === "string") return JSON.stringify(MASKS.get(key)?.(value) ?? value);
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > MAX_DEPTH) return "…";
  if (Array.isArray(value)) {
    const items = value.map((item) => fingerprint(item, key, depth + 1));
    return `[${(UNORDERED.has(key) ? items.sort() : items).join()}]`;
  }
  const members = Object.entries(value).flatMap(([name, member]) =>
    member === undefined ? [] : `${JSON.stringify(name)}:${fingerprint(member, name, depth + 1)}`,
  );
  return `{${members.sort().join()}}`;
}

/** Whether the member `key` differs between two objects. */
export function differsAt(key: string, before: Json, after: Json): boolean {
  const [was, now] = [own(before, key), own(after, key)];
  return was !== now && fingerprint(was, key) !== fingerprint(now, key);
}
