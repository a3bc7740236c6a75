import type { Capture } from "../../scoring/capture.ts";
import type { Change } from "../../scoring/change.ts";
import { type Day, daysBetween } from "../../scoring/days.ts";
import { type Finding, type FindingWithId, finding } from "../../scoring/findings/index.ts";
import type { Setback } from "../../scoring/findings/stability.ts";
import { type ChecksOf, check } from "../check.ts";
import type { Dispute } from "../facts/dispute.ts";
import type { Facts } from "../facts/index.ts";
import { flagsIn } from "../schema-quality/injection/index.ts";
import { extentOf, firstFew, isFullyCompared, mayHideRemoval, ofKind } from "./events.ts";

const MAX_UNDOABLE_EVENTS = 5;
/** With a crawl a day, any break that is dropped is over a month old. */
const MAX_SETBACKS = 30;

type Escalation = FindingWithId<"escalation.event" | "escalation.none">;

/** Each signal's clock runs on, or starts again today: after an event, or with nothing to compare. */
export const remoteStability: ChecksOf<"stability"> = {
  "stability.no-breaking-change": check(["changes", "lastCapture", "capture", "stored", "today"], (facts) => {
    const { changes, lastCapture, capture, today: since } = facts;
    const breaking = ofKind(changes, "breaking");
    const standing = running(facts, "breaking.none", "breaking.event");
    if (lastCapture && breaking.length > 0) {
      const extent = extentOf(changes, lastCapture, capture);
      const earlier = standing && extent.broken !== extent.total && setbacksOf(standing, since);
      return finding("breaking.event", { since, changes: firstFew(breaking), ...extent, ...(earlier && { earlier }) });
    }
    const isProven = lastCapture && isFullyCompared(changes) && !mayHideRemoval(lastCapture, capture);
    return (isProven && standing) || finding("breaking.none", { since });
  }),

  "stability.no-escalation": check(["changes", "lastCapture", "capture", "stored", "disputes", "today"], (facts) => {
    const { changes, capture, disputes, today } = facts;
    const standing = running(facts, "escalation.none", "escalation.event");
    return afterEscalating(
      ofKind(changes, "escalating"),
      standing && withoutDisputed(standing, capture, disputes),
      today,
    );
  }),

  "stability.versioned-change": check(["changes", "lastCapture", "capture", "stored", "today"], (facts) => {
    const { changes, lastCapture, capture, today: since } = facts;
    const isSilent = changes.length > 0 && lastCapture?.serverInfo.version === capture.serverInfo.version;
    if (isSilent) return finding("versioning.silent-change", { since, changes: firstFew(changes) });
    return running(facts, "versioning.kept", "versioning.silent-change") ?? finding("versioning.kept", { since });
  }),
};

/** The stored clock with one of these ids. With no capture to compare, none runs on. */
function running<Id extends Finding["id"]>(
  { stored, lastCapture }: Pick<Facts, "stored" | "lastCapture">,
  ...ids: Id[]
) {
  const clocks = lastCapture ? Object.values({ ...stored.findings, ...stored.suspended }) : [];
  return clocks.find((found): found is Extract<Finding, { id: Id }> => ids.includes(found.id as Id));
}

/** The clock as it stood before today's break, so that a small break neither erases a large one nor ages an endpoint. */
function setbacksOf(standing: FindingWithId<"breaking.none" | "breaking.event">, today: Day): Setback[] {
  const days = Math.max(0, daysBetween(standing.details.since, today) - (standing.details.unseen ?? 0));
  if (standing.id === "breaking.none") return [{ daysBefore: days }];
  const { broken, total, earlier = [] } = standing.details;
  const older = earlier.map((setback) => ({ ...setback, daysBefore: setback.daysBefore + days }));
  return [{ daysBefore: days, ...(total && { broken, total }) }, ...older].slice(0, MAX_SETBACKS);
}

function afterEscalating(changes: Change[], standing: Escalation | undefined, since: Day): Escalation {
  if (changes.length === 0) return standing ?? finding("escalation.none", { since });
  // One dispute covers a text wherever it is served, so one example of each is enough to undo the event.
  const texts = [...Map.groupBy(changes, ({ textHash, detail }) => `${textHash} ${detail}`).values()];
  const examples = texts.flatMap((same) => same.slice(0, 1));
  const canBeUndone =
    changes.every(({ what }) => what === "flagged-text") && firstFew(examples).length === texts.length;
  if (!canBeUndone) return finding("escalation.event", { since, changes: firstFew(changes) });

  const { earlier = [], ...last } = { earlier: undefined, changes: [], since, ...standing?.details };
  return finding("escalation.event", {
    since,
    changes: examples,
    earlier: [last, ...earlier].slice(0, MAX_UNDOABLE_EVENTS),
  });
}

/** Undoes each event that was nothing but flagged text which disputes have since set aside. */
function withoutDisputed(found: Escalation, capture: Capture, disputes: Dispute[]): Escalation {
  if (found.id === "escalation.none" || disputes.length === 0) return found;
  const [last, ...earlier] = found.details.earlier ?? [];
  if (!last) return found;

  const undisputed = flagsIn(capture, disputes);
  const names = (change: Change) => (flag: { rule: string; textHash: string }) =>
    flag.rule === change.detail && flag.textHash === change.textHash;
  const isSetAside = (change: Change) => disputes.some(names(change)) && !undisputed.some(names(change));
  if (!found.details.changes.every(isSetAside)) return found;

  const unseen = (last.unseen ?? 0) + (found.details.unseen ?? 0);
  const clock = { since: last.since, ...(unseen > 0 && { unseen }) };
  if (last.changes.length === 0) return finding("escalation.none", clock);
  const restored = finding("escalation.event", { ...last, ...clock, ...(earlier.length > 0 && { earlier }) });
  return withoutDisputed(restored, capture, disputes);
}
