import type { Day } from "../../../scoring/days.ts";
import { type Evidence, recordedScore, type ScoreMove } from "../../../scoring/evidence.ts";
import { isUnverified } from "../../../scoring/findings/index.ts";
import type { ComponentReport } from "../../../scoring/report.ts";
import type { Rubric } from "../../../scoring/rubric.ts";
import { score, type Timing } from "../../../scoring/score.ts";
import { hasLapsed } from "../../../scoring/score-signal.ts";
import { advisoriesBehind, signalsIn } from "../../../scoring/summary.ts";

const MAX_NAMED = 5;

interface Moment {
  rubric: Rubric;
  today: Day;
  timing: Timing;
  /** The timing under which the last score was recorded. */
  lastTiming?: Timing;
  cause?: ScoreMove["cause"];
}

/** `judged` with its warnings and its access dated, and a line of history if its score has moved. A cause that is not given is worked out. */
export function recordMove(before: Evidence, judged: Evidence, moment: Moment): Evidence {
  const { rubric, timing, today, cause } = moment;
  const report = score(judged, rubric, timing);
  const dated = report.warnings.map((alert) => [alert, before.warnedSince?.[alert] ?? today]);
  const isUnfixed = report.notes.some(({ id }) => id === "note.critical-without-fix");
  const after = {
    ...judged,
    accessSince: judged.access === before.access ? before.accessSince : judged.access === "open" ? undefined : today,
    warnedSince: dated.length > 0 ? Object.fromEntries(dated) : undefined,
    unfixedSince: isUnfixed ? (before.unfixedSince ?? today) : undefined,
  };
  const isFirst = after.history.length === 0;
  if (report.score === recordedScore(after) && !(isFirst && report.verified > 0)) return after;

  const last = score(before, rubric, moment.lastTiming ?? timing);
  const why = {
    raised: alertsOnlyIn(report, last),
    lifted: alertsOnlyIn(last, report),
    ...(cause || isFirst ? { cause: cause ?? "evidence" } : causeOf(last, withoutNews(before, moment), report)),
  };
  return {
    ...after,
    history: [...after.history, { date: today, score: report.score, rubric: rubric.version, ...why }],
  };
}

/** What the old evidence would score today. Findings that had lapsed stay lapsed, since confirming them again is news. */
function withoutNews(before: Evidence, { rubric, timing, lastTiming = timing }: Moment): ComponentReport {
  const lapsed = lastTiming.holds?.filter((hold) => hasLapsed(hold, lastTiming.answered ?? lastTiming.date, rubric));
  return score(before, rubric, { ...timing, holds: [...(lapsed ?? []), ...(timing.holds ?? [])] });
}

function alertsOnlyIn(report: ComponentReport, other: ComponentReport): ScoreMove["raised"] {
  const alerts = report.warnings.filter((id) => !other.warnings.includes(id));
  const named = alerts.map((id) => {
    const advisories = advisoriesBehind(id, report).slice(0, MAX_NAMED);
    return { id, advisories: advisories.length > 0 ? advisories : undefined };
  });
  return named.length > 0 ? named : undefined;
}

type Why = Omit<ScoreMove, "date" | "score" | "rubric">;

/** Any move from `last` that `unchanged` already shows is due to time. */
function causeOf(last: ComponentReport, unchanged: ComponentReport, report: ComponentReport): Why {
  const capsChanged = unchanged.critical.join() !== report.critical.join();
  const decays = [unchanged, report].some(({ liveness }) => liveness === "degraded" || liveness === "dead");
  if (!capsChanged && decays && unchanged.outage?.days.length !== report.outage?.days.length)
    return { cause: "liveness", outage: report.outage?.cause };

  const lost = shifts(last, report).filter(({ wasChecked, isChecked }) => wasChecked && !isChecked);
  const reason = lost[0]?.finding;
  const unchecked = reason && isUnverified(reason) ? { signals: lost.length, reason } : undefined;
  if (unchanged.score === report.score) return { cause: "time", unchecked };

  const checked = shifts(unchanged, report).filter(({ isChecked }) => isChecked);
  const opened = checked.filter(({ wasChecked }) => !wasChecked);
  const pointsOf = (some: typeof checked) => some.reduce((sum, { points }) => sum + points, 0);
  const moved = checked.filter(({ points }) => points > 0).slice(0, MAX_NAMED);
  return {
    cause: "evidence",
    unchecked,
    checked: opened.length > MAX_NAMED && pointsOf(opened) > pointsOf(checked) / 2 ? opened.length : undefined,
    signals: moved.length > 0 ? moved.map(({ id }) => id) : undefined,
  };
}

/** Each signal of `to`, with how far it is from what it was in `from`, furthest first. */
function shifts(from: ComponentReport, to: ComponentReport) {
  const earlier = new Map(signalsIn(from).map((signal) => [signal.id, signal]));
  return signalsIn(to)
    .map(({ id, gain, status, finding }) => ({
      id,
      finding,
      points: Math.abs(gain - (earlier.get(id)?.gain ?? 0)),
      wasChecked: earlier.get(id)?.status !== "unverified",
      isChecked: status !== "unverified",
    }))
    .sort((a, b) => b.points - a.points);
}
