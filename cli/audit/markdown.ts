import type { AuditReport } from "../../audit/report.ts";
import { markdownBlock, markdownCode, markdownTable, markdownText } from "../output/markdown.ts";
import {
  diffLines,
  distinctFaults,
  labelOf,
  nameOf,
  noticesOf,
  placeOf,
  powersOf,
  STATUS_WORDS,
  sameServers,
  scoreOf,
  sentenceOf,
  summaryLines,
  summaryOf,
  tagOf,
} from "./view.ts";

/** `byServer` gives one row to the entries that run the same thing. */
export function auditMarkdown(audit: AuditReport, byServer: boolean): string {
  const groups = byServer ? sameServers(audit) : audit.servers.map((server) => [server] as const);
  const rows = groups.map((same) => {
    const [{ status, components }] = same;
    return [
      status === "fail" || status === "inconclusive" ? `**${STATUS_WORDS[status]}**` : STATUS_WORDS[status],
      [...new Set(same.map((server) => markdownText(nameOf(server))))].join("<br>"),
      components.map((component) => markdownCode(labelOf(component))).join("<br>"),
      components.map((component) => markdownText(scoreOf(component))).join("<br>"),
      components.map(powersOf).join("<br>"),
      same.map((server) => markdownCode(placeOf(server))).join("<br>"),
    ];
  });
  const details = distinctFaults(audit).flatMap(({ server, component, violations, places }) => [
    `### ${markdownText(nameOf(server))}: ${component ? markdownCode(labelOf(component)) : "its entry"}`,
    `In ${places.map((place) => markdownCode(place)).join(", ")}.`,
    ...violations.flatMap((violation) => [
      `\`${tagOf(violation)}\`: ${markdownText(sentenceOf(violation, component))}`,
      ...(violation.differences
        ? [
            summaryLines(violation)
              .map((line) => `- ${markdownText(line)}`)
              .join("\n"),
            markdownBlock(diffLines(violation.differences), "diff"),
          ]
        : []),
    ]),
  ]);
  return [
    `## MCP audit ${audit.passed ? "passed" : "failed"}`,
    summaryOf(audit),
    markdownTable(["Result", "Server", "Component", "Score", "Powers", "Configured in"], rows),
    ...details,
    ...noticesOf(audit).map((notice) => markdownText(notice)),
  ].join("\n\n");
}
