import { type Day, daysBetween } from "../../../scoring/days.ts";
import type { Evidence, Release } from "../../../scoring/evidence.ts";
import type { Finding } from "../../../scoring/findings/index.ts";
import { CAPTURE_SIGNALS } from "../../run/fold/capture.ts";
import { isTransient } from "../../run/fold/findings.ts";
import { isOtherRelease } from "../../run/fold/index.ts";
import { isTurnOf } from "../shared/rotation.ts";
import type { Target } from "../shared/target.ts";

const RECAPTURE_DAYS = 30;
/** A turn that falls just after a package was first seen would only repeat its first capture. */
const SETTLING_DAYS = 7;
const NOT_TRIED: Finding["id"][] = ["unverified.not-captured", "unverified.opted-out"];

/** Once for each version and its bytes, again each month, and after a failure. */
export function captureIsDue({ id, previous, unconfirmed }: Target, release: Release | undefined, today: Day): boolean {
  if (!previous?.tools || isOtherRelease(previous.release, release)) return true;
  const firstSeen = previous.history[0]?.date;
  const isNew = firstSeen !== undefined && daysBetween(firstSeen, today) < SETTLING_DAYS;
  if (!isNew && isTurnOf(id, today, RECAPTURE_DAYS)) return true;
  const held = unconfirmed?.holds?.flatMap(({ signals }) => signals) ?? [];
  return CAPTURE_SIGNALS.some((signal) => {
    const found = previous.findings[signal];
    return !found || held.includes(signal) || isTransient(found) || NOT_TRIED.includes(found.id);
  });
}

/** Whether the stored comparison was made with a release other than `earlier`. */
export function baselineHasMoved(previous: Evidence | undefined, earlier: string | undefined): boolean {
  const found = previous?.findings["stability.no-escalation"];
  switch (found?.id) {
    case "escalation.none-in-release":
    case "escalation.in-release":
      return found.details.comparedWith !== earlier;
    case "unverified.earlier-release":
      return found.details.version !== earlier;
    default:
      return false;
  }
}
