import type { Day } from "../../../scoring/days.ts";
import { isUnverified, type SignalId } from "../../../scoring/findings/index.ts";
import { isTurnOf } from "../shared/rotation.ts";
import type { Target } from "../shared/target.ts";

const ROTATION_DAYS = 30;

/** Whether a slow-moving signal is checked today: in its turn, or while it has no confirmed finding. */
export function isDue(signal: SignalId, { id, previous, unconfirmed }: Target, today: Day): boolean {
  const stored = previous?.findings[signal];
  const held = unconfirmed?.holds?.some(({ signals }) => signals.includes(signal));
  return !stored || isUnverified(stored) || held || isTurnOf(id, today, ROTATION_DAYS);
}
