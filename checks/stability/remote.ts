import type { Dispute } from "../../crawler/store/disputes.ts";
import type { Capture } from "../../scoring/capture.ts";
import type { Change } from "../../scoring/change.ts";
import type { Day } from "../../scoring/days.ts";
import {
  type Finding,
  type Findings,
  type FindingWithId,
  finding,
  sameFinding,
  signalsOf,
} from "../../scoring/findings/index.ts";
import { flagsIn } from "../schema-quality/injection/index.ts";
import { diffCaptures } from "./diff.ts";
import { firstFew, isFullyCompared, mayHideRemoval, ofKind, unreadTools } from "./events.ts";

const MAX_UNDOABLE_EVENTS = 5;

type Escalation = FindingWithId<"escalation.event" | "escalation.none">;

interface RemoteInput {
  previous: Findings;
  before: Capture | undefined;
  after: Capture;
  today: Day;
  disputes: Dispute[];
}

/** Each signal's clock runs on from `previous`, or starts again today: after an event, or with nothing to compare. */
export function remoteStability(input: RemoteInput): { findings: Findings; changes: Change[] } {
  const { before, after, today: since, disputes } = input;
  const unread = unreadTools(after);
  if (unread) return { findings: sameFinding(signalsOf("stability"), unread), changes: [] };

  const changes = before ? diffCaptures(before, after, disputes) : [];
  const previous = before ? input.previous : {};
  const running = <Id extends Finding["id"]>(...ids: Id[]) =>
    Object.values(previous).find((found): found is Extract<Finding, { id: Id }> => ids.includes(found.id as Id));

  const breaking = ofKind(changes, "breaking");
  const isProven = before && isFullyCompared(changes) && !mayHideRemoval(before, after);
  const unbroken = isProven ? running("breaking.none", "breaking.event") : undefined;
  const isSilent = changes.length > 0 && before?.serverInfo.version === after.serverInfo.version;
  const standing = running("escalation.none", "escalation.event");
  const escalation = standing && withoutDisputed(standing, after, disputes);

  const findings: Findings = {
    "stability.no-breaking-change":
      breaking.length > 0
        ? finding("breaking.event", { since, changes: firstFew(breaking) })
        : (unbroken ?? finding("breaking.none", { since })),
    "stability.no-escalation": afterEscalating(ofKind(changes, "escalating"), escalation, since),
    "stability.versioned-change": isSilent
      ? finding("versioning.silent-change", { since, changes: firstFew(changes) })
      : (running("versioning.kept", "versioning.silent-change") ?? finding("versioning.kept", { since })),
  };
  return { findings, changes };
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

  if (last.changes.length === 0) return finding("escalation.none", { since: last.since });
  const restored = finding("escalation.event", earlier.length > 0 ? { ...last, earlier } : last);
  return withoutDisputed(restored, capture, disputes);
}
