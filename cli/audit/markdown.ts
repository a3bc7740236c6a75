import type { AuditReport } from "../../audit/report.ts";
import { markdownBlock, markdownCode, markdownTable, markdownText } from "../output/markdown.ts";
import {
  diffLines,
  faultyComponents,
  labelOf,
  nameOf,
  noticesOf,
  placeOf,
  STATUS_WORDS,
  scoreOf,
  sentenceOf,
  summaryOf,
} from "./view.ts";

export function auditMarkdown(audit: AuditReport): string {
  const rows = audit.servers.map((server) => [
    server.status === "fail" || server.status === "inconclusive"
      ? `**${STATUS_WORDS[server.status]}**`
      : STATUS_WORDS[server.status],
    markdownText(nameOf(server)),
    server.components.map((component) => markdownCode(labelOf(component))).join("<br>"),
    server.components.map(scoreOf).join("<br>"),
    markdownCode(placeOf(server)),
  ]);
  const details = faultyComponents(audit).flatMap(({ server, component }) => [
    `### ${markdownText(nameOf(server))}: ${markdownCode(labelOf(component))}`,
    ...component.violations.flatMap((violation) => [
      `\`${violation.rule}\`: ${markdownText(sentenceOf(violation, component))}`,
      ...(violation.differences ? [markdownBlock(diffLines(violation.differences), "diff")] : []),
    ]),
  ]);
  return [
    `## MCP audit ${audit.passed ? "passed" : "failed"}`,
    summaryOf(audit),
    markdownTable(["Result", "Server", "Component", "Score", "Configured in"], rows),
    ...details,
    ...noticesOf(audit).map((notice) => markdownText(notice)),
  ].join("\n\n");
}
