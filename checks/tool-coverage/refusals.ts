import { finding, type Note } from "../../scoring/findings/index.ts";
import type { Refusal } from "../../scoring/findings/notes.ts";
import type { Definitions } from "../facts/definitions.ts";
import { isLacking, type Lacking } from "../facts/lookup.ts";
import { BRANCHES, nestedParametersOf, partsOf } from "../facts/parameters.ts";
import { compareText, type Definition, fieldsOf, type Json, labelOf } from "../facts/served.ts";

/** As the Anthropic API's error gives it. Only top-level names are held to it. */
const PARAMETER_NAME = /^[a-zA-Z0-9_.-]{1,64}$/;
const NAMED_PER_CAUSE = 3;

/** Schemas that are legal, and that a widely used client or model API refuses. The guide has the source for each. */
export function refusalNotes(definitions: Definitions | Lacking): Note[] {
  const all = isLacking(definitions) ? [] : definitions.tools.flatMap(refusalsOf);
  if (all.length === 0) return [];
  const ordered = all.sort((a, b) => compareText(a.tool, b.tool) || compareText(a.field, b.field));
  const refusals = [...Map.groupBy(ordered, ({ cause }) => cause).values()].flatMap((same) =>
    same.slice(0, NAMED_PER_CAUSE),
  );
  return [finding("note.schema-refused", { refusals, tools: new Set(all.map(({ tool }) => tool)).size })];
}

function refusalsOf(tool: Definition): Refusal[] {
  const schema = fieldsOf(tool.fields.inputSchema);
  const at = (cause: Refusal["cause"]) => (path: string) => ({
    cause,
    tool: tool.label,
    field: labelOf(`inputSchema.${path}`),
  });
  const bareArrays = nestedParametersOf(tool).filter(({ parts }) =>
    [...parts, ...parts.flatMap(({ items }) => partsOf(items, schema))].some(lacksItems),
  );
  return [
    ...BRANCHES.filter((keyword) => schema[keyword] !== undefined).map(at("top-level-union")),
    ...Object.keys(fieldsOf(schema.properties))
      .filter((name) => !PARAMETER_NAME.test(name))
      .map(at("parameter-name")),
    ...bareArrays.map(({ path }) => path).map(at("array-without-items")),
  ];
}

function lacksItems({ type, items }: Json): boolean {
  return type === "array" && items === undefined;
}
