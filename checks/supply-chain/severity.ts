import cvss from "ae-cvss-calculator";
import type { Advisory } from "../../scoring/findings/supply-chain.ts";
import type { OsvQuery, OsvRecord } from "../facts/osv-record.ts";
import { entriesFor } from "./fix.ts";

type Severity = Advisory["severity"];

// The library throws or prints a warning for text that is not shaped like a vector.
const VECTOR = /^(CVSS:\d\.\d\/)?([A-Za-z]+:[A-Za-z]+(\/|$)){6,}$/;

const LABELS = new Map<string, Severity>([
  ["negligible", "low"],
  ["low", "low"],
  ["medium", "moderate"],
  ["moderate", "moderate"],
  ["high", "high"],
  ["critical", "critical"],
]);

/** The source's own label if it gives one, and otherwise the base score of its newest readable CVSS vector. */
export function severityOf(record: OsvRecord, query: OsvQuery): Severity {
  const entries = entriesFor(record, query);
  const ratings = [...entries.flatMap((entry) => entry.severity), ...record.severity];
  const labels = [
    ...entries.map((entry) => entry.ecosystem_specific?.severity),
    // Debian's verdict that a flaw does not matter as it ships the package. Its other urgencies rank work, not harm.
    ...entries.map((entry) => (entry.ecosystem_specific?.urgency === "unimportant" ? "low" : undefined)),
    record.database_specific?.severity,
    ...ratings.filter(({ type }) => type === "Ubuntu").map(({ score }) => score),
  ];
  const labelled = labels.map((label) => LABELS.get(label?.toLowerCase() ?? "")).find(Boolean);
  if (labelled) return labelled;

  for (const type of ["CVSS_V4", "CVSS_V3", "CVSS_V2"]) {
    const vector = ratings.find((rating) => rating.type === type)?.score;
    const score = vector === undefined ? undefined : baseScore(vector);
    if (score === undefined) continue;
    // FIRST's scale. Version 2 has no critical band.
    if (score >= 9 && type !== "CVSS_V2") return "critical";
    return score >= 7 ? "high" : score >= 4 ? "moderate" : "low";
  }
  return "unrated";
}

function baseScore(text: string): number | undefined {
  const vector = VECTOR.test(text) ? cvss.fromVector(text) : undefined;
  // The library scores a vector with missing metrics as 0, which would read as low.
  if (!vector?.isBaseFullyDefined()) return undefined;
  const scores: { base?: number; baseMetricsOnly?: number } = vector.calculateScores();
  return scores.baseMetricsOnly ?? scores.base;
}
