import { finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import { type NestedParameter, nestedParametersOf } from "../facts/parameters.ts";
import { informativeWords } from "../facts/prose.ts";
import { firstNames, isRecord, textOf } from "../facts/served.ts";

export const parameters = {
  "tools.params-described": check(["definitions"], ({ definitions: { tools } }) => {
    const all = tools.map(nestedParametersOf);
    const counted = all.flatMap((ofTool) => unwrapped(ofTool.filter(({ parent }) => !parent)));
    const earned = counted.reduce((sum, parameter) => sum + markOf(parameter), 0);
    const lacking = all.flat().filter((parameter) => parameter.fields.length === 0 && markOf(parameter) < 1);
    const failing = firstNames(lacking.map(({ label }) => label));
    // Rounded to be read, but never up to a pass.
    const passed = Math.min(Math.round(earned * 100) / 100, counted.length - (failing.length > 0 ? 0.01 : 0));
    return finding("params.measured", { passed, total: counted.length, ...(failing.length > 0 && { failing }) });
  }),
} satisfies Checks;

/** Where one object holds all of a tool's arguments, its fields are the parameters. */
function unwrapped(parameters: NestedParameter[]): NestedParameter[] {
  const [sole, other] = parameters;
  return sole && !other && sole.fields.length > 0 ? unwrapped(sole.fields) : parameters;
}

/**
 * Any other object counts once, so that one large set of options cannot outweigh the rest. It earns what its fields do,
 * and its own description makes up half of what they lack.
 */
function markOf(parameter: NestedParameter): number {
  const { fields } = parameter;
  if (fields.length === 0) return Number(hasOneValue(parameter) || (isTyped(parameter) && isDescribed(parameter)));
  const inside = fields.reduce((sum, field) => sum + markOf(field), 0) / fields.length;
  return isDescribed(parameter) ? (1 + inside) / 2 : inside;
}

/** Such as the tag of a union's form, or the empty wrapper of a tool with no arguments. There is nothing to explain. */
function hasOneValue({ parts: [own] }: NestedParameter): boolean {
  const isEmpty =
    own?.additionalProperties === false && isRecord(own.properties) && Object.keys(own.properties).length === 0;
  return isEmpty || own?.const !== undefined || (Array.isArray(own?.enum) && own.enum.length === 1);
}

function isTyped({ parts }: NestedParameter): boolean {
  return parts.some((part) => part.type !== undefined || part.enum !== undefined || part.const !== undefined);
}

function isDescribed({ name, parts }: NestedParameter): boolean {
  return parts.some((part) => informativeWords(textOf(part.description), name).size > 0);
}
