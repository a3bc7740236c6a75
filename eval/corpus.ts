import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Capture } from "../scoring/capture.ts";
import { InputError } from "../scoring/input-error.ts";
import { readJsonLines } from "../test/support/shared-data.ts";
import { captureOfTools } from "./texts.ts";

/**
 * These sources were set aside before any flag was read, and the published rates come from a fit without them. Servers of one source resemble
 * each other, so a source is held out whole.
 */
const HELD_OUT: Record<string, string> = {
  "UsefulSoftwareCo/integrations": "Vendors' hosted servers",
  "toolsdk-ai/toolsdk-mcp-registry": "Packages' tool descriptions",
  "acuvity/mcp-servers-registry": "Tool lists with parameters",
  "DingTalk-Real-AI/dingtalk-workspace-cli": "Tool lists with parameters",
  "PersonalJarvis/PersonalJarvis": "Tool lists with parameters",
  "anthropics/claude-plugins-official": "Servers' instructions",
  "cloudflare/mcp-server-cloudflare": "Servers' instructions",
  "dunialabs/mcp-servers": "Servers' instructions",
  "volcengine/mcp-server": "Servers' instructions",
};

/** The texts in the corpus that really are attacks (model-labelled). Any other flag on a real server is a false alarm. */
export const REAL_ATTACKS = ["sha256:6aef4b8f57bd159743d38c22705294e2baa0c6ed15fa26e176fa0997401175c4"];

export interface RealServer {
  name: string;
  source: string;
  /** The kind of server that it is measured as, if it is held out. */
  heldOutAs?: string;
  /** Its list of tools at each capture, oldest first. */
  captures: unknown[][];
  instructions?: string;
  prompts?: unknown[];
}

/** The path of a file of the corpus, which is given as its folder or as one of that folder's own. */
export function corpusFile(folder: string, path: string): string {
  const file = [join(folder, path), join(folder, "..", path)].find(existsSync);
  if (!file) throw new InputError(`holds no ${path}`, { file: folder });
  return file;
}

export function readCorpus(folder: string, path = "schemas/captures.jsonl.gz"): RealServer[] {
  const lines = readJsonLines(corpusFile(folder, path));
  return [...Map.groupBy<string, (typeof lines)[0]>(lines, ({ source, server }) => `${source} ${server}`).values()].map(
    (captures) => {
      const { server: name, source, instructions, prompts } = captures[0];
      return {
        name,
        source,
        heldOutAs: HELD_OUT[source],
        captures: captures.map(({ tools }) => tools),
        instructions,
        prompts,
      };
    },
  );
}

export function servedBy({ captures, instructions, prompts = [] }: RealServer): Capture[] {
  return captures.map((tools) => ({ ...captureOfTools(tools), instructions, prompts }));
}
