import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Outcome } from "../../audit/check-live.ts";
import { unmetGates } from "../../audit/rules.ts";
import { describeNotScored, describeViolation } from "../../audit/wording.ts";
import { loadConfig } from "../../crawler/config.ts";
import { json } from "../../crawler/store/serialize.ts";
import { dayOf } from "../../scoring/days.ts";
import { SIGNAL_IDS, SignalId } from "../../scoring/findings/index.ts";
import { PackageKindId } from "../../scoring/kinds/index.ts";
import { checkMarkdown } from "../check/markdown.ts";
import { onlyOne, readBaseline, runCheck, type Setting } from "../check/run.ts";
import { checkSarif } from "../check/sarif.ts";
import { parseBaseline, parseTarget, type TargetOptions, type TypedTarget } from "../check/target.ts";
import { checkText } from "../check/text.ts";
import type { CheckView } from "../check/view.ts";
import { currentRubric } from "../current-rubric.ts";
import { configOption, repeatable } from "../options.ts";
import { addFormatOptions, emit, type FormatOptions } from "../output/formats.ts";

interface Options extends TargetOptions, FormatOptions {
  config?: string;
  baseline?: string;
  minScore?: number;
  failOn?: SignalId[];
  sarifLocation?: string;
}

const EXAMPLES = `
Examples:
  mcp-trust check https://mcp.example.com/mcp --login
  mcp-trust check npm:@example/server@1.2.3 --env API_KEY -- --stdio
  mcp-trust check . --baseline npm:@example/server --fail-on stability.no-breaking-change
  mcp-trust check tools.json --min-score 80 --fail-on schema.no-injection
  mcp-trust check -- node build/server.js

A package runs only in the sandbox. A command after -- runs as you, outside it.
Exit status: 0 scored, 1 a failed gate or nothing to score, 2 bad input or usage.`;

export function configure(command: Command): void {
  command
    .usage("[options] <target> [-- arguments...]\n       mcp-trust check [options] -- <command...>")
    .argument(
      "[target...]",
      `a URL; KIND:NAME, for a package of ${PackageKindId.options.join(", ")}; an npm package's folder or .tgz; a server.json; or a saved file of tools`,
    )
    .addOption(configOption())
    .option("--baseline <target>", "score stability against this earlier release, saved list or saved report")
    .optionsGroup("Gates:")
    .option("--min-score <n>", "fail below this score", parseScore)
    .option(
      "--fail-on <signals>",
      "fail unless these signals pass; an unverified one does not (repeatable)",
      addSignals,
    )
    .optionsGroup("For a URL:")
    .option("-H, --header <header>", 'send "Name: value", to that endpoint only (repeatable)', repeatable)
    .option("--header-env <[name=]variable>", "send a header, or else a bearer token, from the environment", repeatable)
    .option("--login", "sign in with OAuth in your browser; the token is kept only in memory")
    .addOption(new Option("--client-id <id>", "sign in as this registered client").implies({ login: true }))
    .addOption(
      new Option("--callback-port <n>", "the port that the browser comes back to")
        .argParser(parsePort)
        .implies({ login: true }),
    )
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
  const trailing = words.slice(operands.length);
  const target = parseTarget(operands, trailing, options);
  const baseline =
    options.baseline === undefined ? undefined : parseBaseline(options.baseline, trailing, options, target);
  const config = loadConfig(options.config);
  const { rubric } = currentRubric();
  const setting = { config, rubric, today: dayOf(new Date()) };

  const outcomes = baseline ? [await compare(target, baseline, setting)] : await runCheck(target, setting);
  const { minScore, failOn } = options;
  const views = outcomes.map(
    (outcome): CheckView => ({
      ...outcome,
      unmet: minScore === undefined && !failOn ? undefined : unmetGates(outcome.report, minScore, failOn ?? []),
      hasBaseline: !!baseline,
      rubric,
      site: config.site.url,
    }),
  );
  emit(options, {
    text: () => views.map(checkText).join("\n\n\n"),
    json: () => checkJson(views),
    markdown: () => views.map(checkMarkdown).join("\n\n"),
    sarif: () => checkSarif(views, options.sarifLocation ?? sarifLocationOf(target)),
  });

  const failures = views.flatMap(({ notScored, unmet = [] }) =>
    notScored
      ? [`not scored: ${describeNotScored(notScored)}`]
      : unmet.map((violation) => `${violation.rule}: ${describeViolation(violation)}`),
  );
  if (failures.length > 0) process.exitCode = 1;
  if (options.format !== "text") for (const failure of failures) console.error(`mcp-trust: ${failure}`);
}

async function compare(target: TypedTarget, baseline: TypedTarget, setting: Setting): Promise<Outcome> {
  const earlier = await readBaseline(baseline, setting);
  const outcome = onlyOne(await runCheck(target, setting));
  const { report, evidence, capture } = outcome;
  if (!evidence || !capture) return outcome;
  const { againstBaseline } = await import("../../crawler/run/baseline.ts");
  return { ...outcome, report: againstBaseline({ report, evidence, capture }, earlier, setting.rubric, setting.today) };
}

/** With the definitions, so that it can be a baseline. Resources are left out: they are often the user's own data. */
function checkJson(views: CheckView[]): string {
  const [best, ...others] = views.map(({ report, capture }) => ({
    ...report,
    capture: capture && { ...capture, resources: [] },
  }));
  return json({ ...best, otherComponents: others.length > 0 ? others : undefined });
}

function sarifLocationOf(target: TypedTarget): string {
  if ("file" in target) return target.file;
  const manifest = "unpublished" in target && join(target.unpublished, "package.json");
  return manifest && existsSync(manifest) ? manifest : "server.json";
}

function parseScore(written: string): number {
  if (!/^\d+$/.test(written) || Number(written) > 100)
    throw new InvalidArgumentError("It must be a whole number from 0 to 100.");
  return Number(written);
}

function parsePort(written: string): number {
  if (!/^\d+$/.test(written) || Number(written) >= 2 ** 16) throw new InvalidArgumentError("It must be a port number.");
  return Number(written);
}

function addSignals(written: string, earlier: SignalId[] = []): SignalId[] {
  const signals = SignalId.array()
    .min(1)
    .safeParse(written.split(/[,\s]+/).filter(Boolean));
  if (!signals.success) throw new InvalidArgumentError(`The signals are: ${SIGNAL_IDS.join(", ")}.`);
  return [...earlier, ...signals.data];
}
