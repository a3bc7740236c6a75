import type { Capture } from "../../scoring/capture.ts";
import type { Change } from "../../scoring/change.ts";
import type { ToolSummary } from "../../scoring/evidence.ts";
import { POWER_IDS, type Power, powersAmong, WATCHED_POWERS } from "../../scoring/powers.ts";
import { compareText, definitionOf } from "../facts/served.ts";
import { showsAll } from "../stability/items.ts";
import { deletes, handlesSecrets, spends } from "./assets.ts";
import { runsCode, runsQuery } from "./execution.ts";
import { readsFiles, writesFiles } from "./files.ts";
import { browses, sends } from "./reach.ts";
import { type Reading, readingOf } from "./reading.ts";

const RULES: Record<Power, (tool: Reading) => boolean> = {
  "run-code": runsCode,
  "run-query": runsQuery,
  "read-files": readsFiles,
  "write-files": writesFiles,
  browse: browses,
  send: sends,
  spend: spends,
  delete: deletes,
  secrets: handlesSecrets,
};

/** What one served tool lets an agent do, by its own name, description and schema. Annotations play no part. */
export function powersOf(tool: unknown): Power[] {
  return powersIn(readingOf(tool));
}

export function powersIn(reading: Reading): Power[] {
  return POWER_IDS.filter((power) => RULES[power](reading));
}

function powersByName({ tools }: Capture) {
  return tools.map((tool) => ({ name: definitionOf(tool, "tools").label, powers: powersOf(tool) }));
}

/** Where a name is repeated, a client may get any of its tools, so each has the powers of all. */
export function withPowers(summaries: ToolSummary[], capture: Capture): ToolSummary[] {
  const named = new Map<string, Power[] | undefined>();
  for (const [name, tools] of Map.groupBy(powersByName(capture), ({ name }) => name)) {
    named.set(name, powersAmong(tools));
  }
  return summaries.map((summary) => ({ ...summary, powers: named.get(summary.name) }));
}

/** The watched powers that no tool had before. Both lists are read by today's rules, so a new rule is never a gain. */
export function gainedPowers(before: Capture, after: Capture): Change[] {
  if (!showsAll(before, after, "tools")) return [];
  const had = powersAmong(powersByName(before));
  const tools = powersByName(after).sort((a, b) => compareText(a.name, b.name));
  return WATCHED_POWERS.flatMap((power): Change | [] => {
    const tool = had?.includes(power) ? undefined : tools.find(({ powers }) => powers.includes(power));
    return tool ? { kind: "additive", what: "power-gained", tool: tool.name, detail: power } : [];
  });
}
