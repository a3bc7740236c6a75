import type { ScoreMove } from "./evidence.ts";
import { aside, counted } from "./findings/define.ts";
import { describeFinding, SIGNALS } from "./findings/index.ts";
import { visibleLine } from "./visible-text.ts";
import { ALERTS, OUTAGE_LABELS } from "./wording.ts";

const MAX_NAMED = 3;

const CAUSE_LABELS: Record<ScoreMove["cause"], string> = {
  evidence: "New evidence",
  time: "Time passed",
  liveness: "Reachability",
  rubric: "Rubric change",
  deleted: "Deleted from the registry",
};

/** Why a score moved, on one line. It can quote a server or an advisory, so escape it for wherever it is shown. */
export function describeMove(move: ScoreMove): string {
  const { cause, signals = [] } = move;
  const named = signals.slice(0, MAX_NAMED).map((id) => SIGNALS[id].title);
  const rest = signals.length > MAX_NAMED ? ` and ${signals.length - MAX_NAMED} more` : "";
  return eventsOf(move) ?? CAUSE_LABELS[cause] + (named.length > 0 ? `: ${named.join(", ")}${rest}` : "");
}

/** What happened, where that says more than the list of the signals that changed. */
export function eventsOf({ raised = [], lifted = [], outage, unchecked, checked }: ScoreMove): string | undefined {
  const events = [
    ...raised.map(describeAlert),
    ...lifted.map((alert) => `Lifted: ${describeAlert(alert)}`),
    outage && `Unreachable: ${OUTAGE_LABELS[outage]}`,
    checked && `${counted(checked, "more signal")} could be checked`,
    unchecked &&
      `${counted(unchecked.signals, "signal")} could no longer be checked. ${describeFinding(unchecked.reason)}`,
  ];
  return events.filter(Boolean).join(". ") || undefined;
}

/** No event, but only the calendar. */
export const isRoutine = (move: ScoreMove | undefined) => move?.cause === "time" && !move.unchecked;

/** "Known malware (MAL-1)". */
export function describeAlert({ id, advisories }: NonNullable<ScoreMove["raised"]>[number]): string {
  return visibleLine(ALERTS[id].title + aside(advisories?.join(", ") || undefined));
}
