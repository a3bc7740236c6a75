import type { AuditedComponent, AuditedServer, AuditReport } from "../../audit/report.ts";
import { drawnBand, leadsWithCoverage } from "../../scoring/summary.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { table } from "../output/table.ts";
import { BAND_COLOURS, paint, paragraph } from "../output/terminal.ts";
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

const STATUS_COLOURS = { pass: "green", waived: "yellow", inconclusive: "red", fail: "red" } as const;

export function auditText(audit: AuditReport): string {
  const files = [...Map.groupBy(audit.servers, ({ file }) => file)].map(
    ([file, servers]) => `${paint("bold", visibleLine(file))}\n${table(servers.flatMap(rowsOf), { indent: "  " })}`,
  );
  const details = faultyComponents(audit).map(({ server, component }) =>
    [
      `${paint("bold", nameOf(server))}: ${labelOf(component)}  ${paint("dim", placeOf(server))}`,
      ...component.violations.flatMap((violation) => [
        paragraph(
          `${paint(violation.waived ? "yellow" : "red", violation.rule)}: ${sentenceOf(violation, component)}`,
          2,
        ),
        ...diffLines(violation.differences).map(
          (line) => `    ${paint(line[0] === "+" ? "green" : line[0] === "-" ? "red" : "cyan", line)}`,
        ),
      ]),
    ].join("\n"),
  );
  const summary = paint(["bold", audit.passed ? "green" : "red"], summaryOf(audit));
  return [...files, ...details, [...noticesOf(audit), summary].join("\n")].join("\n\n");
}

function rowsOf(server: AuditedServer): string[][] {
  const lead = [paint(STATUS_COLOURS[server.status], STATUS_WORDS[server.status]), nameOf(server)];
  return server.components.map((component, index) => [
    ...(index === 0 ? lead : ["", ""]),
    labelOf(component),
    paintedScore(component),
  ]);
}

function paintedScore(component: AuditedComponent): string {
  const { report } = component;
  return report && !leadsWithCoverage(report)
    ? paint(BAND_COLOURS[drawnBand(report)], scoreOf(component))
    : scoreOf(component);
}
