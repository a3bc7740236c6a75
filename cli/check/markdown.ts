import { describeNotScored, describeViolation } from "../../audit/wording.ts";
import { describeFinding, SIGNALS } from "../../scoring/findings/index.ts";
import { describePowers, POWERS_SOURCE } from "../../scoring/powers.ts";
import type { SignalReport } from "../../scoring/report.ts";
import { alertLine, leadsWithCoverage, scoreLine, unverifiedCategories } from "../../scoring/summary.ts";
import { CATEGORY_TITLES } from "../../scoring/wording.ts";
import { guideLink } from "../output/guide.ts";
import { markdownCode, markdownTable, markdownText } from "../output/markdown.ts";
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

const bullets = (lines: string[]) => lines.map((line) => `- ${markdownText(line)}`).join("\n");

export function checkMarkdown(view: CheckView): string {
  const { report, notScored, unmet, site } = view;
  const title = `## ${markdownCode(report.id)}\n\n${markdownText(factsOf(report))}`;
  const alerts = report.warnings.map((id) => `> **${markdownText(alertLine(id, [report]))}** (\`${id}\`)`);
  const notes = report.notes.length > 0 ? [`### Notes\n\n${bullets(report.notes.map(describeFinding))}`] : [];
  if (notScored)
    return [title, `**Not scored.** ${markdownText(describeNotScored(notScored))}`, ...alerts, ...notes].join("\n\n");

  const guide = (signal: SignalReport, id: string) =>
    site ? `[Guide](<${guideLink(signal.guide, site)}>)` : `\`mcp-trust explain ${id}\``;
  const categories = report.categories.map((category) => [
    CATEGORY_TITLES[category.id],
    unverifiedCategories(report).includes(category) ? "Could not check" : `${category.score}`,
  ]);
  const fixes = fixesOf(view).map(({ signal, points }) => [
    markdownText(points),
    `${SIGNALS[signal.id].title} (\`${signal.id}\`)`,
    [describeFinding(signal.finding), ...evidenceOf(signal)].map((line) => markdownText(line)).join("<br>"),
    guide(signal, signal.id),
  ]);
  const obstacles = obstaclesOf(report).map(({ reason, first, names, points }) => [
    markdownText(pointsText(points)),
    names.join(", "),
    markdownText(reason),
    guide(first, first.finding.id),
  ]);
  const powers = powersIn(report).map(({ id, label, tools }) => [`${label} (\`${id}\`)`, markdownText(tools)]);
  const changes = changesOf(view);

  return [
    title,
    `**${leadsWithCoverage(report) ? scoreLine(report) : `Score: ${report.score} of 100`}** ${caveatsOf(view).join(" ")}`.trim(),
    ...alerts,
    unmet &&
      (unmet.length > 0
        ? `**Gate failed**\n\n${bullets(unmet.map((violation) => describeViolation(violation)))}`
        : "**Gate passed**"),
    markdownTable(["Category", "Score"], categories),
    changes.lines.length > 0 && `### ${markdownText(changes.heading)}\n\n${bullets(changes.lines)}`,
    "### Powers",
    powers.length > 0 ? markdownTable(["Power", "Tools"], powers) : `${describePowers(report)}.`,
    report.powers && `${POWERS_SOURCE} They earn and cost no points.`,
    fixes.length > 0 && `### Fixes\n\n${markdownTable(["Points", "Signal", "Found", "Guide"], fixes)}`,
    obstacles.length > 0 && `### Could not check\n\n${markdownTable(["Points", "Signals", "Why", "Guide"], obstacles)}`,
    ...notes,
  ]
    .filter(Boolean)
    .join("\n\n");
}
