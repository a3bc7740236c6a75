import type { Capture } from "../../scoring/capture.ts";
import type { Day } from "../../scoring/days.ts";
import { type Finding, finding, isTransient, type Unverified } from "../../scoring/findings/index.ts";
import { announcesBreak, isSameVersion, isVersionNumber } from "../../scoring/release-numbers.ts";
import { type ChecksOf, check } from "../check.ts";
import type { Baseline } from "../facts/capture-result.ts";
import { labelOf } from "../facts/served.ts";
import { extentOf, firstFew, isFullyCompared, mayHideRemoval, ofKind, unreadTools } from "./events.ts";

/** Compares a package's release with its baseline. The rubric scales each pass by the package's age, from `since`. */
export const releaseStability: ChecksOf<"stability"> = {
  "stability.no-breaking-change": check(["changes", "baseline", "capture"], ({ changes, baseline, capture }) => {
    const { version, firstPublished: since, earlier } = baseline;
    if (!earlier) return finding("breaking.compatible-release", { since });
    const compared = { since, comparedWith: earlier.version };
    const broken = ofKind(changes, "breaking");
    if (broken.length > 0 && "served" in earlier.capture) {
      const event = { ...compared, changes: firstFew(broken) };
      return announcesBreak(earlier.version, version)
        ? finding("breaking.announced", event)
        : finding("breaking.unannounced", { ...event, ...extentOf(changes, earlier.capture.served, capture) });
    }
    const unread = unreadSide(earlier, capture);
    if (unread) return unread;
    if ("served" in earlier.capture && mayHideRemoval(earlier.capture.served, capture)) {
      return finding("unverified.incomplete-list", { list: "tools" });
    }
    if (!isFullyCompared(changes)) return finding("unverified.over-limit", { limit: "schema size" });
    return finding("breaking.compatible-release", compared);
  }),

  "stability.no-escalation": check(["changes", "baseline", "capture"], ({ changes, baseline, capture }) => {
    const { firstPublished: since, earlier } = baseline;
    if (!earlier) return finding("escalation.none-in-release", { since });
    const compared = { since, comparedWith: earlier.version };
    const escalated = ofKind(changes, "escalating");
    if (escalated.length > 0) return finding("escalation.in-release", { ...compared, changes: firstFew(escalated) });
    return unreadSide(earlier, capture) ?? finding("escalation.none-in-release", compared);
  }),

  "stability.versioned-change": check(["baseline", "capture"], ({ baseline, capture }) =>
    judgeReportedVersion(baseline.version, capture, baseline.firstPublished),
  ),
};

/** Part of a list can prove an event, but only all of both proves a pass. */
function unreadSide(earlier: NonNullable<Baseline["earlier"]>, capture: Capture): Unverified | undefined {
  const notCaptured = finding("unverified.earlier-release", { version: earlier.version });
  if ("reason" in earlier.capture) return isTransient(earlier.capture.reason) ? earlier.capture.reason : notCaptured;
  return unreadTools(capture) ?? (unreadTools(earlier.capture.served) && notCaptured);
}

function judgeReportedVersion(expected: string, { serverInfo }: Capture, since: Day): Finding {
  const reported = serverInfo.version?.trim();
  if (reported && isSameVersion(reported, expected)) return finding("versioning.matches-package", { since });
  if (!isVersionNumber(expected)) return finding("unverified.no-version-number");
  return finding("versioning.differs-from-package", { ...(reported && { reported: labelOf(reported) }), expected });
}
