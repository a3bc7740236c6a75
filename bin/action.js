// The GitHub Action's one step: turns its inputs into a command line, and the reports into its outputs.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";

const { env } = process;
const input = (name) => (env[`INPUT_${name.toUpperCase().replace("-", "_")}`] ?? "").trim();
const lines = (name) =>
  input(name)
    .split(/\s*\n\s*/)
    .filter(Boolean);

if (!["check", "audit"].includes(input("command"))) refuse("command must be check or audit");
// Otherwise a target taken from a pull request could pass an option, or a command to run.
if (lines("target").some((line) => line.startsWith("-"))) refuse("target cannot start with a dash; use arguments");

const folder = mkdtempSync(join(env.RUNNER_TEMP, "mcp-trust-"));
const reports = { json: join(folder, "report.json"), sarif: join(folder, "report.sarif") };
const args = [
  input("command"),
  ...lines("target"),
  ...["baseline", "min-score", "fail-on", "policy", "site", "data"]
    .filter(input)
    .map((name) => `--${name}=${input(name)}`),
  ...Object.entries({ ...reports, markdown: env.GITHUB_STEP_SUMMARY }).map(
    ([format, file]) => `--save=${format}=${file}`,
  ),
  ...lines("arguments"),
];

// The report quotes servers, and the runner must not take a line of it for a workflow command.
const resume = randomUUID();
console.log(`::stop-commands::${resume}`);
const { status } = spawnSync(process.execPath, [join(import.meta.dirname, "mcp-trust.js"), ...args], {
  stdio: ["ignore", 1, 1],
});
console.log(`::${resume}::`);

if (existsSync(reports.json)) {
  const { score = "" } = JSON.parse(readFileSync(reports.json, "utf8"));
  appendFileSync(env.GITHUB_OUTPUT, `score=${score}\njson=${reports.json}\nsarif=${reports.sarif}\n`);
}
process.exitCode = status ?? 1;

function refuse(message) {
  console.log(`::error::${message}`);
  process.exit(2);
}
