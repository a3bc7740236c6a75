// The library: the scorer and the schemas of what goes in and comes out. docs/library.md shows it in use.

export { Lock } from "./audit/lock.ts";
export { Policy } from "./audit/policy.ts";
export { AuditReport } from "./audit/report.ts";
export { AlertId, CriticalId } from "./scoring/alerts.ts";
export { Capture } from "./scoring/capture.ts";
export { Evidence } from "./scoring/evidence.ts";
export { describeFinding, Finding, Note, SignalId } from "./scoring/findings/index.ts";
export { scoreServer } from "./scoring/headline.ts";
export { InputError } from "./scoring/input-error.ts";
export { Listing } from "./scoring/listing.ts";
export { parseYaml } from "./scoring/parse-yaml.ts";
export { CategoryReport, ComponentReport, ServerReport, SignalReport } from "./scoring/report.ts";
export { parseRubric, type Rubric } from "./scoring/rubric.ts";
export { score, type Timing } from "./scoring/score.ts";
export { rankedFixes, scoreLine } from "./scoring/summary.ts";
