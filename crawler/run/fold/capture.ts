import { judgeCapture } from "../../../checks/capture.ts";
import type { CaptureResult, Observation } from "../../../checks/observation.ts";
import { isSameCapture, releaseStability, remoteStability } from "../../../checks/stability/index.ts";
import { type Capture, MAX_CAPTURE_LENGTH, storedLength } from "../../../scoring/capture.ts";
import type { Change } from "../../../scoring/change.ts";
import type { Day } from "../../../scoring/days.ts";
import type { ChangeRecord, Evidence } from "../../../scoring/evidence.ts";
import {
  type Finding,
  type Findings,
  finding,
  isUnverified,
  sameFinding,
  signalsOf,
} from "../../../scoring/findings/index.ts";
import type { Dispute } from "../../store/disputes.ts";
import { isTransient } from "./findings.ts";

export const CAPTURE_SIGNALS = signalsOf("schema-quality", "tool-coverage", "stability", "capabilities");
// Older and further changes are still in git's history of the capture.
const MAX_RECORDS = 10;
const MAX_CHANGES_PER_RECORD = 25;

export interface CaptureInputs {
  /** Read only when it is needed. */
  storedCapture(): Capture | undefined;
  disputes: Dispute[];
  today: Day;
}

export interface JudgedCapture extends Pick<Evidence, "tools" | "captureIsOlder" | "changes"> {
  findings: Findings;
  /** Set when the stored capture must be replaced. */
  capture?: Capture;
}

/** The four shared categories, from a fresh capture or the reason why there is none. */
export function judgeFreshCapture(
  evidence: Evidence,
  observed: CaptureResult,
  baseline: Observation["baseline"],
  { storedCapture, disputes, today }: CaptureInputs,
): JudgedCapture {
  const isTooLong = "served" in observed && storedLength(observed.served) > MAX_CAPTURE_LENGTH;
  const result = isTooLong ? { reason: finding("unverified.over-limit", { limit: "size of a capture" }) } : observed;
  if ("reason" in result) {
    const tools = isTransient(result.reason) ? evidence.tools : undefined;
    const { captureIsOlder, changes } = evidence;
    return { findings: sameFinding(CAPTURE_SIGNALS, result.reason), tools, captureIsOlder, changes };
  }

  const before = storedCapture();
  // A list that was cut short says nothing of the items after the cut, so it never replaces a whole one.
  const isCutShort = (capture: Capture) => capture.lists.tools === "failed" || capture.lists.tools === "over-limit";
  const keepsWhole = before && !isCutShort(before) && isCutShort(result.served);
  const served = before && isSameCapture(before, result.served) ? before : result.served;
  const judged = judgeCapture(served, disputes);

  const stability =
    evidence.kind === "remote"
      ? compareWithLastCapture(evidence, before, served, today, disputes)
      : compareWithEarlierRelease(evidence, served, baseline, disputes);
  return {
    findings: { ...judged.findings, ...stability.findings },
    tools: keepsWhole && evidence.tools ? evidence.tools : judged.tools,
    captureIsOlder: keepsWhole || undefined,
    changes: withRecord(evidence, today, stability),
    capture: served === before || keepsWhole ? undefined : served,
  };
}

interface Comparison {
  findings: Findings;
  changes: Change[];
  from?: string;
  to?: string;
}

function compareWithLastCapture(
  evidence: Evidence,
  before: Capture | undefined,
  after: Capture,
  today: Day,
  disputes: Dispute[],
): Comparison {
  const compared = remoteStability({
    previous: { ...evidence.findings, ...evidence.suspended },
    before,
    after,
    today,
    disputes,
  });
  return { ...compared, from: before?.serverInfo.version?.slice(0, 100), to: after.serverInfo.version?.slice(0, 100) };
}

function compareWithEarlierRelease(
  { release }: Evidence,
  capture: Capture,
  baseline: Observation["baseline"],
  disputes: Dispute[],
): Comparison {
  if (!release || !baseline || "reason" in baseline) {
    const reason = baseline && "reason" in baseline ? baseline.reason : finding("unverified.not-captured");
    return { findings: sameFinding(signalsOf("stability"), reason), changes: [] };
  }
  const compared = releaseStability({ version: release.version, capture, baseline, disputes });
  return { ...compared, from: baseline.earlier?.version, to: release.version };
}

function withRecord(
  { kind, changes: records }: Evidence,
  date: Day,
  { changes, from, to }: Comparison,
): ChangeRecord[] | undefined {
  // A package's release is compared again each month, and that is not news.
  const isKnown = kind !== "remote" && records?.some((record) => record.to === to);
  if (changes.length === 0 || isKnown) return records;
  const record = { date, from, to, total: changes.length, changes: changes.slice(0, MAX_CHANGES_PER_RECORD) };
  return [...(records ?? []), record].slice(-MAX_RECORDS);
}

/** The clocks that `findings` has had to give up. A day without a capture is no event, so it must not restart them. */
export function suspendedClocks(before: Evidence, findings: Findings): Evidence["suspended"] {
  const isRunning = (found: Finding | undefined) => found !== undefined && !isUnverified(found);
  const clocks = signalsOf("stability")
    .filter((signal) => before.kind === "remote" && !isRunning(findings[signal]))
    .map((signal) => [signal, before.suspended?.[signal] ?? before.findings[signal]] as const)
    .filter(([, clock]) => isRunning(clock));
  return clocks.length > 0 ? Object.fromEntries(clocks) : undefined;
}

/** Runs the checks again on the stored capture: for a changed check, or a dispute that came or went. */
export function rejudge(evidence: Evidence, { storedCapture, disputes }: Omit<CaptureInputs, "today">): Evidence {
  const capture = evidence.tools && !evidence.captureIsOlder && storedCapture();
  if (!capture) return evidence;
  const { findings, tools } = judgeCapture(capture, disputes);
  return { ...evidence, findings: { ...evidence.findings, ...findings }, tools };
}

export function isDisputed({ findings }: Evidence, disputes: Dispute[]): boolean {
  return disputes.length > 0 || "setAside" in (findings["schema.no-injection"]?.details ?? {});
}
