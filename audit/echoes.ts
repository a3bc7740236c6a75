// A server can repeat anything that its entry told it. This runs after judging, so that no entry can hide text from a check.

import { unescape as percentDecoded } from "node:querystring";
import type { z } from "zod";
import { MARK, redactor } from "../crawler/claims/redact.ts";
import { redactInside } from "../crawler/run/redact-observation.ts";
import type { Capture } from "../scoring/capture.ts";
import { Finding, Note } from "../scoring/findings/index.ts";
import type { ComponentReport } from "../scoring/report.ts";
import { PLAIN_SEGMENT } from "./clients/secrets.ts";
import { sortOf } from "./clients/settings.ts";

type Redact = (text: string) => string;

/** An escaped separator, such as `%20` or `\n`, ends in a letter or a digit and still parts two words. */
const WORD_START = String.raw`(?<=^|[^a-z\d]|%[a-f\d]{2}|\\[nrt]|\\u[a-f\d]{4})`;

/** The parts of a URL that could be a secret, both as written and decoded. */
export function unprintableIn(url: string): string[] {
  const { pathname, search, searchParams } = new URL(url);
  const written = search
    .slice(1)
    .split("&")
    .map((pair) => /^(?:([^=]*)=)?(.*)$/s.exec(pair)?.slice(1) ?? []);
  const decoded = [...searchParams].map(([name, value]) => (value ? [name, value] : [undefined, name]));
  const segments = pathname.split("/").filter((segment) => !PLAIN_SEGMENT.test(segment));
  return [
    ...[...written, ...decoded].flatMap(([name, value]) => (sortOf({ name, value }) === "plain" ? [] : (value ?? []))),
    // A short word of a path is too weak for a key and too common in tools' names, so it goes only with the whole path.
    ...(segments.length > 0 ? [pathname] : []),
    ...segments.filter((one) => !/^[a-z]{1,7}$/.test(one)).flatMap((one) => [one, percentDecoded(one)]),
  ];
}

/** Removes `values` from a text, except those that `publicName` shows anyway. */
export function echoRemover(values: string[], publicName: string): Redact {
  const shown = new Set(publicName.toLowerCase().split(/[^a-z\d]+/));
  const hidden = [...new Set(values)].filter((value) => value && !shown.has(value.toLowerCase()));
  // A short word is part of many others, so it goes only where it stands alone.
  const isShort = (value: string) => value.length < (/\d/.test(value) ? 6 : 8);
  const long = hidden.filter((value) => !isShort(value));
  const short = hidden.filter(isShort).map((value) => RegExp.escape(value));
  // As a header's value, it would lose a first word.
  const removeLong = redactor(Object.fromEntries(long.map((value, index) => [index, `Bearer ${value}`])));
  const alone = new RegExp(`${WORD_START}(${short.join("|")})(?![a-z\\d])`, "gi");
  const remove = (text: string) => {
    const rest = long.length > 0 ? removeLong(text) : text;
    return short.length > 0 ? rest.replace(alone, MARK) : rest;
  };
  // It may be applied again to its own result.
  return (text) => text.split(MARK).map(remove).join(MARK);
}

type Definitions = Partial<Pick<Capture, "instructions" | "tools" | "prompts">>;

export function definitionsWithout<Served extends Definitions>(served: Served, redact: Redact): Served {
  const { instructions, tools, prompts } = served;
  const inside = (items?: unknown[]) => items?.map((item) => redactInside(item, redact));
  return {
    ...served,
    instructions: instructions && redact(instructions),
    tools: inside(tools),
    prompts: inside(prompts),
  };
}

export function reportWithout(report: ComponentReport, redact: Redact): ComponentReport {
  return {
    ...report,
    tools: report.tools.map((tool) => ({ ...tool, name: redact(tool.name) })),
    notes: report.notes.map((note) => withoutInDetails(note, Note, redact)),
    categories: report.categories.map((category) => ({
      ...category,
      signals: category.signals.map((one) => ({ ...one, finding: withoutInDetails(one.finding, Finding, redact) })),
    })),
  };
}

/** A value can happen to spell one of our own words, such as a severity. Whatever may not be free text is left as it is. */
function withoutInDetails<Found extends Finding | Note>(found: Found, schema: z.ZodType, redact: Redact): Found {
  const result = structuredClone(found);
  const visit = (holder: Record<string, unknown>) => {
    for (const [key, value] of Object.entries(holder)) {
      if (typeof value === "object" && value !== null) visit(value as typeof holder);
      if (typeof value !== "string" || redact(value) === value) continue;
      holder[key] = redact(value);
      if (/^[\w-]+$/.test(value) && !schema.safeParse(result).success) holder[key] = value;
    }
  };
  visit(result.details);
  return result;
}
