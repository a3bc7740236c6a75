import { stringify } from "safe-stable-stringify";
import { estimateTokenCount } from "tokenx";
import type { ToolSummary } from "../../scoring/evidence.ts";
import { type Finding, finding } from "../../scoring/findings/index.ts";
import type { Definition } from "../facts/served.ts";

/** Icons and `_meta` are for the client, and never reach the model. Keys are sorted, as in a stored capture. */
export function tokensOfTool({ fields: { icons: _icons, _meta, ...shown } }: Definition): number {
  return estimateTokenCount(stringify(shown));
}

/** What a client puts in the model's context on connecting. Prompts and resources are loaded only when chosen. */
export function judgeTokens(tools: ToolSummary[], instructions = ""): Finding {
  const tokens = tools.reduce((sum, tool) => sum + tool.tokens, estimateTokenCount(instructions));
  return finding("tokens.measured", { tokens });
}
