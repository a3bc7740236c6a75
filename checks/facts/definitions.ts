import { stringify } from "safe-stable-stringify";
import { estimateTokenCount } from "tokenx";
import { type Capture, ListName } from "../../scoring/capture.ts";
import type { ToolSummary } from "../../scoring/evidence.ts";
import { finding, type Unverified } from "../../scoring/findings/index.ts";
import type { Lacking } from "./lookup.ts";
import { compareText, type Definition, definitionOf, MAX_NESTING, nestsTooDeep } from "./served.ts";
import { declaredEffect } from "./tool-effect.ts";
/** What schema quality and tool coverage judge. */
export interface Definitions {
  tools: Definition[];
  /** The tools or, where there are none, the prompts and resources. */
  subjects: Definition[];
  summaries: ToolSummary[];
}

/** The summaries are there even when the definitions cannot be judged. */
export function definitionsIn(capture: Capture): { definitions: Definitions | Lacking; summaries: ToolSummary[] } {
  const listed = (list: ListName) => capture[list].map((item) => definitionOf(item, list));
  const tools = listed("tools");
  const tooDeep = new Set(tools.filter((tool) => nestsTooDeep(tool.fields)));
  const summaries = tools
    .map((tool) => summarise(tool, tooDeep.has(tool) ? 0 : tokensOfTool(tool)))
    .sort((a, b) => compareText(a.name, b.name) || a.tokens - b.tokens);

  const subjects = tools.length > 0 ? tools : ListName.options.flatMap(listed);
  const obstacle =
    tooDeep.size > 0
      ? finding("unverified.over-limit", { limit: `${MAX_NESTING} levels of nesting` })
      : unreadPart(capture, tools.length > 0 ? ["tools"] : ListName.options);
  const lacking = obstacle ?? (subjects.length === 0 && finding("capture.empty"));
  return { definitions: lacking ? { lacking } : { tools, subjects, summaries }, summaries };
}

export const listsNothing = (capture: Capture) => ListName.options.every((list) => capture[list].length === 0);

function summarise(tool: Definition, tokens: number): ToolSummary {
  const effect = declaredEffect(tool.fields);
  return { name: tool.label, tokens, ...(effect && { effect }) };
}

/** Icons and `_meta` are for the client, and never reach the model. Keys are sorted, as in a stored capture. */
function tokensOfTool({ fields: { icons: _icons, _meta, ...shown } }: Definition): number {
  return estimateTokenCount(stringify(shown));
}

/**
 * Why some of `lists` went unread, if it did. A secondary list that gives only an error serves no text to any client,
 * so it leaves standing what the other lists show, provided that they show something.
 */
export function unreadPart(capture: Capture, lists: readonly ListName[] = ListName.options): Unverified | undefined {
  for (const list of lists) {
    const ending = capture.lists[list];
    const ours = stoppedByUs(capture, list);
    if (ours) return ours;
    const matters =
      list === "tools" || capture[list].length > 0 || (listsNothing(capture) && list !== "resourceTemplates");
    if (ending === "failed" && matters) return finding("unverified.incomplete-list", { list: nounOf(list) });
  }
  return undefined;
}

const nounOf = (list: ListName) => (list === "resourceTemplates" ? "resource templates" : list);

/** Why a list was not read to its end, if the reason lies with us. */
export function stoppedByUs({ lists }: Pick<Capture, "lists">, name: ListName): Unverified | undefined {
  const [ending, list] = [lists[name], nounOf(name)];
  if (ending === "needs-network") return finding("unverified.list-needs", { list, need: "network" });
  if (ending === "needs-credential") return finding("unverified.list-needs", { list, need: "credential" });
  return ending === "over-limit" ? finding("unverified.over-limit", { limit: `list of ${list}` }) : undefined;
}
