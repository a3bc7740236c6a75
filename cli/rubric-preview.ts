import type { Unreplayed } from "../crawler/run/rubric-change/changed-code.ts";
import type { Effect, Move } from "../crawler/run/rubric-change/effect.ts";
import { counted } from "../scoring/findings/define.ts";
import type { Rubric } from "../scoring/rubric.ts";
import { markdownCode, markdownTable } from "./output/markdown.ts";

const MAX_ROWS = 15;
const NOT_REPLAYED =
  "Only captures are stored, so the figures here leave out what these changes will do in the next crawl.";

const change = ({ from, to }: Move) => to.score - from.score;

/** The effect of a change, as Markdown for a pull request. */
export function previewMarkdown(
  base: Rubric,
  proposed: Rubric,
  { components, moves, rechecked }: Effect,
  unreplayed: Unreplayed[],
): string {
  const winners = moves.filter((move) => change(move) > 0).sort((a, b) => change(b) - change(a));
  const losers = moves.filter((move) => change(move) < 0).sort((a, b) => change(a) - change(b));
  const rebanded = moves.filter(({ from, to }) => from.band !== to.band);
  const bandRows = [...Map.groupBy(rebanded, ({ from, to }) => `${from.band} → ${to.band}`)].map(([bands, group]) => [
    bands,
    `${group.length}`,
  ]);
  const settings = changedSettings({ ...base, version: 0 }, { ...proposed, version: 0 });

  const sections = [
    `## Rubric ${base.version} → ${proposed.version}`,
    `**${winners.length + losers.length} of ${counted(components, "component")} move:** ${winners.length} up and ${losers.length} down, with ${counted(rebanded.length, "band change")}.`,
    rechecked > 0 &&
      `Run again on the stored captures, the checks find something different in ${counted(rechecked, "component")}.`,
    unreplayed.length > 0 &&
      `### Changed, but not replayed\n\n${NOT_REPLAYED}\n\n${markdownTable(["File", "Checks", "Facts that are not stored"], unreplayed.map(unreplayedRow))}`,
    tableSection("What changed in the rubric", ["Setting", "Before", "After"], settings),
    tableSection("Band changes", ["Bands", "Components"], bandRows.sort()),
    tableSection("Largest winners", MOVE_COLUMNS, winners.map(moveRow)),
    tableSection("Largest losers", MOVE_COLUMNS, losers.map(moveRow)),
  ];
  return sections.filter(Boolean).join("\n\n");
}

const MOVE_COLUMNS = ["Component", "Before", "After", "Change", "Why"];

function moveRow(move: Move): string[] {
  const { id, from, to, newCaps, recheckedSignals } = move;
  const why = [...newCaps.map((cap) => `capped by ${cap}`), ...recheckedSignals.map((signal) => `check ${signal}`)];
  return [
    markdownCode(id, 100),
    `${from.score}`,
    `${to.score}`,
    `${change(move) > 0 ? "+" : ""}${change(move)}`,
    why.join(", ") || "rubric",
  ];
}

function unreplayedRow({ file, signals, facts }: Unreplayed): string[] {
  return [
    markdownCode(file),
    signals.join(", ") || "None by itself: it is shared code, or makes notes",
    facts.join(", "),
  ];
}

function tableSection(title: string, header: string[], rows: string[][]): string | false {
  const more = rows.length > MAX_ROWS ? `\n\nAnd ${rows.length - MAX_ROWS} more.` : "";
  return rows.length > 0 && `### ${title}\n\n${markdownTable(header, rows.slice(0, MAX_ROWS))}${more}`;
}

function changedSettings(before: unknown, after: unknown, path: string[] = []): string[][] {
  const isTable = (value: unknown): value is Record<string, unknown> =>
    typeof value === "object" && value !== null && !Array.isArray(value);
  if (isTable(before) && isTable(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      changedSettings(before[key], after[key], [...path, key]),
    );
  }
  const [from, to] = [before, after].map((value) => JSON.stringify(value) ?? "absent") as [string, string];
  const name = path.filter((key) => !["categories", "signals", "values"].includes(key)).join(" / ");
  return from === to ? [] : [[name, from, to].map((cell) => markdownCode(cell, 120))];
}
