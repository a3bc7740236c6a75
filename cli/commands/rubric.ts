import { statSync } from "node:fs";
import type { Command } from "commander";
import { readInput } from "../../crawler/read-input.ts";
import { effectOfChange } from "../../crawler/run/rubric-change/effect.ts";
import { objectionsTo, rubricAt } from "../../crawler/run/rubric-change/gate.ts";
import { openDirectory } from "../../crawler/store/directory.ts";
import { parseRubric, type Rubric } from "../../scoring/rubric.ts";
import { currentRubric } from "../current-rubric.ts";
import { dataOption } from "../options.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { previewMarkdown } from "../rubric-preview.ts";

const rubricIn = (file: string) => parseRubric(readInput(file), file);

export function configure(command: Command): void {
  command
    .command("diff")
    .description("Score all evidence under both rubrics, and print what moves as Markdown")
    .argument("<base>", "a git revision of this checkout, or a rubric file")
    .option("--rubric <file>", "the proposed rubric (default: scoring/rubric.yaml)")
    .addOption(dataOption())
    .action(async (named: string, options: { data: string; rubric?: string }) => {
      const proposed = options.rubric ? rubricIn(options.rubric) : currentRubric().rubric;
      const base = statSync(named, { throwIfNoEntry: false })?.isFile()
        ? rubricIn(named)
        : await rubricAt(PACKAGE_ROOT, named);
      console.log(previewMarkdown(base, proposed, effectOn(options.data, base, proposed)));
    });

  command
    .command("check")
    .description("Fail a change to scoring that lacks a new version and a dated changelog entry")
    .argument("<base>", "a git revision of this checkout")
    .addOption(dataOption())
    .action(async (revision: string, { data }: { data: string }) => {
      const [base, proposed] = [await rubricAt(PACKAGE_ROOT, revision), currentRubric().rubric];
      const objections = await objectionsTo({
        projectDir: PACKAGE_ROOT,
        revision,
        base,
        proposed,
        effect: effectOn(data, base, proposed),
      });
      const verdict =
        base.version === proposed.version
          ? "Scoring is unchanged."
          : `Rubric ${proposed.version} has its changelog entry.`;
      console.log(objections.join("\n") || verdict);
      if (objections.length > 0) process.exitCode = 1;
    });
}

function effectOn(dataDir: string, base: Rubric, proposed: Rubric) {
  // A mistyped folder must be an error, and not a preview in which nothing moves.
  openDirectory(dataDir, proposed);
  return effectOfChange(dataDir, base, proposed);
}
