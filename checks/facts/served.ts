import type { ListName } from "../../scoring/capture.ts";
import { visibleLine } from "../../scoring/visible-text.ts";

const MAX_LABEL = 128;
const MAX_FAILING = 10;
/** The deepest real definition nests about 20 levels. */
export const MAX_NESTING = 128;

export type Json = Record<string, unknown>;

export function isRecord(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `value` if it is an object, and otherwise one with nothing in it. */
export function fieldsOf(value: unknown): Json {
  return isRecord(value) ? value : {};
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value.trim() : "";
}

/** One item of a served list, in a shape that is safe to read whatever was served. */
export interface Definition {
  list: ListName;
  name: string;
  /** The name as it may be stored and shown. */
  label: string;
  description: string;
  fields: Json;
}

export function definitionOf(item: unknown, list: ListName): Definition {
  const fields = fieldsOf(item);
  const name = typeof fields.name === "string" ? fields.name : "";
  return { list, name, label: labelOf(name) || "(unnamed)", description: textOf(fields.description), fields };
}

export function labelOf(text: string): string {
  return visibleLine(text.slice(0, 2 * MAX_LABEL), MAX_LABEL);
}

export function nestsTooDeep(value: unknown, room = MAX_NESTING): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((child) => nestsTooDeep(child, room - 1));
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The few that a finding has room for, whatever order they came in. */
export function firstNames(names: string[]): string[] {
  return [...new Set(names)].sort(compareText).slice(0, MAX_FAILING);
}

/** The details of a share, from what each item earns (0 to 1). The weakest are named, whatever order they came in. */
export function shareOf<Item extends { label: string }>(items: Item[], earns: (item: Item) => number | boolean) {
  const marks = items.map((item) => ({ label: item.label, mark: Number(earns(item)) }));
  const weakest = marks.filter(({ mark }) => mark < 1).sort((a, b) => a.mark - b.mark || compareText(a.label, b.label));
  const failing = [...new Set(weakest.map(({ label }) => label))].slice(0, MAX_FAILING);
  const passed = marks.reduce((sum, { mark }) => sum + mark, 0);
  return { passed, total: items.length, ...(failing.length > 0 && { failing }) };
}

/** The lower-case words of an identifier such as `getUser_v2`. */
export function wordsOfName(name: string): string[] {
  return (
    name
      .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}
