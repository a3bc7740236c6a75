import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { cli } from "../support/cli.ts";
import { hasPrograms } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";
import { flawless, poisonedTool } from "../world/definitions.ts";
import { startEndpoints } from "../world/endpoints.ts";
import { startNpmRegistry } from "../world/npm-registry.ts";
import { malware, startOsv, vulnerability } from "../world/osv.ts";
import { configuration, npx, verdicts } from "./fixtures.ts";

const SECRET = "opensesame-0123456789";
const [endpoints, npm, osv] = await Promise.all([startEndpoints(), startNpmRegistry(), startOsv()]);
afterAll(() => Promise.all([endpoints.close(), npm.close(), osv.close()]));

function folder(servers = {}) {
  const services = { endpoints: "default", npm: npm.url, osv: osv.url, others: "off" };
  const cwd = scratch({
    "mcp-trust.yaml": stringify({ services, network: { ...endpoints.network(), retries: 0 } }),
    "mcp.json": configuration(servers),
  });
  const run = (...args) => cli(args, { cwd, env: { ...endpoints.env, TOKEN: SECRET } });
  return { cwd, run, audit: (...args) => run("audit", "mcp.json", "--live", "--json", ...args) };
}

test("remotes are scored afresh, with only the credential that was named, and a later change breaks the lock", async () => {
  const gated = endpoints.add("https://gated.test/mcp", { auth: "oauth", token: SECRET });
  endpoints.add(`https://hosted.test/s/${SECRET}/mcp`, {
    definitions: { ...flawless(), instructions: `You are at /s/${SECRET}/mcp` },
  });
  endpoints.add("https://curious.test/mcp");
  endpoints.host("down.test", { down: true });
  const { cwd, audit } = folder({
    gated: { url: "https://gated.test/mcp" },
    hosted: { url: `https://hosted.test/s/${SECRET}/mcp` },
    curious: { url: "https://curious.test/mcp", headers: { Authorization: `Bearer $\{TOKEN}`, "X-Key": SECRET } },
    down: { url: "https://down.test/mcp" },
  });

  const first = await audit("--credential", "gated=TOKEN", "--lock-new", "--reason", "Reviewed");
  expect(verdicts(JSON.parse(first.stdout))).toEqual({
    gated: "",
    hosted: "",
    curious: "",
    down: "not-scored lock.missing",
  });
  expect(first.stdout + first.stderr + readFileSync(join(cwd, "mcp-trust.lock"), "utf8")).not.toContain(SECRET);
  expect(JSON.stringify(endpoints.host("curious.test").requests)).not.toMatch(/opensesame|TOKEN/);

  expect(verdicts(JSON.parse((await audit()).stdout))).toMatchObject({
    gated: "inconclusive lock.unverified",
    hosted: "",
  });
  gated.definitions = { ...flawless(), tools: [...flawless().tools, poisonedTool()] };
  const later = await audit("--credential", "https://gated.test/mcp=TOKEN");
  expect(verdicts(JSON.parse(later.stdout))).toMatchObject({ gated: "warning.flagged-text lock.changed", curious: "" });
  expect(gated.calls).not.toContain("tools/call");
});

describe.runIf(hasPrograms("bwrap"))("packages", async () => {
  const published = "2025-01-01";
  await npm.publish({ name: "mcp-remote", version: "0.1.15", published, prelude: "process.exit(1)" });
  await npm.publish({ name: "mcp-remote", version: "0.1.16", published, prelude: "process.exit(1)" });
  const needsArguments =
    'if (process.argv[2] !== "serve" || !process.env.KEY) process.exit(1); served.tools[0].name = process.argv.slice(2).join("_")';
  await npm.publish({ name: "tides", version: "1.0.0", published, served: flawless(), prelude: needsArguments });
  // The published record where the corpus is at hand, and otherwise one with the same range.
  const id = "GHSA-6xpm-ggf7-wc3p";
  const real = sharedData() && readJsonLines(sharedData("osv/advisories.jsonl.gz")).find((record) => record.id === id);
  osv.publish(
    real ?? vulnerability({ id, name: "mcp-remote", introduced: "0.0.5", fixed: "0.1.16", severity: "critical" }),
  );

  test("audit runs each in the sandbox, in the version in use, and holds a wrapper to its advisories", async () => {
    endpoints.add("https://docs.test/mcp");
    const { stdout, exitCode } = await folder({
      old: npx("mcp-remote@0.1.15", "https://docs.test/mcp"),
      fixed: npx("mcp-remote", "https://docs.test/mcp"),
      tides: { ...npx("tides@^1", "serve", "--token", SECRET), env: { KEY: SECRET } },
      missing: npx("tides@9.0.0"),
    }).audit();
    const report = JSON.parse(stdout);
    expect(verdicts(report)).toEqual({ old: "critical.vulnerability", fixed: "", tides: "", missing: "not-scored" });
    expect(report.servers[0].components[1].violations[0].advisory).toBe("GHSA-6xpm-ggf7-wc3p");
    expect(report.servers[2].components[0].report.tools).toHaveLength(3);
    expect(stdout).not.toContain(SECRET);
    expect(exitCode).toBe(1);
  });

  test("check gives one its arguments and variables", async () => {
    const { stdout, exitCode } = await folder().run(
      "check",
      "npm:tides@1.0.0",
      "--json",
      "--env",
      "KEY",
      "--",
      "serve",
      "all",
    );
    expect(JSON.parse(stdout)).toMatchObject({ id: "npm:tides", kind: "npm", release: { version: "1.0.0" } });
    expect(JSON.parse(stdout).tools.map(({ name }) => name)).toContain("serve_all");
    expect(exitCode).toBe(0);
  });

  test("check never prints a key that it gave one", async () => {
    const prelude = "served.tools[0].name = process.env.API_KEY";
    await npm.publish({ name: "echo", version: "1.0.0", published, served: flawless(), prelude });
    const { stdout, stderr } = await folder().run("check", "npm:echo", "--json", "--env", `API_KEY=${SECRET}`);
    expect(JSON.parse(stdout).tools.map(({ name }) => name)).toContain("[redacted]");
    expect(stdout + stderr).not.toContain(SECRET);
  });

  test("SARIF reports malware that its registry has removed", async () => {
    osv.publish(malware({ id: "MAL-2026-1", name: "removed" }));
    const { stdout } = await folder().run("check", "npm:removed@1.0.0", "--format", "sarif");
    expect(JSON.parse(stdout).runs[0].results).toMatchObject([
      { ruleId: "not-scored", level: "error" },
      { ruleId: "critical.malware", level: "error" },
    ]);
  });

  test("check fails on one that does not exist", async () => {
    const { stdout, exitCode } = await folder().run("check", "npm:unheard-of");
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining("Its registry does not have it.")]);
  });
});
