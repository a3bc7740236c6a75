// What one rubric changed from the one before, and the scores that moved for it.
import type { ServerReport } from "../../scoring/report.ts";
import { categoriesOf, entriesOf, type Rubric } from "../../scoring/rubric.ts";
import { ALERTS, CATEGORY_TITLES } from "../../scoring/wording.ts";
import { points } from "./format.ts";
import { describeRule, weighedSignals } from "./rubric-words.ts";

export interface RubricChange {
  what: string;
  from?: string;
  to?: string;
}

/** For each rubric's version, how many components rose and fell when they were scored again under it. */
export type RubricMoves = Record<number, { rose: number; fell: number }>;

function settingsOf(rubric: Rubric): Map<string, string> {
  const { bands, partlyCheckedBelow, holdDays, liveness, critical, warnings } = rubric;
  const settings: [string, unknown][] = [
    ["High from", bands.high],
    ["Medium from", bands.medium],
    ["Partly checked below", `${partlyCheckedBelow}%`],
    ["Days for which earlier evidence stands", holdDays],
    ["Days of grace when unreachable", liveness.graceDays],
    ["Days until dead", liveness.deadAfterDays],
  ];
  for (const [id, findings] of entriesOf({ ...critical, ...warnings })) {
    settings.push([`${ALERTS[id].title}: raised by`, findings.toSorted().join(", ")]);
  }
  for (const [id, { weight }] of categoriesOf(rubric)) settings.push([`${CATEGORY_TITLES[id]}: points`, weight]);
  for (const { title, weight, worth, values } of weighedSignals(rubric)) {
    settings.push([`${title}: weight`, `${weight}, worth ${points(worth)} points`]);
    for (const [id, rule] of Object.entries(values)) settings.push([`${title}: value of ${id}`, describeRule(rule)]);
  }
  return new Map(settings.map(([what, value]) => [what, String(value)]));
}

export function changesBetween(before: Rubric, after: Rubric): RubricChange[] {
  const [from, to] = [settingsOf(before), settingsOf(after)];
  return [...new Set([...to.keys(), ...from.keys()])]
    .map((what) => ({ what, from: from.get(what), to: to.get(what) }))
    .filter((change) => change.from !== change.to);
}

/** Adds a server's moves to `moves`. A component that several servers list counts once, by `counted`. */
export function countRubricMoves({ components }: ServerReport, moves: RubricMoves, counted: Set<string>): void {
  for (const { id, history, otherListings } of components) {
    if (counted.has(id)) continue;
    if (otherListings > 0) counted.add(id);
    for (const [at, { cause, rubric, score }] of history.entries()) {
      const last = history[at - 1];
      if (cause !== "rubric" || !last) continue;
      moves[rubric] ??= { rose: 0, fell: 0 };
      moves[rubric][score > last.score ? "rose" : "fell"]++;
    }
  }
}
