import { type Day, daysBetween } from "../../scoring/days.ts";
import { type Finding, finding, OBSTACLES } from "../../scoring/findings/index.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { type Checks, check } from "../check.ts";
import { storedFor } from "../facts/package.ts";
import type { Source } from "../facts/repository.ts";

/** A stored date is kept while it is this recent, so that daily pushes rewrite nothing. Well inside full marks. */
export const KEEP_DAYS = 90;

export interface Releases {
  /** When the scored version, and any others, were published. */
  published: (Day | undefined)[];
  deprecated?: string;
}

export const maintenance = {
  "provenance.maintained": check(["release", "releaseDays", "source", "stored", "today"], (facts) => {
    const { release, releaseDays, source, today } = facts;
    if (release.isUnpublished && source.status !== "found") return finding("unverified.unpublished");
    const releases = { published: [release.published, ...releaseDays], deprecated: release.deprecated };
    return maintenanceFinding(releases, source, storedFor(facts)["provenance.maintained"], today);
  }),
} satisfies Checks;

/** `stored` is the earlier finding for this same release, if there is one. */
export function maintenanceFinding(
  releases: Releases,
  source: Source,
  stored: Finding | undefined,
  today: Day,
): Finding {
  if (releases.deprecated !== undefined) {
    const message = visibleLine(releases.deprecated, 200);
    return finding("maintenance.deprecated", message ? { message } : {});
  }
  const newest = (days: (Day | undefined)[]) => {
    const day = days.filter(Boolean).sort().at(-1);
    return day && day > today ? today : day;
  };
  const released = newest(releases.published);
  const storedDay = stored?.id === "maintenance.active" ? stored.details.since : undefined;
  const isRecent = storedDay !== undefined && daysBetween(storedDay, today) <= KEEP_DAYS;

  if (source.status === "unknown") {
    // Activity that was seen stays true. An older date may since have been overtaken, so it is only held.
    if (stored && isRecent) return stored;
    const holds = storedDay && OBSTACLES[source.reason.id].transient && !(released && released > storedDay);
    return released && !holds ? finding("maintenance.released", { since: released }) : source.reason;
  }
  const since = newest([released, source.status === "found" ? source.value.pushed : undefined]);
  if (!since) return finding("unverified.no-release-date");
  return finding("maintenance.active", { since: isRecent && storedDay < since ? storedDay : since });
}
