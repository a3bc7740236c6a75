import { CLOCK_SIGNALS, withoutUnseenDays } from "../../../checks/clocks.ts";
import type { Day } from "../../../scoring/days.ts";
import type { Evidence, Hold } from "../../../scoring/evidence.ts";
import {
  type Finding,
  type Findings,
  isUnverified,
  type SignalId,
  signalsOf,
} from "../../../scoring/findings/index.ts";
import type { Rubric } from "../../../scoring/rubric.ts";

interface Before {
  evidence: Evidence;
  answered: Day;
  holds?: Hold[];
}

const isRunning = (found: Finding | undefined) => found !== undefined && !isUnverified(found);
const holdOn = (signal: SignalId, { holds }: Before) => holds?.find(({ signals }) => signals.includes(signal));

function lastSeen(signal: SignalId, before: Before): Day | undefined {
  const { suspended, suspendedOn } = before.evidence;
  return suspended?.[signal] ? suspendedOn : (holdOn(signal, before)?.confirmed ?? before.answered);
}

/** A visit's findings, with an endpoint's clocks stopped for as long as it went unseen. */
export function withClocksStopped(fresh: Findings, before: Before, today: Day, rubric: Rubric): Findings {
  if (before.evidence.kind !== "remote") return fresh;
  const stopped = CLOCK_SIGNALS.flatMap((signal) => {
    const clock = fresh[signal];
    const gap = { lastSeen: lastSeen(signal, before), today, wasTried: !!holdOn(signal, before) };
    return clock ? [[signal, withoutUnseenDays(signal, clock, gap, rubric)]] : [];
  });
  return { ...fresh, ...Object.fromEntries(stopped) };
}

/** The clocks that `findings` has had to give up. A day without a capture is no event, so it must not restart them. */
export function suspendedClocks(before: Before, findings: Findings): Pick<Evidence, "suspended" | "suspendedOn"> {
  const { kind, suspended, findings: stored } = before.evidence;
  const clocks = signalsOf("stability")
    .filter((signal) => kind === "remote" && !isRunning(findings[signal]))
    .map((signal) => [signal, suspended?.[signal] ?? stored[signal]] as const)
    .filter(([, clock]) => isRunning(clock));
  const [first] = clocks;
  return { suspended: first && Object.fromEntries(clocks), suspendedOn: first && lastSeen(first[0], before) };
}
