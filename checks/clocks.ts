// An endpoint earns stability and uptime by the day, but only for days on which we were looking.

import { type Day, daysBetween } from "../scoring/days.ts";
import { type Finding, isUnverified, type SignalId, signalsOf } from "../scoring/findings/index.ts";
import type { Rubric } from "../scoring/rubric.ts";

export const CLOCK_SIGNALS: SignalId[] = [...signalsOf("stability"), "transport.uptime"];

interface Gap {
  /** The last day on which this clock was confirmed, if that is known. */
  lastSeen: Day | undefined;
  today: Day;
  /** Whether crawls since then tried and failed, as against there having been none. */
  wasTried: boolean;
}

/** A clock that has been confirmed today, less the days since it last was that prove nothing. */
export function withoutUnseenDays(signal: SignalId, clock: Finding, gap: Gap, { holdDays }: Rubric): Finding {
  if (isUnverified(clock) || !("since" in clock.details)) return clock;
  // Widened, because spreading the union of every finding takes the type checker minutes.
  const { id, details } = clock as { id: string; details: { since: Day; unseen?: number } };
  const { since, unseen = 0 } = details;
  const { lastSeen = since, today, wasTried } = gap;
  const gapDays = daysBetween(lastSeen, today);
  if (clock.id === "breaking.event" && since === today && clock.details.earlier && gapDays > holdDays) {
    // What today's break spared carries its clock on, and that did not run during the gap either.
    const earlier = clock.details.earlier.map((one) => ({ ...one, daysBefore: Math.max(0, one.daysBefore - gapDays) }));
    return { ...clock, details: { ...clock.details, earlier } };
  }
  const days = Math.min(gapDays, daysBetween(since, today));
  // Two close captures vouch for the days between them. They cannot vouch for handshakes that failed.
  const lost = days > holdDays ? days : wasTried && signal === "transport.uptime" ? days - 1 : 0;
  return lost > 0 ? ({ id, details: { ...details, unseen: unseen + lost } } as Finding) : clock;
}
