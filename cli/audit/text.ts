import type { AuditedComponent, AuditedServer, AuditReport } from "../../audit/report.ts";
import { leadsWithCoverage } from "../../scoring/summary.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { drawnBand } from "../../scoring/wording.ts";
import { table } from "../output/table.ts";
import { BAND_COLOURS, paint, paragraph } from "../output/terminal.ts";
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
  subjectOf,
  summaryLines,
  summaryOf,
  tagOf,
} from "./view.ts";

const STATUS_COLOURS = { pass: "green", waived: "yellow", inconclusive: "red", fail: "red" } as const;

/** `byServer` puts each server's places under it, in place of each file's servers. */
export function auditText(audit: AuditReport, byServer: boolean): string {
  const faults = distinctFaults(audit);
  const details = faults.map((fault) =>
    [
      `${paint("bold", nameOf(fault.server))}: ${subjectOf(fault)}  ${paint("dim", fault.places.join(", "))}`,
      ...fault.violations.flatMap((violation) => {
        const colour = violation.waived || violation.level === "warning" ? "yellow" : "red";
        const sentence = paragraph(`${paint(colour, tagOf(violation))}: ${sentenceOf(violation, fault.component)}`, 2);
        return [sentence, ...summaryLines(violation).map((line) => paragraph(line, 4))];
      }),
    ].join("\n"),
  );
  // These come last, so that one server's long diff cannot bury what is said of the next.
  const diffs = faults.flatMap((fault) => {
    const lines = fault.violations.flatMap(({ differences }) => diffLines(differences));
    const painted = lines.map(
      (line) => `    ${paint(line[0] === "+" ? "green" : line[0] === "-" ? "red" : "cyan", line)}`,
    );
    return lines.length > 0
      ? [`${paint("bold", nameOf(fault.server))}: every change to ${subjectOf(fault)}`, ...painted].join("\n")
      : [];
  });
  const summary = paint(["bold", audit.passed ? "green" : "red"], summaryOf(audit));
  return [
    ...(byServer ? serverTables(audit) : fileTables(audit)),
    ...details,
    ...diffs,
    [...noticesOf(audit), summary].join("\n"),
  ].join("\n\n");
}

function fileTables({ servers }: AuditReport): string[] {
  return [...Map.groupBy(servers, ({ file }) => file)].map(
    ([file, own]) => `${paint("bold", visibleLine(file))}\n${table(own.flatMap(rowsOf), { indent: "  " })}`,
  );
}

function serverTables(audit: AuditReport): string[] {
  return sameServers(audit).map((same) => {
    const places = table(
      same.map((server) => [nameOf(server), paint("dim", placeOf(server))]),
      { indent: "    " },
    );
    return `${table(rowsOf(same[0]).map((row) => row.toSpliced(1, 1)))}\n${places}`;
  });
}

function rowsOf(server: AuditedServer): string[][] {
  const lead = [paint(STATUS_COLOURS[server.status], STATUS_WORDS[server.status]), nameOf(server)];
  return server.components.map((component, index) => [
    ...(index === 0 ? lead : ["", ""]),
    labelOf(component),
    paintedScore(component),
    powersOf(component),
  ]);
}

function paintedScore(component: AuditedComponent): string {
  const { report } = component;
  return report && !leadsWithCoverage(report)
    ? paint(BAND_COLOURS[drawnBand(report)], scoreOf(component))
    : scoreOf(component);
}
