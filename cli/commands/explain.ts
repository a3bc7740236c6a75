import type { Command } from "commander";
import { ruleTitle } from "../../audit/wording.ts";
import { CriticalId } from "../../scoring/alerts.ts";
import { SIGNAL_IDS } from "../../scoring/findings/index.ts";
import { readGuide } from "../output/guide.ts";
import { table } from "../output/table.ts";
import { paint, paragraph } from "../output/terminal.ts";

export function configure(command: Command): void {
  command
    .argument("[id]", "a signal, a finding, a critical id or a rule of audit (default: list the signals)")
    .addHelpText("after", "\nExamples:\n  mcp-trust explain endpoint.tls\n  mcp-trust explain tls.expired")
    .action((id?: string) => {
      const index = () => table([...SIGNAL_IDS, ...CriticalId.options].map((name) => [name, ruleTitle(name)]));
      process.stdout.write(`${id === undefined ? index() : forTerminal(readGuide(id))}\n`);
    });
}

/** A pipe gets the Markdown itself. */
function forTerminal(markdown: string): string {
  if (!process.stdout.isTTY) return markdown;
  let isCode = false;
  const lines = markdown.split("\n").flatMap((line) => {
    if (line.trimStart().startsWith("```")) {
      isCode = !isCode;
      return [];
    }
    if (isCode) return paint("cyan", `    ${line}`);
    if (line.startsWith("#")) return paint("bold", line.replace(/^#+ /, ""));
    if (/^\|[-:| ]+$/.test(line)) return [];
    const text = line.replace(/\*\*(.+?)\*\*/g, (_, words) => paint("bold", words));
    if (!line.startsWith("|")) return paragraph(text, 0);
    // A row's cells are sentences, too long to stand side by side.
    const [first = "", ...rest] = text.slice(1, -1).split(" | ");
    return [paragraph(first.trim(), 2), paragraph(rest.join("; ").trim(), 6)];
  });
  return lines.join("\n");
}
