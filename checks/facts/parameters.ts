import { resolvePointer } from "./json-schema.ts";
import { compareText, type Definition, fieldsOf, isRecord, type Json, labelOf } from "./served.ts";

/** Real schemas reach a parameter's type in two or three steps. */
const MAX_PARTS = 32;
/** For one tool, since references can multiply without end. The largest real one that we know of has 236. */
const MAX_PARAMETERS = 500;
const MAX_DEPTH = 8;
export const BRANCHES = ["allOf", "anyOf", "oneOf"];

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
  return propertiesIn(partsOf(inputSchema, inputSchema)).map(([name, schema]) => ({
    name,
    label: `${label}.${labelOf(name)}`,
    parts: partsOf(schema, inputSchema),
  }));
}

function propertiesIn(parts: Json[]): [name: string, schema: unknown][] {
  // Reversed, so that the schema's own properties win over a branch's.
  return [...new Map(parts.flatMap((part) => Object.entries(fieldsOf(part.properties))).reverse())];
}

export interface NestedParameter extends Parameter {
  /** Such as `filter.tags`. */
  path: string;
  /** The fields of its object, or of the objects in its array. */
  fields: NestedParameter[];
  parent?: NestedParameter;
  depth: number;
}

/** The arguments and all the fields inside them, outermost first. A recursive object is not entered twice. */
export function nestedParametersOf(tool: Definition): NestedParameter[] {
  const root = tool.fields.inputSchema;
  const byName = (a: Parameter, b: Parameter) => compareText(a.name, b.name);
  const all: NestedParameter[] = parametersOf(tool)
    .sort(byName)
    .map((one) => ({ ...one, path: labelOf(one.name), fields: [], depth: 1 }));
  const holdersOf = ({ parts }: Parameter) => [
    ...parts,
    ...parts.flatMap(({ items }) => (items ? partsOf(items, root) : [])),
  ];
  const isInside = (part: Json, outer?: NestedParameter): boolean =>
    outer ? holdersOf(outer).includes(part) || isInside(part, outer.parent) : part === root;

  for (const parent of all) {
    if (all.length >= MAX_PARAMETERS || parent.depth === MAX_DEPTH) break;
    const holders = holdersOf(parent).filter((part) => part.properties && !isInside(part, parent.parent));
    parent.fields = propertiesIn(holders)
      .sort(([a], [b]) => compareText(a, b))
      .slice(0, MAX_PARAMETERS)
      .map(([name, schema]) => {
        const path = labelOf(`${parent.path}.${name}`);
        return {
          name,
          path,
          label: `${tool.label}.${path}`,
          parts: partsOf(schema, root),
          fields: [],
          parent,
          depth: parent.depth + 1,
        };
      });
    all.push(...parent.fields);
  }
  return all;
}
