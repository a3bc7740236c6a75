import type { Command } from "commander";
import { openDirectory } from "../../crawler/store/directory.ts";
import type { ScoreMove } from "../../scoring/evidence.ts";
import { componentIdOf } from "../../scoring/identity.ts";
import { eventsOf } from "../../scoring/moves.ts";
import type { ComponentReport } from "../../scoring/report.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { currentRubric } from "../current-rubric.ts";
import { findServer } from "../find-server.ts";
import { dataOption } from "../options.ts";
import { table } from "../output/table.ts";
import { paint } from "../output/terminal.ts";

export function configure(command: Command): void {
  command
    .argument("<server>", "a server's name or slug, or a component's id")
    .addOption(dataOption())
    .option("--json", "print each component's moves as JSON")
    .action((wanted: string, { data, json }: { data: string; json?: boolean }) => {
      const directory = openDirectory(data, currentRubric().rubric);
      const component = directory.component(componentIdOf(wanted) ?? wanted);
      const components = component ? [component] : findServer(directory, wanted).components;
      if (json)
        console.log(
          JSON.stringify(
            components.map(({ id, file, history }) => ({ id, file, history })),
            null,
            2,
          ),
        );
      else console.log(components.map((one) => story(one, data)).join("\n\n") || "This server lists no component.");
    });
}

function story({ id, file, history }: ComponentReport, dataDir: string): string {
  const rows = history.map((move, index) => {
    const change = move.score - (history[index - 1]?.score ?? move.score);
    return [move.date, `${move.score}`, change > 0 ? `+${change}` : `${change || ""}`, move.cause, detail(move, index)];
  });
  const moves = rows.length > 0 ? table(rows, { right: [1, 2], indent: "  " }) : "  Nothing has been checked yet.";
  return [
    paint("bold", visibleLine(id)),
    moves,
    paint("dim", `  The evidence behind each move: git log -p -- ${dataDir}/${file}`),
  ].join("\n");
}

function detail(move: ScoreMove, index: number): string {
  if (move.cause === "rubric") return `version ${move.rubric}`;
  return index === 0 ? "first observed" : (eventsOf(move) ?? move.signals?.join(", ") ?? "");
}
