import type { AuditReport } from "../../audit/report.ts";
import { ruleTitle } from "../../audit/wording.ts";
import { type SarifResult, sarif } from "../output/sarif.ts";
import { faultsOf, nameOf, sentenceOf, subjectOf, summaryLines } from "./view.ts";

/** Each violation at its line. Code scanning ignores suppressions, so a waived one is left out. */
export function auditSarif(audit: AuditReport): string {
  const results = audit.servers.flatMap(faultsOf).flatMap((fault) => {
    const { server, component } = fault;
    return fault.violations
      .filter(({ waived }) => !waived)
      .map((violation): SarifResult => {
        const { rule, level = "error", advisory, signal, power, other, settings } = violation;
        const sentence = `${nameOf(server)}: ${subjectOf(fault)}. ${sentenceOf(violation, component)}`;
        return {
          rule: { id: rule, title: ruleTitle(rule) },
          level,
          message: [sentence, ...summaryLines(violation)].join("\n"),
          subject: JSON.stringify([server.name, component?.id, advisory, signal, power, other, settings]),
          file: server.file,
          line: violation.line ?? server.line,
        };
      });
  });
  return sarif(results, { date: audit.date, passed: audit.passed });
}
