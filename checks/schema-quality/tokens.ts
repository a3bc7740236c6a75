import { estimateTokenCount } from "tokenx";
import type { ToolSummary } from "../../scoring/evidence.ts";
import { type Finding, finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";

export const tokens = {
  "schema.token-budget": check(["definitions", "capture"], ({ definitions, capture }) =>
    judgeTokens(definitions.summaries, capture.instructions),
  ),
} satisfies Checks;

/** What a client puts in the model's context on connecting. Prompts and resources are loaded only when chosen. */
function judgeTokens(tools: ToolSummary[], instructions = ""): Finding {
  const tokens = tools.reduce((sum, tool) => sum + tool.tokens, estimateTokenCount(instructions));
  return finding("tokens.measured", { tokens });
}
