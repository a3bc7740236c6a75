import type { Dispute } from "../../crawler/store/disputes.ts";
import type { Capture } from "../../scoring/capture.ts";
import type { Change } from "../../scoring/change.ts";
import type { Day } from "../../scoring/days.ts";
import { type Finding, type Findings, finding, OBSTACLES } from "../../scoring/findings/index.ts";
import { announcesBreak, isSameVersion, isVersionNumber } from "../../scoring/release-numbers.ts";
import { labelOf } from "../facts/served.ts";
import type { Baseline } from "../observation.ts";
import { diffCaptures } from "./diff.ts";
import { firstFew, isFullyCompared, mayHideRemoval, ofKind, unreadTools } from "./events.ts";

interface ReleaseInput {
  version: string;
  capture: Capture;
  baseline: Baseline;
  disputes: Dispute[];
}

/** Compares a package's release with its baseline. The rubric scales each pass by the package's age, from `since`. */
export function releaseStability(input: ReleaseInput): { findings: Findings; changes: Change[] } {
  const { breaking, escalation, changes } = compareWithEarlier(input);
  const findings: Findings = {
    "stability.no-breaking-change": breaking,
    "stability.no-escalation": escalation,
    "stability.versioned-change": judgeReportedVersion(input.version, input.capture, input.baseline.firstPublished),
  };
  return { findings, changes };
}

function compareWithEarlier({ version, capture, baseline, disputes }: ReleaseInput) {
  const { firstPublished: since, earlier } = baseline;
  if (!earlier) {
    const breaking = finding("breaking.compatible-release", { since });
    return { breaking, escalation: finding("escalation.none-in-release", { since }), changes: [] };
  }
  const notCaptured = finding("unverified.earlier-release", { version: earlier.version });
  if ("reason" in earlier.capture) {
    const { reason } = earlier.capture;
    const unverified = OBSTACLES[reason.id].transient ? reason : notCaptured;
    return { breaking: unverified, escalation: unverified, changes: [] };
  }

  const changes = diffCaptures(earlier.capture.served, capture, disputes);
  const [broken, escalated] = [ofKind(changes, "breaking"), ofKind(changes, "escalating")];
  const compared = { since, comparedWith: earlier.version };
  // Part of a list can prove an event, but only all of it proves a pass.
  const unread = unreadTools(capture) ?? (unreadTools(earlier.capture.served) && notCaptured);
  const tooComplex = isFullyCompared(changes) ? undefined : finding("unverified.over-limit", { limit: "schema size" });
  const hidden =
    mayHideRemoval(earlier.capture.served, capture) && finding("unverified.incomplete-list", { list: "tools" });
  const verdict = announcesBreak(earlier.version, version) ? "breaking.announced" : "breaking.unannounced";

  const breaking: Finding =
    broken.length > 0
      ? finding(verdict, { ...compared, changes: firstFew(broken) })
      : unread || hidden || tooComplex || finding("breaking.compatible-release", compared);
  const escalation: Finding =
    escalated.length > 0
      ? finding("escalation.in-release", { ...compared, changes: firstFew(escalated) })
      : (unread ?? finding("escalation.none-in-release", compared));
  return { breaking, escalation, changes };
}

function judgeReportedVersion(expected: string, { serverInfo }: Capture, since: Day): Finding {
  const reported = serverInfo.version?.trim();
  if (reported && isSameVersion(reported, expected)) return finding("versioning.matches-package", { since });
  if (!isVersionNumber(expected)) return finding("unverified.no-version-number");
  return finding("versioning.differs-from-package", { ...(reported && { reported: labelOf(reported) }), expected });
}
