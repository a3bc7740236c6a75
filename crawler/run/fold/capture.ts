import { judgeCapture } from "../../../checks/capture.ts";
import type { CaptureResult } from "../../../checks/facts/capture-result.ts";
import type { Dispute } from "../../../checks/facts/dispute.ts";
import type { Facts } from "../../../checks/facts/index.ts";
import type { Lacking } from "../../../checks/facts/lookup.ts";
import { type Comparison, compareWithEarlierRelease, compareWithLastCapture } from "../../../checks/history.ts";
import type { Observation } from "../../../checks/observation.ts";
import { withPowers } from "../../../checks/powers/index.ts";
import { isSameCapture } from "../../../checks/stability/diff.ts";
import { withWording } from "../../../checks/stability/rewording.ts";
import { isWhollyDisputed, withoutFalseAcquittal } from "../../../checks/warnings.ts";
import { type Capture, isCutShort, MAX_CAPTURE_LENGTH, storedLength } from "../../../scoring/capture.ts";
import type { Day } from "../../../scoring/days.ts";
import type { ChangeRecord, Evidence } from "../../../scoring/evidence.ts";
import {
  because,
  CAPTURE_SIGNALS,
  type Findings,
  isTransient,
  isUnverified,
  sameFinding,
} from "../../../scoring/findings/index.ts";

// Older and further changes are still in git's history of the capture.
const MAX_RECORDS = 10;
const MAX_CHANGES_PER_RECORD = 25;

export interface CaptureInputs {
  /** Read only when it is needed. */
  storedCapture(): Capture | undefined;
  disputes: Dispute[];
  today: Day;
  /** The stored findings are those of the stored capture, so the same capture need not be judged again. */
  isJudged?: boolean;
}

export interface JudgedCapture extends Pick<Evidence, "tools" | "notes" | "captureIsOlder" | "changes"> {
  findings: Findings;
  /** Set when the stored capture must be replaced. */
  capture?: Capture;
}

/** The four shared categories, from a fresh capture or the reason why there is none. */
export function judgeFreshCapture(
  evidence: Evidence,
  observed: CaptureResult,
  baseline: Observation["baseline"],
  { storedCapture, disputes, today, isJudged }: CaptureInputs,
): JudgedCapture {
  const isTooLong = "served" in observed && storedLength(observed.served) > MAX_CAPTURE_LENGTH;
  const result = isTooLong ? { reason: because("unverified.over-limit", { limit: "size of a capture" }) } : observed;
  if ("reason" in result) {
    const tools = isTransient(result.reason) ? evidence.tools : undefined;
    const { captureIsOlder, changes } = evidence;
    return { findings: sameFinding(CAPTURE_SIGNALS, result.reason), tools, captureIsOlder, changes };
  }

  const before = storedCapture();
  // A list that was cut short says nothing of the items after the cut, so it never replaces a whole one.
  const keepsWhole = before && !isCutShort(before.lists.tools) && isCutShort(result.served.lists.tools);
  const served = before && isSameCapture(before, result.served) ? before : result.served;
  const judged =
    isJudged && served === before ? { findings: {}, tools: evidence.tools, notes: {} } : judgeCapture(served, disputes);

  const stability =
    evidence.kind === "remote"
      ? compareWithLastCapture({ capture: served, lastCapture: before ?? null, stored: evidence, disputes, today })
      : compareWithEarlierRelease({ capture: served, baseline: baselineOf(evidence, baseline), disputes });
  return {
    findings: { ...withoutFalseAcquittal(judged.findings, evidence.findings, served), ...stability.findings },
    tools: keepsWhole && evidence.tools ? evidence.tools : judged.tools,
    notes: keepsWhole ? undefined : judged.notes,
    captureIsOlder: keepsWhole || undefined,
    changes: withRecord(evidence, today, stability, served),
    capture: served === before || keepsWhole ? undefined : served,
  };
}

function baselineOf({ release }: Evidence, baseline: Observation["baseline"]): Facts["baseline"] | Lacking {
  if (baseline && "reason" in baseline) return { lacking: baseline.reason };
  return release && baseline
    ? { ...baseline, version: release.version }
    : { lacking: because("unverified.not-captured") };
}

function withRecord(
  { kind, changes: records }: Evidence,
  date: Day,
  { changes, earlier, from, to }: Comparison,
  served: Capture,
): ChangeRecord[] | undefined {
  // A package's release is compared again each month, and that is not news.
  const isKnown = kind !== "remote" && records?.some((record) => record.to === to);
  if (!earlier || changes.length === 0 || isKnown) return records;
  const kept = changes.slice(0, MAX_CHANGES_PER_RECORD).map((change) => withWording(change, earlier, served));
  const record = { date, from, to, total: changes.length, changes: kept };
  return [...(records ?? []), record].slice(-MAX_RECORDS);
}

/** Runs the checks again on the stored capture: for a changed check, or a dispute that came or went. */
export function rejudge(stored: Evidence, { storedCapture, disputes }: Omit<CaptureInputs, "today">): Evidence {
  const isSetAside = isWhollyDisputed(stored.findings["schema.no-injection"], disputes);
  const unflagged = { ...stored.findings, "schema.no-injection": because("unverified.not-checked") };
  const evidence = isSetAside ? { ...stored, findings: unflagged } : stored;
  const capture = evidence.tools && storedCapture();
  if (!evidence.tools || !capture) return evidence;
  if (evidence.captureIsOlder) return { ...evidence, tools: withPowers(evidence.tools, capture) };
  const { findings, tools, notes } = judgeCapture(capture, disputes);
  return {
    ...evidence,
    findings: { ...evidence.findings, ...withStandingFlags(findings, evidence.findings, capture) },
    tools,
    notes: { ...evidence.notes, ...notes },
  };
}

/** Flagged text from an earlier capture outlives a stored one that was not read whole. */
function withStandingFlags(judged: Findings, stored: Findings, capture: Capture): Findings {
  const findings = withoutFalseAcquittal(judged, stored, capture);
  const [before, now] = [stored["schema.no-injection"], findings["schema.no-injection"]];
  const stands = before?.id === "injection.flagged" && now && isUnverified(now);
  return stands ? { ...findings, "schema.no-injection": before } : findings;
}

export function isDisputed({ findings }: Evidence, disputes: Dispute[]): boolean {
  return disputes.length > 0 || "setAside" in (findings["schema.no-injection"]?.details ?? {});
}
