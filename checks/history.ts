import type { Capture } from "../scoring/capture.ts";
import type { Change } from "../scoring/change.ts";
import type { Findings } from "../scoring/findings/index.ts";
import { findingsOf } from "./check.ts";
import type { Facts, Gathered } from "./facts/index.ts";
import { isLacking } from "./facts/lookup.ts";
import { gainedPowers } from "./powers/index.ts";
import { diffCaptures } from "./stability/diff.ts";
import { unreadTools } from "./stability/events.ts";
import { releaseStability } from "./stability/release.ts";
import { remoteStability } from "./stability/remote.ts";

/** The findings of stability, with the changes behind them and the versions between which those happened. */
export interface Comparison {
  findings: Findings;
  changes: Change[];
  /** What they are changes from. */
  earlier?: Capture;
  from?: string;
  to?: string;
}

export function compareWithLastCapture(
  facts: Pick<Facts, "capture" | "lastCapture" | "stored" | "disputes" | "today">,
): Comparison {
  const { capture, lastCapture, disputes } = facts;
  const lacking = unreadTools(capture);
  const changes = lastCapture && !lacking ? diffCaptures(lastCapture, capture, disputes) : [];
  return {
    findings: findingsOf(remoteStability, { ...facts, changes: lacking ? { lacking } : changes }),
    changes: withGains(changes, lastCapture, capture),
    earlier: lastCapture ?? undefined,
    from: lastCapture?.serverInfo.version?.slice(0, 100),
    to: capture.serverInfo.version?.slice(0, 100),
  };
}

export function compareWithEarlierRelease(
  facts: Pick<Facts, "capture" | "disputes"> & Required<Pick<Gathered, "baseline">>,
): Comparison {
  const { capture, baseline, disputes } = facts;
  const { version, earlier } = isLacking(baseline) ? {} : baseline;
  const before = earlier && "served" in earlier.capture ? earlier.capture.served : null;
  const changes = before ? diffCaptures(before, capture, disputes) : [];
  return {
    findings: findingsOf(releaseStability, { ...facts, changes }),
    changes: withGains(changes, before, capture),
    earlier: before ?? undefined,
    from: earlier?.version,
    to: version,
  };
}

/** No check sees a gained power, so it costs nothing. It comes first, so that a record which is cut short keeps it. */
function withGains(changes: Change[], before: Capture | null, after: Capture): Change[] {
  return before && changes.length > 0 ? [...gainedPowers(before, after), ...changes] : changes;
}
