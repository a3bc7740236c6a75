import { parametersOf } from "../facts/parameters.ts";
import { definitionOf, wordsOfName } from "../facts/served.ts";

export interface Reading {
  name: string;
  lead: string;
  parameters: string;
}

export function readingOf(tool: unknown): Reading {
  const definition = definitionOf(tool, "tools");
  return {
    name: wordsOfName(definition.label).join(" "),
    lead: definition.description.slice(0, 200).toLowerCase(),
    parameters: parametersOf(definition)
      .map(({ name }) => wordsOfName(name.slice(0, 100)).join(" "))
      .join(","),
  };
}
