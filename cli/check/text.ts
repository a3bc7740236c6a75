import { describeNotScored, describeViolation } from "../../audit/wording.ts";
import { describeFinding, SIGNALS } from "../../scoring/findings/index.ts";
import { describePowers, POWERS_SOURCE } from "../../scoring/powers.ts";
import type { CategoryReport, ComponentReport, SignalReport } from "../../scoring/report.ts";
import { alertLine, leadsWithCoverage, scoreLine, unverifiedCategories } from "../../scoring/summary.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { ALERTS, CATEGORY_TITLES, drawnBand } from "../../scoring/wording.ts";
import { guideLink } from "../output/guide.ts";
import { table } from "../output/table.ts";
import { BAND_COLOURS, paint, paragraph } from "../output/terminal.ts";
import {
  type CheckView,
  caveatsOf,
  changesOf,
  evidenceOf,
  factsOf,
  fixesOf,
  obstaclesOf,
  pointsText,
  powersIn,
} from "./view.ts";

const BAR_WIDTH = 20;
const BODY_INDENT = 9;

export function checkText(view: CheckView): string {
  const { report, notScored, unmet, site } = view;
  const title = `${paint("bold", visibleLine(report.id))}\n${paint("dim", factsOf(report))}`;
  const notes = section(
    paint("bold", "Notes"),
    report.notes.map((note) => paragraph(describeFinding(note), 2)),
  );
  if (notScored) {
    return [
      `${title}\n`,
      paint(["bold", "red"], "Not scored"),
      paragraph(describeNotScored(notScored), 2),
      ...alerts(report),
      ...(notes ? [`\n${notes}`] : []),
    ].join("\n");
  }

  const guide = (signal: SignalReport, id: string) =>
    paint("dim", guideLink(signal.guide, site) ?? `mcp-trust explain ${id}`);
  const fixes = fixesOf(view).map(({ signal, points }) =>
    item(points, `${paint("bold", SIGNALS[signal.id].title)} (${signal.id})`, [
      describeFinding(signal.finding),
      ...evidenceOf(signal).map((line) => `- ${line}`),
      guide(signal, signal.id),
    ]),
  );
  const obstacles = obstaclesOf(report).map(({ reason, first, names, points }) =>
    item(pointsText(points), reason, [names.join(", "), guide(first, first.finding.id)]),
  );
  const changes = changesOf(view);
  const gate = unmet?.map((violation) => paragraph(`${violation.rule}: ${describeViolation(violation)}`, 2));

  return [
    title,
    [headline(report), ...alerts(report), ...caveatsOf(view).map((caveat) => paragraph(caveat, 0))].join("\n"),
    table(
      report.categories.map((category) => categoryRow(category, report)),
      { right: [1], indent: "  " },
    ),
    section(
      paint("bold", changes.heading),
      changes.lines.map((line) => paragraph(line, 2)),
    ),
    powers(report),
    section(paint("bold", "Fixes, by the points that they would gain"), fixes),
    section(paint("bold", "Could not check"), obstacles),
    notes,
    gate && (section(paint(["bold", "red"], "Gate failed"), gate) || paint(["bold", "green"], "Gate passed")),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function headline(report: ComponentReport): string {
  if (leadsWithCoverage(report)) return paint("bold", scoreLine(report));
  const score = paint(["bold", BAND_COLOURS[drawnBand(report)]], `Score: ${report.score} of 100`);
  return `${score}${report.partial ? " (partial)" : ""}${report.attainable > report.score ? `, could reach ${report.attainable}` : ""}`;
}

function alerts(report: ComponentReport): string[] {
  return report.warnings.map((id) =>
    id.startsWith("critical.")
      ? `${paint(["bold", "red"], "Critical:")} ${ALERTS[id].title} (${id})`
      : `${paint(["bold", "yellow"], "Warning:")} ${alertLine(id, [report])} (${id})`,
  );
}

function powers(report: ComponentReport): string {
  const found = powersIn(report).map(({ id, label, tools }) => `${label} (${id}): ${tools}`);
  const lines = found.length > 0 ? found : [describePowers(report)];
  if (report.powers) lines.push(paint("dim", POWERS_SOURCE));
  return section(
    paint("bold", "Powers, which earn and cost no points"),
    lines.map((line) => paragraph(line, 2)),
  );
}

function categoryRow(category: CategoryReport, report: ComponentReport): string[] {
  const title = CATEGORY_TITLES[category.id];
  if (unverifiedCategories(report).includes(category)) return [title, "-", paint("dim", "could not check")];
  const filled = Math.floor((category.score / 100) * BAR_WIDTH);
  const passed = category.signals.filter(({ status }) => status === "pass").length;
  const bar = "█".repeat(filled) + paint("dim", "░".repeat(BAR_WIDTH - filled));
  return [title, `${category.score}`, `${bar}  ${paint("dim", `${passed} of ${category.signals.length} passed`)}`];
}

function item(points: string, heading: string, body: string[]): string {
  const text = paragraph([heading, ...body].join("\n"), BODY_INDENT);
  return `${points.padStart(BODY_INDENT - 2)}  ${text.trimStart()}`;
}

function section(heading: string, items: string[]): string {
  return items.length > 0 ? [heading, ...items].join("\n") : "";
}
