import { statSync } from "node:fs";
import type { Command } from "commander";
import { readInput } from "../../crawler/read-input.ts";
import { changedScoringCode, type Unreplayed, unreplayedAmong } from "../../crawler/run/rubric-change/changed-code.ts";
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
      const isFile = statSync(named, { throwIfNoEntry: false })?.isFile();
      const base = isFile ? rubricIn(named) : await rubricAt(PACKAGE_ROOT, named);
      const unreplayed = isFile ? [] : unreplayedAmong(await changedScoringCode(PACKAGE_ROOT, named), PACKAGE_ROOT);
      console.log(previewMarkdown(base, proposed, effectOn(options.data, base, proposed), unreplayed));
    });

  command
    .command("check")
    .description("Fail a change to scoring that lacks a new version and a dated changelog entry")
    .argument("<base>", "a git revision of this checkout")
    .addOption(dataOption())
    .action(async (revision: string, { data }: { data: string }) => {
      const [base, proposed] = [await rubricAt(PACKAGE_ROOT, revision), currentRubric().rubric];
      const files = await changedScoringCode(PACKAGE_ROOT, revision);
      const objections = await objectionsTo({
        files,
        projectDir: PACKAGE_ROOT,
        revision,
        base,
        proposed,
        effect: effectOn(data, base, proposed),
      });
      const verdict =
        base.version === proposed.version
          ? unchanged(unreplayedAmong(files, PACKAGE_ROOT))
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

function unchanged(unreplayed: Unreplayed[]): string {
  if (unreplayed.length === 0) return "Scoring is unchanged.";
  const files = unreplayed.map(({ file }) => file).join(", ");
  return `No stored verdict differs. A commit message vouches for what could not be replayed: ${files}`;
}
