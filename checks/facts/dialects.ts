import { isRecord, wordSet } from "./served.ts";

/**
 * What each dialect's meta-schema asks of a keyword. Compiling the meta-schemas themselves would cost every command
 * more than all the other checks together, so they are tables here, and a test holds the tables to ajv's verdicts.
 * A rule gives false for a bad value, or else true or the subschemas that the value holds.
 */
type KeywordRule = (value: unknown) => boolean | unknown[];
export type Dialect = Map<string, KeywordRule>;

const TYPES = wordSet("array boolean integer null number object string");

const string = (value: unknown) => typeof value === "string";
const number = (value: unknown) => typeof value === "number";
const boolean = (value: unknown) => typeof value === "boolean";
const list = (value: unknown) => Array.isArray(value);
const count = (value: unknown) => Number.isInteger(value) && Number(value) >= 0;
const distinct = (values: unknown[]) => new Set(values).size === values.length;
const names = (value: unknown) => list(value) && value.every(string) && distinct(value);
const typeName = (value: unknown) => string(value) && TYPES.has(value);
const matching = (pattern: RegExp) => (value: unknown) => string(value) && pattern.test(value);
const each = (rule: KeywordRule) => (value: unknown) => isRecord(value) && Object.values(value).every(rule);
const schema = (value: unknown) => [value];
const schemas = (value: unknown) => list(value) && value.length > 0 && value;
const namedSchemas = (value: unknown) => isRecord(value) && Object.values(value);

function extend(base: Dialect, rules: Record<string, KeywordRule | undefined>): Dialect {
  const dialect = new Map(base);
  for (const [keywords, rule] of Object.entries(rules)) {
    for (const keyword of wordSet(keywords)) rule ? dialect.set(keyword, rule) : dialect.delete(keyword);
  }
  return dialect;
}

const draft4 = extend(new Map(), {
  "$schema $ref title description pattern format": string,
  "minimum maximum": number,
  "exclusiveMinimum exclusiveMaximum uniqueItems": boolean,
  "minLength maxLength minItems maxItems minProperties maxProperties": count,
  "additionalItems additionalProperties not": schema,
  "allOf anyOf oneOf": schemas,
  "definitions properties patternProperties": namedSchemas,
  multipleOf: (value) => number(value) && value > 0,
  type: (value) => typeName(value) || (list(value) && value.length > 0 && value.every(typeName) && distinct(value)),
  items: (value) => (list(value) ? schemas(value) : [value]),
  dependencies: (value) => isRecord(value) && Object.values(value).filter((entry) => !names(entry)),
  enum: (value) => list(value) && value.length > 0 && distinct(value.map((entry) => JSON.stringify(entry))),
  required: names,
});
const draft6 = extend(draft4, {
  $id: string,
  "exclusiveMinimum exclusiveMaximum": number,
  "contains propertyNames": schema,
  examples: list,
});
const draft7 = extend(draft6, {
  "$comment contentMediaType contentEncoding": string,
  readOnly: boolean,
  "if then else": schema,
});
const draft2019 = extend(draft7, {
  $id: matching(/^[^#]*#?$/),
  $anchor: matching(/^[A-Za-z][-\w.:]*$/),
  $recursiveRef: string,
  $vocabulary: each(boolean),
  "$recursiveAnchor deprecated writeOnly": boolean,
  "minContains maxContains": count,
  "unevaluatedItems unevaluatedProperties contentSchema": schema,
  "$defs dependentSchemas": namedSchemas,
  dependentRequired: each(names),
  enum: list,
});
const draft2020 = extend(draft2019, {
  "$anchor $dynamicAnchor $recursiveAnchor": matching(/^[A-Za-z_][-\w.]*$/),
  $dynamicRef: string,
  additionalItems: undefined,
  items: schema,
  prefixItems: schemas,
});

const DIALECTS = new Map([
  ["draft-04", draft4],
  ["draft-06", draft6],
  ["draft-07", draft7],
  ["draft/2019-09", draft2019],
  ["draft/2020-12", draft2020],
]);

/** The dialect that `$schema` names; the protocol's default without one; undefined for one that we do not know. */
export function dialectOf(declared: unknown): Dialect | undefined {
  if (declared === undefined) return draft2020;
  const name = string(declared) ? /^https?:\/\/json-schema\.org\/(.{8,13})\/schema#?$/.exec(declared)?.[1] : undefined;
  return DIALECTS.get(name ?? "");
}
