import type { Capture } from "../../scoring/capture.ts";
import type { ToolOutline } from "../../scoring/tool-outline.ts";
import { parametersOf, partsOf } from "./parameters.ts";
import { definitionOf, fieldsOf, type Json, textOf } from "./served.ts";

export function outlinesOf({ tools }: Capture): ToolOutline[] {
  return tools.map((served) => {
    const tool = definitionOf(served, "tools");
    const schema = fieldsOf(tool.fields.inputSchema);
    // What only one form of a union requires is not required.
    const always = partsOf({ ...schema, anyOf: undefined, oneOf: undefined }, schema);
    const required = new Set(always.flatMap((part) => part.required));
    const parameters = parametersOf(tool).map(({ name, parts }) => ({
      name,
      type: typeOf(parts),
      required: required.has(name),
      description: parts.map(({ description }) => textOf(description)).find(Boolean) ?? "",
    }));
    // They are stored in order of name, so the required ones would be scattered.
    parameters.reverse().sort((a, b) => Number(b.required) - Number(a.required));
    return { name: tool.label, description: tool.description, parameters };
  });
}

/** Its allowed values if it lists them, and otherwise its types. */
function typeOf(parts: Json[]): string | undefined {
  const wordsAt = (keyword: string) =>
    parts.flatMap((part) => part[keyword]).filter((word) => typeof word === "string" || typeof word === "number");
  const values = wordsAt("enum").map((value) => JSON.stringify(value));
  return [...new Set(values.length > 0 ? values : wordsAt("type"))].join(" | ") || undefined;
}
