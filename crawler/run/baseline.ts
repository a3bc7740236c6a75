import { compareWithEarlierRelease } from "../../checks/history.ts";
import type { Capture } from "../../scoring/capture.ts";
import type { Day } from "../../scoring/days.ts";
import type { Evidence } from "../../scoring/evidence.ts";
import { type SignalId, signalsOf } from "../../scoring/findings/index.ts";
import type { ComponentReport } from "../../scoring/report.ts";
import type { Rubric } from "../../scoring/rubric.ts";
import { score } from "../../scoring/score.ts";
import { signalsIn } from "../../scoring/summary.ts";

/** What a server served, with its package's version if it has one. */
export interface Served {
  capture: Capture;
  version?: string;
}

/** A check's report, with stability scored from `baseline` and not from any history. */
export function againstBaseline(
  { report, evidence, capture }: { report: ComponentReport; evidence: Evidence; capture: Capture },
  baseline: Served,
  rubric: Rubric,
  today: Day,
): ComponentReport {
  const version = versionOf({ capture, version: report.release?.version });
  const earlier = { version: versionOf(baseline) ?? "the baseline", capture: { served: baseline.capture } };
  const { findings, changes } = compareWithEarlierRelease({
    capture,
    baseline: { version: version ?? "", firstPublished: today, earlier },
    disputes: [],
  });
  // Only a package has a second version to hold the server's own against.
  if (!report.release) delete findings["stability.versioned-change"];

  const shown = [...signalsIn(report).map(({ id }) => id), ...(Object.keys(findings) as SignalId[])];
  const compared: Evidence = {
    ...evidence,
    findings: { ...evidence.findings, ...findings },
    changes: [{ date: today, from: versionOf(baseline), to: version, total: changes.length, changes }],
  };
  const scored = score(compared, withoutClocks(rubric), { date: today }, report.partial ? shown : undefined);
  return { ...scored, id: report.id };
}

const versionOf = ({ capture, version }: Served) => version ?? (capture.serverInfo.version?.slice(0, 100) || undefined);

/** A pass normally grows with the days of history. One comparison has none, and must still be able to pass a gate. */
function withoutClocks(rubric: Rubric): Rubric {
  const copy = structuredClone(rubric);
  for (const signal of signalsOf("stability")) {
    for (const rule of Object.values(copy.categories.stability?.signals[signal]?.values ?? {})) {
      if (typeof rule === "object" && rule.of === "days") Object.assign(rule, { of: "daysInclusive", fullAt: 1 });
    }
  }
  return copy;
}
