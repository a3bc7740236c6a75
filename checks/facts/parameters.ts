import { resolvePointer } from "./json-schema.ts";
import { type Definition, fieldsOf, isRecord, type Json, labelOf } from "./served.ts";

/** Real schemas reach a parameter's type in two or three steps. */
const MAX_PARTS = 32;
const BRANCHES = ["allOf", "anyOf", "oneOf"];

export interface Parameter {
  name: string;
  label: string;
  /** Its own schema, then those that it refers to or combines. */
  parts: Json[];
}

/** A schema with the schemas that it refers to or combines: generators often put the substance there. */
export function partsOf(schema: unknown, root: unknown): Json[] {
  const parts = new Set([fieldsOf(schema)]);
  for (const part of parts) {
    const referred = typeof part.$ref === "string" ? resolvePointer(root, part.$ref) : undefined;
    const branches = BRANCHES.flatMap((key) => (Array.isArray(part[key]) ? part[key].slice(0, MAX_PARTS) : []));
    for (const next of [referred, ...branches]) if (isRecord(next) && parts.size < MAX_PARTS) parts.add(next);
  }
  return [...parts];
}

/** The arguments that a caller names. */
export function parametersOf({ fields: { inputSchema }, label }: Definition): Parameter[] {
  const entries = partsOf(inputSchema, inputSchema).flatMap((part) => Object.entries(fieldsOf(part.properties)));
  // Reversed, so that the schema's own properties win over a branch's.
  return [...new Map(entries.reverse())].map(([name, schema]) => ({
    name,
    label: `${label}.${labelOf(name)}`,
    parts: partsOf(schema, inputSchema),
  }));
}
