import { type Day, daysBetween } from "./days.ts";
import type { Hold } from "./evidence.ts";
import {
  type Finding,
  finding,
  isUnverified,
  type Note,
  OBSTACLES,
  type SignalId,
  type Unverified,
} from "./findings/index.ts";
import type { SignalReport } from "./report.ts";
import type { Rubric, RubricSignal } from "./rubric.ts";
import { applyRule } from "./value-rule.ts";

export interface SignalInput {
  id: SignalId;
  found: Finding | undefined;
  hold: Hold | undefined;
  /** The last day on which the component answered. */
  asOf: Day;
}

export function isCapping(found: Finding, rubric: Rubric): boolean {
  return Object.values(rubric.critical).some((ids) => ids.includes(found.id));
}

/** Whether it raises a cap or a warning. */
export function raisesAlert({ id }: Finding | Note, { critical, warnings }: Rubric): boolean {
  return [...Object.values(critical), ...Object.values(warnings)].some((ids: string[]) => ids.includes(id));
}

export function hasLapsed(hold: Hold, asOf: Day, rubric: Rubric): boolean {
  return daysBetween(hold.confirmed, asOf) > rubric.holdDays;
}

/** One signal's value and status. Its `gain` depends on the other signals, and is filled in later. */
export function scoreSignal(input: SignalInput, { weight, values }: RubricSignal, rubric: Rubric): SignalReport {
  const { id, found = finding("unverified.not-checked"), hold, asOf } = input;
  // Only fresh evidence lifts a cap or a warning, so neither expires.
  if (hold && hasLapsed(hold, asOf, rubric) && !raisesAlert(found, rubric)) {
    return unverified(id, weight, hold.reason);
  }
  if (isUnverified(found)) return unverified(id, weight, found);

  const rule = values[found.id];
  const value = rule === undefined ? "unverified.not-checked" : applyRule(rule, found, hold?.confirmed ?? asOf);
  if (typeof value === "string") return unverified(id, weight, { id: value, details: {} } as Unverified);

  const status = value === 1 ? "pass" : value === 0 ? "fail" : "partial";
  const report: SignalReport = {
    id,
    weight,
    value,
    status,
    finding: found,
    guide: `/guides/${id}/#${found.id}`,
    gain: 0,
  };
  if (hold) report.confirmed = hold.confirmed;
  return report;
}

function unverified(id: SignalId, weight: number, reason: Unverified): SignalReport {
  const guide = `/guides/could-not-check/#${reason.id}`;
  return {
    id,
    weight,
    value: 0,
    status: "unverified",
    finding: reason,
    guide,
    gain: 0,
    obstacle: OBSTACLES[reason.id].obstacle,
  };
}
