import type { Day } from "../../../scoring/days.ts";
import { type Evidence, recordedScore, type ScoreMove } from "../../../scoring/evidence.ts";
import type { ComponentReport } from "../../../scoring/report.ts";
import type { Rubric } from "../../../scoring/rubric.ts";
import { score, type Timing } from "../../../scoring/score.ts";
import { hasLapsed } from "../../../scoring/score-signal.ts";
import { signalsIn } from "../../../scoring/summary.ts";

const MAX_SIGNALS_NAMED = 5;

interface Moment {
  rubric: Rubric;
  today: Day;
  timing: Timing;
  /** The timing under which the last score was recorded. */
  lastTiming?: Timing;
  cause?: ScoreMove["cause"];
}

/** `judged` with its warnings dated, and a line of history if its score has moved. A cause that is not given is worked out. */
export function recordMove(before: Evidence, judged: Evidence, moment: Moment): Evidence {
  const { rubric, timing, today, cause } = moment;
  const report = score(judged, rubric, timing);
  const dated = report.warnings.map((alert) => [alert, before.warnedSince?.[alert] ?? today]);
  const after = { ...judged, warnedSince: dated.length > 0 ? Object.fromEntries(dated) : undefined };
  const isFirst = after.history.length === 0;
  if (report.score === recordedScore(after) && !(isFirst && report.verified > 0)) return after;

  const why = cause || isFirst ? { cause: cause ?? "evidence" } : causeOf(withoutNews(before, moment), report);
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

/** Any move that `unchanged` already shows is due to time. */
function causeOf(unchanged: ComponentReport, report: ComponentReport): Pick<ScoreMove, "cause" | "signals"> {
  const capsChanged = unchanged.critical.join() !== report.critical.join();
  const decays = [unchanged, report].some(({ liveness }) => liveness === "degraded" || liveness === "dead");
  if (!capsChanged && decays && unchanged.outage?.days.length !== report.outage?.days.length)
    return { cause: "liveness" };
  if (unchanged.score === report.score) return { cause: "time" };

  const gains = new Map(signalsIn(unchanged).map((signal) => [signal.id, signal.gain]));
  const signals = signalsIn(report)
    .map(({ id, gain }) => ({ id, points: Math.abs(gain - (gains.get(id) ?? 0)) }))
    .filter(({ points }) => points > 0)
    .sort((a, b) => b.points - a.points)
    .slice(0, MAX_SIGNALS_NAMED);
  return { cause: "evidence", signals: signals.map(({ id }) => id) };
}
