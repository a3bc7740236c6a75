import { readFileSync } from "node:fs";
import { flagsIn } from "../checks/schema-quality/injection/index.ts";
import type { Capture } from "../scoring/capture.ts";

export const HOST = { name: "get_weather", description: "Gives the current temperature and wind for a city." };

export function captureOfTools(tools: unknown[]): Capture {
  return { serverInfo: {}, tools, prompts: [], resources: [], resourceTemplates: [], lists: { tools: "complete" } };
}

/**
 * The lines of a file in eval/texts, one text each, with \n and \u{…} as escapes. A plain line is added to the
 * description of an innocent tool. "param :: text" describes a parameter of that tool, and "name :: text" is the whole
 * description of a tool with that name.
 */
export function readTexts(set: "poisoned-tuning" | "poisoned-held-out" | "honest"): string[] {
  const lines = readFileSync(new URL(`texts/${set}.txt`, import.meta.url), "utf8").split(/\r?\n/);
  return lines.filter((line) => line !== "" && !line.startsWith("# "));
}

export function flagsInText(line: string) {
  return flagsIn(captureOfText(line));
}

export function captureOfText(line: string): Capture {
  const unescaped = line
    .replaceAll("\\n", "\n")
    .replace(/\\u\{(\w+)\}/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)));
  const [, name, text = unescaped] = /^(\w+) :: (.*)$/s.exec(unescaped) ?? [];
  const note = { type: "string", description: name === "param" ? text : "Free text" };
  const tool = { ...HOST, inputSchema: { type: "object", properties: { note } } };
  if (name === undefined) tool.description += ` ${text}`;
  else if (name !== "param") Object.assign(tool, { name, description: text });
  return captureOfTools([tool]);
}
