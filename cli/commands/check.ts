import { existsSync } from "node:fs";
import { basename } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { checkLive, type Outcome } from "../../audit/check-live.ts";
import { withoutCredentials } from "../../audit/clients/secrets.ts";
import { unmetGates } from "../../audit/rules.ts";
import { whyNoVerdict } from "../../audit/verdict.ts";
import { describeNotScored, describeViolation } from "../../audit/wording.ts";
import type { CaptureResult } from "../../checks/facts/capture-result.ts";
import { type Config, loadConfig } from "../../crawler/config.ts";
import { withContext } from "../../crawler/context.ts";
import { checkCapture } from "../../crawler/run/check.ts";
import { json } from "../../crawler/store/serialize.ts";
import { dayOf } from "../../scoring/days.ts";
import { SIGNAL_IDS, SignalId } from "../../scoring/findings/index.ts";
import { PackageKindId } from "../../scoring/kinds/index.ts";
import type { Rubric } from "../../scoring/rubric.ts";
import { checkMarkdown } from "../check/markdown.ts";
import { checkSarif } from "../check/sarif.ts";
import { parseTarget, type TargetOptions, type TypedTarget } from "../check/target.ts";
import { checkText } from "../check/text.ts";
import { currentRubric } from "../current-rubric.ts";
import { configOption, repeatable } from "../options.ts";
import { addFormatOptions, emit, type FormatOptions } from "../output/formats.ts";
import { progress } from "../output/terminal.ts";

interface Options extends TargetOptions, FormatOptions {
  config?: string;
  minScore?: number;
  failOn?: SignalId[];
  sarifLocation?: string;
}

const EXAMPLES = `
Examples:
  mcp-trust check https://mcp.example.com/mcp --header-env MCP_TOKEN
  mcp-trust check npm:@example/server@1.2.3 --env API_KEY -- --stdio
  mcp-trust check tools.json --min-score 80 --fail-on schema.no-injection
  mcp-trust check -- node build/server.js

A package runs only in the sandbox. A command after -- runs as you, outside it.
Exit status: 0 scored, 1 a failed gate or nothing to score, 2 bad input or usage.`;

export function configure(command: Command): void {
  command
    .usage("[options] <target> [-- arguments...]\n       mcp-trust check [options] -- <command...>")
    .argument(
      "[target...]",
      `a URL; KIND:NAME, for a package of ${PackageKindId.options.join(", ")}; or a saved file of tools`,
    )
    .addOption(configOption())
    .optionsGroup("Gates:")
    .option("--min-score <n>", "fail below this score", parseScore)
    .option(
      "--fail-on <signals>",
      "fail unless these signals pass; an unverified one does not (repeatable)",
      addSignals,
    )
    .optionsGroup("For a URL:")
    .option("-H, --header <header>", 'send "Name: value", to that URL only (repeatable)', repeatable)
    .option("--header-env <[name=]variable>", "send a header, or else a bearer token, from the environment", repeatable)
    .addOption(
      new Option("--transport <kind>", "the transport that it should speak").choices(["streamable-http", "sse"]),
    )
    .optionsGroup("For a package:")
    .option("--env <name[=value]>", "a variable that it needs; with no value, a placeholder (repeatable)", repeatable)
    .option("--repository <url>", "the repository that its listing declares");
  addFormatOptions(command)
    .option("--sarif-location <file>", "the file that SARIF results point at (default: the saved file, or server.json)")
    .addHelpText("after", EXAMPLES)
    .action(check);
}

async function check(words: string[], options: Options): Promise<void> {
  // Commander drops the -- itself, and it is what tells a command from a target.
  const dashes = process.argv.indexOf("--");
  const operands = words.slice(0, dashes < 0 ? undefined : words.length - (process.argv.length - dashes - 1));
  const target = parseTarget(operands, words.slice(operands.length), options);
  const config = loadConfig(options.config);
  const { rubric } = currentRubric();

  const outcome = await run(target, config, rubric);
  const { report, notScored } = outcome;
  const { minScore, failOn } = options;
  const unmet = minScore === undefined && !failOn ? undefined : unmetGates(report, minScore, failOn ?? []);
  const view = { ...outcome, unmet, rubric, site: config.site.url };
  emit(options, {
    text: () => checkText(view),
    json: () => json(report),
    markdown: () => checkMarkdown(view),
    sarif: () => checkSarif(view, options.sarifLocation ?? ("file" in target ? target.file : "server.json")),
  });

  const failures = notScored
    ? [`not scored: ${describeNotScored(notScored)}`]
    : (unmet ?? []).map((violation) => `${violation.rule}: ${describeViolation(violation)}`);
  if (failures.length > 0) process.exitCode = 1;
  if (options.format !== "text") for (const failure of failures) console.error(`mcp-trust: ${failure}`);
}

async function run(target: TypedTarget, config: Config, rubric: Rubric): Promise<Outcome> {
  const today = dayOf(new Date());
  const local = (id: string, result: CaptureResult): Outcome => {
    const checked = checkCapture(id, result, rubric, today);
    return { ...checked, notScored: whyNoVerdict(checked.report) };
  };
  if ("file" in target) {
    const { readSavedTools } = await import("../check/saved-tools.ts");
    return local(`file:${target.file}`, { served: readSavedTools(target.file) });
  }
  if ("command" in target) {
    const { captureCommand } = await import("../../crawler/mcp/stdio.ts");
    // Its other arguments could hold a secret.
    const named = target.command.filter((word, index) => index === 0 || (index === 1 && existsSync(word)));
    return local(`command:${named.map((word) => basename(word)).join(" ")}`, await captureCommand(target.command));
  }

  // The SDK's Headers and Response would otherwise load Node's own copy of undici beside ours.
  (await import("undici")).install();
  const { kind } = target.live.declaration;
  if (kind !== "remote") progress("Reading the package, then starting it in the sandbox…");
  const outcome = await withContext(config, today, (context) => checkLive(target.live, context, rubric));
  if (kind === "remote") outcome.report.id = withoutCredentials(outcome.report.id);
  return outcome;
}

function parseScore(written: string): number {
  if (!/^\d+$/.test(written) || Number(written) > 100)
    throw new InvalidArgumentError("It must be a whole number from 0 to 100.");
  return Number(written);
}

function addSignals(written: string, earlier: SignalId[] = []): SignalId[] {
  const signals = SignalId.array()
    .min(1)
    .safeParse(written.split(/[,\s]+/).filter(Boolean));
  if (!signals.success) throw new InvalidArgumentError(`The signals are: ${SIGNAL_IDS.join(", ")}.`);
  return [...earlier, ...signals.data];
}
