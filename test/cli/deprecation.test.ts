import { join } from "node:path";
import { expect, test } from "vitest";
import { detailOf, headlineOf } from "../../cli/mcp/results.ts";
import { finding } from "../../scoring/findings/index.ts";
import { isOnLeaderboard } from "../../scoring/summary.ts";
import { drawnBand } from "../../scoring/wording.ts";
import { row } from "../../site/directory/rows.ts";
import { entryOf } from "../../site/entry.ts";
import { badgeOf } from "../../site/pipeline/badge.ts";
import { component, writeDirectory } from "../audit/fixtures.ts";
import { cli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

const message = "Unsupported and unsafe <b>";
const findings = { "provenance.maintained": finding("maintenance.deprecated", { message }) };
const data = writeDirectory(scratch(), { "test.sea/tides": [component("npm:tides", { findings })] });
const folder = scratch({
  "mcp.json": JSON.stringify({ mcpServers: { tides: { command: "npx", args: ["-y", "tides"] } } }),
  "policy.yaml": "require: [provenance.maintained]",
});

test("a deprecation stands beside the score, with its message", async () => {
  expect((await cli(["score", "--data", data])).stdout).toContain(message);
  const [server] = JSON.parse((await cli(["score", "--data", data, "--json"])).stdout);
  expect([server.warnings, drawnBand(server), isOnLeaderboard(server)]).toEqual([
    ["warning.deprecated"],
    "medium",
    false,
  ]);
  expect(headlineOf(server).untrusted.deprecation).toBe(message);
  expect(detailOf(server.components[0]).untrusted.deprecation).toBe(message);
  expect(String(row({ entry: entryOf(server) }, {}))).toMatch(/Unsupported and unsafe &(lt|#60);b/);
  expect(badgeOf(entryOf(server), false)).toContain("deprecated package");
});

test("audit shows it, and fails on it only when the policy asks", async () => {
  const audit = (...args) => cli(["audit", join(folder, "mcp.json"), "--data", data, ...args]);
  const { stdout, exitCode } = await audit();
  expect([stdout.replace(/\s+/g, " "), exitCode]).toEqual([expect.stringContaining(message), 0]);
  expect((await audit("--policy", join(folder, "policy.yaml"))).exitCode).toBe(1);
});
