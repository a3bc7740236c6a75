import type { Capture } from "../scoring/capture.ts";
import type { Notes, ToolSummary } from "../scoring/evidence.ts";
import type { Findings } from "../scoring/findings/index.ts";
import { protocol } from "./capabilities/protocol.ts";
import { type ChecksOf, findingsOf } from "./check.ts";
import { definitionsIn } from "./facts/definitions.ts";
import type { Dispute } from "./facts/dispute.ts";
import { withPowers } from "./powers/index.ts";
import { clarity } from "./schema-quality/clarity.ts";
import { examples } from "./schema-quality/examples.ts";
import { injection } from "./schema-quality/injection/index.ts";
import { steeringNotes } from "./schema-quality/injection/steering.ts";
import { instructions } from "./schema-quality/instructions.ts";
import { tokens } from "./schema-quality/tokens.ts";
import { coverage } from "./tool-coverage/definitions.ts";
import { parameters } from "./tool-coverage/parameters.ts";
import { refusalNotes } from "./tool-coverage/refusals.ts";
import { validity } from "./tool-coverage/validity.ts";

export const CAPTURE_CHECKS: ChecksOf<"schema-quality" | "tool-coverage" | "capabilities"> = {
  ...injection,
  ...clarity,
  ...tokens,
  ...instructions,
  ...examples,
  ...coverage,
  ...parameters,
  ...validity,
  ...protocol,
};

/** The findings of schema quality, tool coverage and capabilities, for whatever a component served. */
export function judgeCapture(
  capture: Capture,
  disputes: Dispute[] = [],
): { findings: Findings; tools: ToolSummary[]; notes: Notes } {
  const { definitions, summaries } = definitionsIn(capture);
  const findings = findingsOf(CAPTURE_CHECKS, { capture, definitions, disputes });
  return {
    findings,
    notes: { text: [...steeringNotes(capture, findings["schema.no-injection"]), ...refusalNotes(definitions)] },
    tools: withPowers(summaries, capture),
  };
}
