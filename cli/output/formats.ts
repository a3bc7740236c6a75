import { writeFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { type Command, InvalidArgumentError, Option } from "commander";

const FORMATS = ["text", "json", "markdown", "sarif"] as const;
type Format = (typeof FORMATS)[number];

export interface FormatOptions {
  format: Format;
  save?: [Format, string][];
}

export function addFormatOptions(command: Command): Command {
  return command
    .optionsGroup("Output:")
    .addOption(new Option("--format <format>", "what to print").choices(FORMATS).default("text"))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .option("--save <format=file>", "also write the report to a file, as in sarif=out.sarif (repeatable)", addSave);
}

function addSave(written: string, earlier: [Format, string][] = []): [Format, string][] {
  const format = FORMATS.find((name) => written.startsWith(`${name}=`));
  const file = written.slice(written.indexOf("=") + 1);
  if (!format || !file) throw new InvalidArgumentError(`Write FORMAT=FILE, with one of ${FORMATS.join(", ")}.`);
  return [...earlier, [format, file]];
}

/** Prints the report in the chosen format, and saves it in any others. */
export function emit(options: FormatOptions, render: Record<Format, () => string>): void {
  process.stdout.write(`${render[options.format]()}\n`);
  for (const [format, file] of options.save ?? [])
    writeFileSync(file, `${stripVTControlCharacters(render[format]())}\n`);
}
