import type { AuditReport } from "../../audit/report.ts";
import { ruleTitle } from "../../audit/wording.ts";
import { type SarifResult, sarif } from "../output/sarif.ts";
import { diffLines, faultyComponents, labelOf, nameOf, sentenceOf } from "./view.ts";

/** Each violation, at the line of its server's entry. */
export function auditSarif(audit: AuditReport): string {
  const results = faultyComponents(audit).flatMap(({ server, component }) =>
    component.violations.map(
      (violation): SarifResult => ({
        rule: { id: violation.rule, title: ruleTitle(violation.rule) },
        level: violation.waived ? "note" : "error",
        message: [
          `${nameOf(server)}: ${labelOf(component)}. ${sentenceOf(violation, component)}`,
          ...diffLines(violation.differences),
        ].join("\n"),
        subject: JSON.stringify([server.name, component.id, violation.advisory ?? violation.signal]),
        file: server.file,
        line: server.line,
        waiver: violation.waived ? violation.waiver?.reason : undefined,
      }),
    ),
  );
  return sarif(results, { date: audit.date, passed: audit.passed });
}
