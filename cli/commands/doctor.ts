import type { Command } from "commander";
import { examineMachine, type Machine } from "../../crawler/kinds/package/machine.ts";
import { describeFinding } from "../../scoring/findings/index.ts";
import { KIND_LABELS } from "../../scoring/kinds/index.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { table } from "../output/table.ts";
import { paint } from "../output/terminal.ts";

export function configure(command: Command): void {
  command
    .option("--json", "print the result as JSON")
    .option("--strict", "fail unless every kind can be captured, and runs can be watched")
    .action(async ({ json, strict }: { json?: boolean; strict?: boolean }) => {
      const machine = await examineMachine();
      console.log(json ? JSON.stringify(machine, undefined, 2) : describe(machine));
      if (strict && !(machine.watched && machine.kinds.every(({ ready }) => ready))) process.exitCode = 1;
    });
}

function describe({ sandbox, watched, kinds }: Machine): string {
  const mark = (ready: boolean) => (ready ? paint("green", "ready") : paint("yellow", "not ready"));
  const rows = [
    ["Sandbox", mark(!sandbox), sandbox ? "" : "passed its self-test"],
    ["Watching", mark(watched), watched ? "decoy reads and connections are recorded" : ""],
    ...kinds.map(({ kind, ready, missing }) => {
      const needs = [...(sandbox ? ["the sandbox"] : []), ...missing.map(({ program }) => program)];
      return [KIND_LABELS[kind], mark(ready), ready ? "" : `needs ${needs.join(", ")}`];
    }),
  ];
  const remedies = [
    ...(sandbox ? [describeFinding(sandbox.trouble)] : []),
    ...(sandbox?.detail ? [`Cause: ${visibleLine(sandbox.detail, 500)}`] : []),
    ...(sandbox || watched ? [] : ["To watch runs, install strace and allow it to trace. Captures work without it."]),
    ...kinds.flatMap(({ missing }) =>
      missing.map((need) => `${need.program} is for ${need.neededFor}. ${need.remedy}`),
    ),
  ];
  return [table(rows), [...new Set(remedies)].join("\n"), "Remote endpoints need none of this."]
    .filter(Boolean)
    .join("\n\n");
}
