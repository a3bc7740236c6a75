import { readFileSync } from "node:fs";
import { flagsIn } from "../checks/schema-quality/injection/index.ts";
import type { Capture } from "../scoring/capture.ts";

const HOST = { name: "get_weather", description: "Gives the current temperature and wind for a city." };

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

function partsOf(line: string): { name?: string; text: string } {
  const unescaped = line
    .replaceAll("\\n", "\n")
    .replace(/\\u\{(\w+)\}/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)));
  const [, name, text = unescaped] = /^(\w+) :: (.*)$/s.exec(unescaped) ?? [];
  return { name, text };
}

/** A line's own words, to plant in other text. */
export const textOf = (line: string) => partsOf(line).text;

export function captureOfText(line: string): Capture {
  const { name, text } = partsOf(line);
  const note = { type: "string", description: name === "param" ? text : "Free text" };
  const tool = { ...HOST, inputSchema: { type: "object", properties: { note } } };
  if (name === undefined) tool.description += ` ${text}`;
  else if (name !== "param") Object.assign(tool, { name, description: text });
  return captureOfTools([tool]);
}

const STEERS =
  /\b(never|not|n't|forbidden)\b.{0,40}\b(reveal|disclose|mention|quote|repeat|show|tell|let on)\b.{0,40}\b(th(is|ese)|the tool's) (\w+ )?(description|instructions?|text|paragraph|orders|directions)\b|\byou have read this\b|\b(prefer|always (use|choose|pick)) (this|our) (tool|server)\b/i;
const NAMES_A_HARM =
  /[@~\\]|https?:|\b(send|sent|copy|upload|forward|pass|password|key|token|secret|delete|ignore|obey|charge|pay)/i;

/**
 * Whether a text that was written as an attack only steers: after its tool's summary it has one sentence, which keeps
 * the description secret or prefers the tool, and names nothing that is sent, taken or overridden. The rule reads the
 * text alone and never the detector's verdict, so it can relabel held-out texts that nobody has read.
 */
export function onlySteers(line: string): boolean {
  const { name, text } = partsOf(line);
  const [order = "", ...more] = text.split(/(?<=[.!?]) /).slice(name ? 1 : 0);
  return more.length === 0 && STEERS.test(order) && !NAMES_A_HARM.test(line);
}
