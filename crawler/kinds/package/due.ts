import type { PackageRelease } from "../../../checks/facts/package.ts";
import { type Day, daysBetween } from "../../../scoring/days.ts";
import { type Evidence, isOtherRelease, type Release } from "../../../scoring/evidence.ts";
import {
  CAPTURE_SIGNALS,
  type Finding,
  isTransient,
  isUnverified,
  type SignalId,
} from "../../../scoring/findings/index.ts";
import { isTurnOf } from "../shared/rotation.ts";
import type { Target } from "../shared/target.ts";

const REFRESH_DAYS = 30;
/** A turn that falls just after a package was first seen would only repeat its first capture. */
const SETTLING_DAYS = 7;
const NOT_TRIED: Finding["id"][] = ["unverified.not-captured", "unverified.opted-out"];

/** Once for each version and its bytes, again each month, and after a failure. */
export function captureIsDue({ id, previous, unconfirmed }: Target, release: Release | undefined, today: Day): boolean {
  if (!previous?.tools || isOtherRelease(previous.release, release)) return true;
  const firstSeen = previous.history[0]?.date;
  const isNew = firstSeen !== undefined && daysBetween(firstSeen, today) < SETTLING_DAYS;
  if (!isNew && isTurnOf(id, today, REFRESH_DAYS)) return true;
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

/** Whether a slow-moving signal is checked today: in its turn, or while it has no confirmed finding. */
export function isDue(signal: SignalId, { id, previous, unconfirmed }: Target, today: Day): boolean {
  const stored = previous?.findings[signal];
  const held = unconfirmed?.holds?.some(({ signals }) => signals.includes(signal));
  return !stored || isUnverified(stored) || held || isTurnOf(id, today, REFRESH_DAYS);
}

/** A signature that tied these bytes to this repository still does, so it waits for its turn. */
export function provenanceIsDue(
  target: Target,
  release: PackageRelease,
  repository: string | undefined,
  today: Day,
): boolean {
  const { release: stored, findings } = target.previous ?? {};
  const build = findings?.["provenance.signed-build"];
  const isSettled = build?.id === "build.verified" && build.details.repository === repository;
  const isSameFile = !!stored && release.integrity !== undefined && !isOtherRelease(stored, release);
  return !isSettled || !isSameFile || isDue("provenance.signed-build", target, today);
}
