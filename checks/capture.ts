import type { Dispute } from "../crawler/store/disputes.ts";
import { type Capture, ListName } from "../scoring/capture.ts";
import type { ToolSummary } from "../scoring/evidence.ts";
import { type Findings, finding, sameFinding, signalsOf, type Unverified } from "../scoring/findings/index.ts";
import { judgeCapabilities } from "./capabilities/protocol.ts";
import { compareText, type Definition, definitionOf, MAX_NESTING, nestsTooDeep } from "./facts/served.ts";
import { declaredEffect } from "./facts/tool-effect.ts";
import { judgeClarity } from "./schema-quality/clarity.ts";
import { judgeExamples } from "./schema-quality/examples.ts";
import { judgeInjection } from "./schema-quality/injection/index.ts";
import { judgeInstructions } from "./schema-quality/instructions.ts";
import { judgeTokens, tokensOfTool } from "./schema-quality/tokens.ts";
import { judgeCoverage } from "./tool-coverage/definitions.ts";

const DEFINITION_SIGNALS = signalsOf("schema-quality", "tool-coverage");

/** The findings of schema quality, tool coverage and capabilities, for whatever a component served. */
export function judgeCapture(capture: Capture, disputes: Dispute[] = []): { findings: Findings; tools: ToolSummary[] } {
  const definitionsIn = (list: ListName) => capture[list].map((item) => definitionOf(item, list));
  const tools = definitionsIn("tools");
  const tooDeep = new Set(tools.filter((tool) => nestsTooDeep(tool.fields)));
  const summaries = tools.map((tool) => summarise(tool, tooDeep.has(tool) ? 0 : tokensOfTool(tool)));
  // Prompts and resources are judged for their descriptions only where there are no tools.
  const subjectLists = tools.length > 0 ? (["tools"] as const) : ListName.options;
  const subjects = tools.length > 0 ? tools : subjectLists.flatMap(definitionsIn);

  const obstacle =
    tooDeep.size > 0
      ? finding("unverified.over-limit", { limit: `${MAX_NESTING} levels of nesting` })
      : unreadPart(capture, subjectLists, subjects.length === 0);
  const standIn = obstacle ?? (subjects.length === 0 ? finding("capture.empty") : undefined);
  const findings: Findings = standIn
    ? sameFinding(DEFINITION_SIGNALS, standIn)
    : {
        "schema.clarity": judgeClarity(subjects),
        "schema.token-budget": judgeTokens(summaries, capture.instructions),
        "schema.examples": judgeExamples(tools),
        ...judgeCoverage(subjects, tools),
      };

  // Part of the text can prove a flag, but only all of it proves a pass.
  const injection = judgeInjection(capture, disputes);
  const unread = unreadPart(capture, ListName.options, subjects.length === 0);
  if (injection.id === "injection.flagged") findings["schema.no-injection"] = injection;
  else if (unread || subjects.length > 0) findings["schema.no-injection"] = unread ?? injection;

  // A saved list of tools shows nothing of the protocol, nor whether there are instructions.
  const { protocolVersion, instructions } = capture;
  if (protocolVersion === undefined && instructions === undefined) delete findings["schema.instructions"];
  else if (standIn?.id !== "capture.empty") findings["schema.instructions"] = judgeInstructions(instructions);
  if (protocolVersion !== undefined) Object.assign(findings, judgeCapabilities(capture, protocolVersion));

  return { findings, tools: summaries.sort((a, b) => compareText(a.name, b.name) || a.tokens - b.tokens) };
}

function summarise(tool: Definition, tokens: number): ToolSummary {
  const effect = declaredEffect(tool.fields);
  return { name: tool.label, tokens, ...(effect && { effect }) };
}

/**
 * Why some of `lists` went unread, if it did. A secondary list that gives only an error serves no text to any client,
 * so it leaves standing what the other lists show, provided that they show something.
 */
function unreadPart(capture: Capture, lists: readonly ListName[], nothingRead: boolean): Unverified | undefined {
  for (const list of lists) {
    const ending = capture.lists[list];
    const noun = list === "resourceTemplates" ? "resource templates" : list;
    if (ending === "over-limit") return finding("unverified.over-limit", { limit: `list of ${noun}` });
    const matters = list === "tools" || capture[list].length > 0 || (nothingRead && list !== "resourceTemplates");
    if (ending === "failed" && matters) return finding("unverified.incomplete-list", { list: noun });
  }
  return undefined;
}
