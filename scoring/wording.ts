import type { AlertId } from "./alerts.ts";
import type { Access, Outage } from "./evidence.ts";
import type { CategoryId } from "./findings/index.ts";
import type { Band, Liveness, SignalReport } from "./report.ts";

export const CATEGORY_TITLES: Record<CategoryId, string> = {
  "schema-quality": "Schema quality and AI usability",
  "tool-coverage": "Tool coverage",
  stability: "Stability",
  capabilities: "Capabilities",
  "supply-chain": "Supply chain",
  provenance: "Provenance",
  "endpoint-security": "Endpoint security",
  transport: "Transport",
};

export const ALERTS: Record<AlertId, { title: string; guide: string }> = {
  "critical.malware": { title: "Known malware", guide: "/guides/critical.malware/" },
  "critical.vulnerability": { title: "Critical vulnerability", guide: "/guides/critical.vulnerability/" },
  "critical.tls": { title: "Invalid certificate", guide: "/guides/critical.tls/" },
  "critical.plaintext": { title: "Unencrypted endpoint", guide: "/guides/critical.plaintext/" },
  "warning.flagged-text": { title: "Suspicious tool text", guide: "/guides/schema.no-injection/#injection.flagged" },
  "warning.malware-suspected": { title: "Malware suspected", guide: "/guides/supply.malware/#malware.suspected" },
  "warning.look-alike": { title: "Look-alike", guide: "/guides/notes/#note.look-alike" },
  "warning.latest-critical": { title: "Latest version is critical", guide: "/guides/notes/#note.latest-critical" },
  "warning.does-not-start": { title: "Does not start as listed", guide: "/guides/notes/#note.does-not-start" },
  "warning.deprecated": { title: "Deprecated package", guide: "/guides/provenance.maintained/#maintenance.deprecated" },
};

export const UNFIXED_TITLE = "Critical vulnerability with no fix";

export const STATUS_LABELS: Record<SignalReport["status"], string> = {
  pass: "Passed",
  partial: "Partly met",
  fail: "Failed",
  unverified: "Could not check",
};

export const ACCESS_LABELS: Record<Access, string> = {
  open: "Public tool list",
  oauth: "OAuth",
  gated: "Needs a credential",
  "not-mcp": "Answers, but not MCP",
  blocked: "Blocks the crawler",
};

export const OUTAGE_LABELS: Record<Outage["cause"], string> = {
  "no-such-name": "its host name does not exist",
  refused: "it refuses connections",
  timeout: "connections to it time out",
  unpublished: "it is no longer published",
};

/** The band to draw a score in: never green beside a warning, or while it is decaying. */
export function drawnBand(report: { band: Band; warnings: AlertId[]; liveness: Liveness }): Band {
  if (report.liveness === "degraded" && !report.warnings.some((id) => id.startsWith("critical."))) return "medium";
  return report.band === "high" && report.warnings.length > 0 ? "medium" : report.band;
}
