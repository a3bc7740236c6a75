import { describeNotScored, describeViolation, ruleTitle } from "../../audit/wording.ts";
import { describeFinding } from "../../scoring/findings/index.ts";
import { isCapping } from "../../scoring/score-signal.ts";
import { alertLine, needsOnlyTime, signalsIn } from "../../scoring/summary.ts";
import { ALERTS, STATUS_LABELS } from "../../scoring/wording.ts";
import { guideLink } from "../output/guide.ts";
import { type SarifResult, sarif } from "../output/sarif.ts";
import { type CheckView, evidenceOf } from "./view.ts";

const isWarning = (alert: string) => alert.startsWith("warning.");

/** Code scanning needs every result to point at a file, so all point at `file`. */
export function checkSarif(views: CheckView[], file: string): string {
  const [best] = views.map(({ notScored, report: { id, score, verified, attainable, partial, rubric } }) =>
    notScored ? { id } : { id, score, verified, attainable, partial, rubric },
  );
  return sarif(
    views.flatMap((view) => resultsOf(view, file)),
    { ...best },
  );
}

function resultsOf({ report, notScored, unmet = [], site, rubric }: CheckView, file: string): SarifResult[] {
  const { id } = report;
  const result = (
    rule: Parameters<typeof ruleTitle>[0],
    level: SarifResult["level"],
    message: string,
    guide?: string,
  ) => ({
    rule: { id: rule, title: ruleTitle(rule), helpUri: guide && guideLink(guide, site) },
    level,
    message,
    subject: id,
    file,
  });
  const alertResult = (alert: keyof typeof ALERTS) =>
    result(alert, isWarning(alert) ? "warning" : "error", `${alertLine(alert, [report])}.`, ALERTS[alert].guide);
  if (notScored) {
    const why = result("not-scored", "error", describeNotScored(notScored));
    return [why, ...report.warnings.map(alertResult)];
  }

  const gated = new Set<string>(unmet.map(({ rule }) => rule));
  const signals = signalsIn(report).filter(
    (signal) => signal.status !== "pass" && (gated.has(signal.id) || !needsOnlyTime(signal)),
  );
  const shortfalls = signals.map((signal) => {
    const isError = gated.delete(signal.id) || isCapping(signal.finding, rubric);
    const message = [`${STATUS_LABELS[signal.status]}.`, describeFinding(signal.finding), ...evidenceOf(signal)].join(
      " ",
    );
    return result(signal.id, isError ? "error" : signal.status === "fail" ? "warning" : "note", message, signal.guide);
  });
  const warnings = report.warnings.filter(isWarning).map(alertResult);
  const gates = unmet
    .filter(({ rule }) => gated.has(rule))
    .map((violation) => result(violation.rule, "error", describeViolation(violation)));
  return [...gates, ...warnings, ...shortfalls];
}
