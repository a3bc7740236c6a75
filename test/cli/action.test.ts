import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { dayOf } from "../../scoring/days.ts";
import { component, configuration, npx, writeDirectory } from "../audit/fixtures.ts";
import { scratch } from "../support/scratch.ts";
import { careless } from "../world/definitions.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const yamlAt = (path) => parse(readFileSync(join(root, path), "utf8"));
const action = yamlAt("action.yml");

/** Runs the action's own step as a runner would. */
async function runAction(inputs, cwd) {
  const step = action.runs.steps.find(({ id }) => id === "run");
  const filled = Object.entries(step.env).map(([name, expression]) => [
    name,
    String(inputs[/inputs\.(\S+)/.exec(expression)[1]] ?? ""),
  ]);
  const temp = scratch({ output: "", summary: "" });
  const runner = {
    GITHUB_ACTION_PATH: root,
    RUNNER_TEMP: temp,
    GITHUB_OUTPUT: join(temp, "output"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
  };
  const result = await execa("bash", ["-ec", step.run], {
    cwd,
    env: { ...Object.fromEntries(filled), ...runner },
    reject: false,
  });
  const outputs = Object.fromEntries(
    readFileSync(runner.GITHUB_OUTPUT, "utf8")
      .split("\n")
      .map((line) => line.split("=")),
  );
  return { ...result, outputs, summary: readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8") };
}

test("a failed check fails the step, and still gives its summary and outputs", async () => {
  const target = "$(touch injected) tools.json";
  const cwd = scratch({ [target]: JSON.stringify(careless()) });
  const { exitCode, stdout, outputs, summary } = await runAction({ command: "check", target, "min-score": 99 }, cwd);
  expect(summary).toContain(`It scores ${outputs.score}, and the minimum is 99.`);
  expect(JSON.parse(readFileSync(outputs.sarif, "utf8")).runs[0].results[0].ruleId).toBe("min-score");
  expect(stdout).toMatch(/^::stop-commands::(\S+)\n.*Gate failed.*\n::\1::$/s);
  expect(existsSync(join(cwd, "injected"))).toBe(false);
  expect(exitCode).toBe(1);
});

test("a baseline gates on what a release breaks", async () => {
  const { tools } = careless();
  const cwd = scratch({ "old.json": JSON.stringify(tools), "new.json": JSON.stringify(tools.slice(1)) });
  const inputs = {
    command: "check",
    target: "new.json",
    baseline: "old.json",
    "fail-on": "stability.no-breaking-change",
  };
  const { exitCode, summary } = await runAction(inputs, cwd);
  expect([exitCode, summary]).toEqual([
    1,
    expect.stringMatching(/### Changes since the baseline\n\n- breaking: .*removed/),
  ]);
});

test("a target cannot smuggle in a command", async () => {
  const cwd = scratch();
  expect((await runAction({ command: "check", target: "--\ntouch\ninjected" }, cwd)).exitCode).toBe(2);
  expect(existsSync(join(cwd, "injected"))).toBe(false);
});

test("the example workflow's inputs audit a repository under the starter policy", async () => {
  const inputs = yamlAt("examples/audit-workflow.yml").jobs.audit.steps.find(({ id }) => id === "audit").with;
  expect(Object.keys(action.inputs)).toEqual(expect.arrayContaining(Object.keys(inputs)));
  const cwd = scratch({
    ".mcp.json": configuration({ tides: npx("tides") }),
    [inputs.policy]: readFileSync(join(root, "examples/policy.yaml")),
    "mcp-trust.yaml": "services: { others: off }",
  });
  writeDirectory(join(cwd, "data"), { "test.sea/tides": [component("npm:tides")] }, { date: dayOf(new Date()) });

  const stored = await runAction({ ...inputs, arguments: "" }, cwd);
  expect([stored.exitCode, stored.summary]).toEqual([0, expect.stringContaining("## MCP audit passed")]);
  // With every service off, nothing can be checked, and that is no pass.
  const live = await runAction(inputs, cwd);
  expect([live.exitCode, live.summary]).toEqual([1, expect.stringContaining("not-scored")]);
});
