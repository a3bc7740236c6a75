import { unescape as decodePercents } from "node:querystring";
import { fieldsOf, isRecord, type Json } from "../facts/served.ts";
import { fingerprint, keysOf, listOr, own } from "./fingerprint.ts";

const MAX_DEPTH = 48;
const TYPES = new Set<unknown>(["string", "number", "integer", "boolean", "null", "array", "object"]);

export class TooComplex extends Error {}

/** Counts work, not time, so that the same input gives up at the same place on every machine. */
export type Spend = (steps: number, depth?: number) => void;

export function budgetOf(steps: number): Spend {
  let left = steps;
  return (spent, depth = 0) => {
    left -= spent;
    if (left < 0 || depth > MAX_DEPTH) throw new TooComplex();
  };
}

/** One of the forms that a schema allows, with references and combinators resolved. */
export interface Alternative {
  /** Absent when the schema declares none that we can read. */
  type?: string;
  /** Fingerprints of the only values allowed. */
  values?: Set<string>;
  keywords: Json;
}

export function alternativesOf(schema: unknown, root: unknown, spend: Spend): Alternative[] {
  return flatten(schema, root, spend, 0).flatMap((plain) => {
    const { type, enum: values, nullable, ...keywords } = plain;
    if (Array.isArray(values)) {
      const byType = Map.groupBy(values, typeOfValue);
      return [...byType].map(([type, group]) => ({ type, values: fingerprintsOf(group, spend), keywords }));
    }
    const types = typesOf(plain);
    if (types.length === 0) return [{ keywords }];
    return [...new Set(nullable === true ? [...types, "null"] : types)].map((type) => ({ type, keywords }));
  });
}

/** What a reference within the same schema points to. No other reference is followed. */
function referenced(schema: unknown, root: unknown): unknown {
  const reference = fieldsOf(schema).$ref;
  if (typeof reference !== "string" || reference.length > 2000 || !/^#(\/|$)/.test(reference)) return undefined;
  let target = root;
  for (const step of reference.split("/").slice(1)) {
    const key = decodePercents(step).replaceAll("~1", "/").replaceAll("~0", "~");
    target = Array.isArray(target) ? target[Number(key)] : own(fieldsOf(target), key);
  }
  return target;
}

/** Schemas without `$ref`, `allOf`, `anyOf`, `oneOf` or `const`, of which a value must match one. */
function flatten(schema: unknown, root: unknown, spend: Spend, depth: number): Json[] {
  if (schema === false) return [];
  spend(1 + Object.keys(fieldsOf(schema)).length, depth);
  const { $ref, allOf, anyOf, oneOf, const: only, ...rest } = fieldsOf(schema);
  const deeper = (part: unknown) => flatten(part, root, spend, depth + 1);
  const target = referenced(schema, root);

  const factors = listOr(allOf).map(deeper);
  if (target !== undefined) factors.push(deeper(target));
  else if ($ref !== undefined) rest.$ref = $ref;
  for (const union of [anyOf, oneOf]) if (listOr(union).length > 0) factors.push(listOr(union).flatMap(deeper));
  if (only !== undefined) rest.enum = [only];

  return factors.reduce(
    (merged, factor) => merged.flatMap((outer) => factor.flatMap((inner) => intersect(outer, inner, spend))),
    [rest],
  );
}

/** The schema that demands both, or none if they exclude each other. Where both set a keyword, `outer` wins. */
function intersect(outer: Json, inner: Json, spend: Spend): Json[] {
  const both = { ...inner, ...outer };
  spend(1 + Object.keys(both).length);
  if (outer.type !== undefined && inner.type !== undefined) {
    const [a, b] = [typesOf(outer), typesOf(inner)];
    both.type = [...a.filter((type) => allows(b, type)), ...b.filter((type) => allows(a, type))];
    if (a.length > 0 && b.length > 0 && listOr(both.type).length === 0) return [];
  }
  if (Array.isArray(outer.enum) && Array.isArray(inner.enum)) {
    const allowed = fingerprintsOf(inner.enum, spend);
    spend(outer.enum.length);
    both.enum = outer.enum.filter((value) => allowed.has(fingerprint(value)));
  }
  if (outer.required && inner.required) both.required = [...listOr(outer.required), ...listOr(inner.required)];
  if (isRecord(outer.properties) && isRecord(inner.properties)) {
    const sides = [outer.properties, inner.properties];
    const names = keysOf(...sides);
    spend(names.length);
    both.properties = Object.fromEntries(
      names.map((name) => [name, { allOf: sides.map((side) => own(side, name) ?? true) }]),
    );
  }
  spend(listOr(both.required).length + listOr(both.type).length);
  return [both];
}

export function allows(types: (string | undefined)[], type: string | undefined): boolean {
  return types.some((each) => each === undefined || each === type || (each === "number" && type === "integer"));
}

function typesOf({ type, properties }: Json): string[] {
  const declared = [...new Set([type].flat().slice(0, 32))].filter((each): each is string => TYPES.has(each));
  return declared.length === 0 && isRecord(properties) ? ["object"] : declared;
}

function typeOfValue(value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : typeof value;
}

function fingerprintsOf(values: unknown[], spend: Spend): Set<string> {
  const prints = values.map((value) => fingerprint(value));
  for (const print of prints) spend(1 + print.length / 100);
  return new Set(prints);
}
