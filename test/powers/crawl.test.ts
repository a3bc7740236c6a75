import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { judgeCapture } from "../../checks/capture.ts";
import { checkMarkdown } from "../../cli/check/markdown.ts";
import { checkText } from "../../cli/check/text.ts";
import { comparisonOf, reportOf } from "../../cli/mcp/results.ts";
import { checkCapture } from "../../crawler/run/check.ts";
import { rejudge } from "../../crawler/run/fold/capture.ts";
import { readCapture, readEvidence } from "../../crawler/store/read.ts";
import { describePowers, powersAmong } from "../../scoring/powers.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { securityEventsIn } from "../../site/lib/events.ts";
import { remoteStability, serving } from "../stability/captures.ts";
import { project } from "../support/data-folder.ts";
import { rubric } from "../support/rubric.ts";
import { startEndpoints } from "../world/endpoints.ts";
import { remoteListing } from "../world/registry.ts";
import { toolOf } from "./tools.ts";

const world = await startEndpoints();
afterAll(() => world.close());

const TODAY = "2027-01-02";
const list = toolOf("list_notes", "Lists notes.");
const shell = toolOf("shell", "Runs a shell command.", "command");
const secret = toolOf("get_secret", "Reads a secret.");

test("a crawl records a gained power at no cost, and powers that were never stored are no gain", async () => {
  const later = { gains: [list, secret, shell], grows: [list, secret, toolOf("add_note", "Adds a note.")] };
  const names = Object.keys(later);
  const urlOf = (name) => `https://${name}.test/mcp`;
  const listings = names.map((name) => remoteListing(`test.${name}/server`, urlOf(name)));
  const folder = project({ services: { others: "off" }, network: world.network() }, { env: world.env, listings });
  const server = (name) => folder.directory().server(`test.${name}/server`);

  for (const name of names) world.add(urlOf(name), { definitions: { tools: [list, secret] } });
  await folder.crawl(0);
  const stored = readEvidence(folder.data, urlOf("gains"));
  expect(stored.tools.map(({ powers }) => powers)).toEqual([["secrets"], []]);

  for (const file of globSync(join(folder.data, "components/*/*.yaml"))) {
    writeFileSync(file, readFileSync(file, "utf8").replace(/, powers: \[[^\]]*\]/g, ""));
  }
  const bare = readEvidence(folder.data, urlOf("gains"));
  expect(describePowers({ ...bare, powers: powersAmong(bare.tools) })).toBe("Awaits a crawl");
  expect(server("gains").powers).toEqual(["secrets"]);
  const inputs = { storedCapture: () => readCapture(folder.data, bare.id), disputes: [] };
  for (const captureIsOlder of [false, true]) {
    expect(rejudge({ ...bare, captureIsOlder }, inputs).tools).toEqual(stored.tools);
  }

  for (const name of names) world.add(urlOf(name), { definitions: { tools: later[name] } });
  await folder.crawl(7);
  const gainsOf = (name) => securityEventsIn(server(name), TODAY).filter(({ kind }) => kind === "power");
  expect(gainsOf("gains")).toMatchObject([{ title: "Can now run code", detail: expect.stringContaining("shell") }]);
  expect(gainsOf("grows")).toEqual([]);
  const [gains, grows] = names.map((name) =>
    signalsIn(server(name).components[0]).flatMap(({ id, value }) => (id.startsWith("stability.") ? value : [])),
  );
  expect(gains).toEqual(grows);

  expect(reportOf(server("gains")).components[0].untrusted.toolsByPower).toEqual({
    "run-code": ["shell"],
    secrets: ["get_secret"],
  });
  expect(comparisonOf(names.map(server)).servers.map(({ powers }) => powers)).toEqual([
    ["run-code", "secrets"],
    ["secrets"],
  ]);
});

const cutShort = (...tools) => ({ ...serving(...tools), lists: { tools: "failed" } });

test("a power that was perhaps past the end of the earlier list is no gain", () => {
  const reworded = { ...list, description: "Lists all notes." };
  const gains = (before) =>
    remoteStability({
      previous: {},
      before,
      after: serving(reworded, shell),
      disputes: [],
      today: TODAY,
    }).changes.filter(({ what }) => what === "power-gained");
  expect([gains(serving(list)).length, gains(cutShort(list)).length]).toEqual([1, 0]);
});

test("tools that share a name share their powers", () => {
  const { tools } = judgeCapture(serving(shell, { ...list, name: "shell" }, { ...secret, name: "shell" }));
  expect(tools.map(({ powers }) => powers)).toEqual(Array(3).fill(["run-code", "secrets"]));
});

test.each([
  [{ served: serving(shell, list) }, ["run-code"], /Runs code \(`?run-code`?\)\W+shell/],
  [{ served: serving(list) }, [], /None found/],
  [{ served: cutShort(shell) }, ["run-code"], /Runs code/],
  [{ served: cutShort(list) }, undefined, /Unknown: its tools were not all seen/],
  [{ reason: { id: "unverified.not-captured", details: {} } }, undefined, /Unknown: its tools were not all seen/],
])("check says “none” only of a whole list (%#)", (result, powers, words) => {
  const { report } = checkCapture("tools.json", result, rubric, TODAY);
  expect(report.powers).toEqual(powers);
  for (const render of [checkText, checkMarkdown]) expect(render({ report, rubric })).toMatch(words);
});
