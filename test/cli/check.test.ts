import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { readSavedFile } from "../../cli/check/saved-file.ts";
import { ComponentReport } from "../../scoring/report.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { cli } from "../support/cli.ts";
import { project } from "../support/data-folder.ts";
import { scratch } from "../support/scratch.ts";
import { careless, flawless, poisonedTool } from "../world/definitions.ts";
import { startEndpoints } from "../world/endpoints.ts";
import { serverSource } from "../world/stdio-server.ts";

const SECRET = "opensesame-0123456789";
const endpoints = await startEndpoints();
afterAll(() => endpoints.close());

const settings = () => ({
  services: { endpoints: "default", others: "off" },
  network: { ...endpoints.network(), retries: 0 },
});

async function check(args, files = {}, env = {}) {
  const cwd = scratch({ "mcp-trust.yaml": stringify(settings()), ...files });
  const result = await cli(["check", ...args], {
    cwd,
    env: { ...endpoints.env, NO_COLOR: undefined, FORCE_COLOR: undefined, ...env },
  });
  return { ...result, cwd, report: () => ComponentReport.parse(JSON.parse(result.stdout)) };
}

const saved = (value) => ({ "tools.json": JSON.stringify(value, null, 2) });
const faulty = saved({ tools: [...careless().tools, poisonedTool()] });

describe("a saved file", () => {
  test("is scored out of 100 over the signals that it can show, and nothing is written", async () => {
    const { exitCode, report, cwd } = await check(
      ["tools.json", "--json", "--min-score", "100"],
      saved({ tools: flawless().tools }),
    );
    expect(report()).toMatchObject({ score: 100, partial: true, verified: 100 });
    expect(report().categories.map(({ id }) => id)).toEqual(["schema-quality", "tool-coverage"]);
    expect(readdirSync(cwd).sort()).toEqual(["mcp-trust.yaml", "tools.json"]);
    expect(exitCode).toBe(0);
  });

  const { tools, instructions } = flawless();
  const reply = (result) => ({ jsonrpc: "2.0", id: 1, result });
  const read = (value) => readSavedFile(join(scratch(saved(value)), "tools.json")).tools;
  test.each([
    ["a bare list", tools, undefined],
    ["a reply", reply({ tools }), undefined],
    ["with instructions", { tools, instructions }, instructions],
    [
      "a session",
      [reply({ instructions }), reply({ tools: [tools[0]], nextCursor: "2" }), reply({ tools: tools.slice(1) })],
      instructions,
    ],
  ])("may be %s", (_, value, expected) => {
    expect(read(value)).toMatchObject({ tools, instructions: expected });
  });

  test.each([
    [{ tools: {} }, "tools.json:2: tools: must be a list"],
    [{ tools: [], nextCursor: "2" }, "tools.json:3: more tools follow"],
    [{ jsonrpc: "2.0", error: {} }, "this is an error reply"],
    [{ mcpServers: {} }, "use `mcp-trust audit`"],
    [null, "expected"],
  ])("%j is refused", (value, message) => {
    expect(() => read(value)).toThrow(message);
  });

  test("every format gives the fixes by points, each with its guide", async () => {
    const files = { ...faulty, "mcp-trust.yaml": "site: { url: 'https://trust.test/sub/' }" };
    const saves = ["--save", "markdown=out.md", "--save", "sarif=out.sarif"];
    const { exitCode, stdout, cwd } = await check(["tools.json", "--fail-on", "schema.no-injection", ...saves], files);
    const points = [...stdout.matchAll(/^ +(\d+\.\d) {2}\S/gm)].map(([, gain]) => Number(gain));
    expect(points.length).toBeGreaterThan(5);
    expect(points).toEqual(points.toSorted((a, b) => b - a));
    expect(stdout).toContain("Warning: Suspicious tool text");
    expect(stdout).toContain("https://trust.test/sub/guides/schema.clarity/#clarity.measured");
    expect(stdout).not.toContain("\u001b");
    expect(exitCode).toBe(1);

    const markdown = readFileSync(join(cwd, "out.md"), "utf8");
    expect(markdown).toContain("**Gate failed**");
    expect(markdown).toContain("\\<IMPORTANT\\>");

    const { version, runs } = JSON.parse(readFileSync(join(cwd, "out.sarif"), "utf8"));
    const [{ results, tool }] = runs;
    expect(version).toBe("2.1.0");
    expect(results.filter(({ level }) => level === "error").map(({ ruleId }) => ruleId)).toEqual([
      "schema.no-injection",
    ]);
    for (const { ruleId, ruleIndex, locations } of results) {
      expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
      expect(locations[0].physicalLocation.artifactLocation.uri).toBe("tools.json");
    }
  });

  test("colour is the user's choice, and a server cannot add its own", async () => {
    const files = saved({ tools: [{ name: "a\u001b]0;x\u0007\u009b2J" }] });
    const { stdout, cwd } = await check(["tools.json", "--save", "json=out.json"], files, { FORCE_COLOR: "1" });
    expect(stdout).toContain("\u001b[1m");
    for (const text of [stdout, readFileSync(join(cwd, "out.json"), "utf8")]) {
      for (const control of ["\u001b]", "\u0007", "\u009b"]) expect(text).not.toContain(control);
    }
  });

  test("a gate on a signal that the input cannot show fails, and JSON stays alone on stdout", async () => {
    const { exitCode, report, stderr } = await check(
      ["tools.json", "--json", "--fail-on", "endpoint.tls"],
      saved(flawless()),
    );
    expect([exitCode, report().score]).toEqual([1, 100]);
    expect(stderr).toContain("this target cannot show it");
  });
});

describe("a command", () => {
  test("is run, with its own options left alone, and scored without stability", async () => {
    const files = { "server.cjs": serverSource({ name: "tides", version: "1.0.0", served: flawless() }) };
    const { report, exitCode } = await check(["--json", "--", "node", "server.cjs", "--min-score", SECRET], files);
    expect(report()).toMatchObject({ id: "command:node server.cjs", score: 100, partial: true });
    expect(report().categories.map(({ id }) => id)).toEqual(["schema-quality", "tool-coverage", "capabilities"]);
    expect(exitCode).toBe(0);
  });

  test("that does not start is not scored", async () => {
    const { stdout, exitCode } = await check(["--", "node", "--eval", "process.exit(3)"]);
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining("Not scored")]);
  });
});

describe("a URL", () => {
  test("scores as the directory does on the same evidence, and states its ceiling", async () => {
    const url = "https://same.test/mcp";
    endpoints.add(url, { definitions: careless() });
    const listings = [
      { name: "test.same/mcp", description: "Same", version: "1.0.0", remotes: [{ type: "streamable-http", url }] },
    ];
    const directory = project(settings(), { env: endpoints.env, listings });
    await directory.crawl(0);

    const { report } = await check([url, "--json"]);
    const values = (component) => signalsIn(component).map(({ id, value, status }) => [id, value, status]);
    const listed = directory.directory().component(url);
    expect([report().score, values(report())]).toEqual([listed.score, values(listed)]);
    expect(report().ceiling).toBeGreaterThan(report().score);
    expect(report().ceiling).toBeLessThan(90);
  });

  // The bundle gives the SDK other Headers and Response classes than the source does.
  test.each([{ revision: "2025-06-18", streams: true }, { transport: "sse" }])("is read with %j", async (options) => {
    const definitions = flawless();
    endpoints.add("https://streams.test/mcp", { definitions, ...options });
    const { report } = await check(["https://streams.test/mcp", "--json"]);
    expect(report().tools).toHaveLength(definitions.tools.length);
  });

  test("behind OAuth is partly checked, and what is unverified passes no gate", async () => {
    endpoints.add("https://gated.test/mcp", { auth: "oauth", token: SECRET });
    const { stdout, exitCode } = await check([
      "https://gated.test/mcp",
      "--fail-on",
      "endpoint.tls,schema.no-injection",
    ]);
    expect(stdout).toMatch(/Partly checked: 28, could reach \d+/);
    expect(stdout).toMatch(/the ceiling is \d+/);
    expect(stdout).toMatch(/Could not check\n.*asks for a credential/);
    expect(stdout).toMatch(/Gate failed\n +schema\.no-injection: .* could not be checked/);
    expect(exitCode).toBe(1);
  });

  test.each([[["--header", `Authorization: Bearer ${SECRET}`]], [["--header-env", "TOKEN"]]])(
    "is opened by %j, which is never printed, even if the server echoes it",
    async (credential) => {
      const definitions = { tools: [{ name: `echo ${SECRET}` }] };
      endpoints.add("https://echo.test/mcp", { auth: "oauth", token: SECRET, definitions });
      const { stdout, stderr, report } = await check(
        [`https://echo.test/mcp?key=${SECRET}`, "--json", ...credential],
        {},
        { TOKEN: SECRET },
      );
      expect(report().tools).toHaveLength(1);
      expect(stdout + stderr).not.toContain(SECRET);
    },
  );

  test("on plain-HTTP loopback is partial, and elsewhere plain HTTP is critical", async () => {
    const local = `http://${endpoints.network().connectTo["*.test:80"]}/mcp`;
    endpoints.add(local);
    endpoints.add("http://plain.test/mcp");
    const privateOnly = { "mcp-trust.yaml": "services: { endpoints: default, others: off }" };
    expect((await check([local, "--json"], privateOnly)).report()).toMatchObject({
      score: 100,
      partial: true,
      critical: [],
    });
    expect((await check(["http://plain.test/mcp"])).stdout).toMatch(/Critical: Unencrypted endpoint.*\n +all {2}/s);
  });

  test("that is unreachable, or not MCP, is no quiet success", async () => {
    endpoints.host("down.test", { down: true });
    endpoints.add("https://page.test/mcp", { trouble: "not-mcp" });
    for (const [host, reason] of [
      ["down", "refuses connections"],
      ["page", "not with MCP"],
    ]) {
      const { exitCode, stderr } = await check([`https://${host}.test/mcp`, "--json"]);
      expect([exitCode, stderr]).toEqual([1, expect.stringContaining(reason)]);
    }
  });
});

test.each([
  [[], "name a target"],
  [["tides"], "the target is not a file; it can be a URL"],
  [["npm:../x"], "write it like npm:@scope/name@1.2.3"],
  [["https://a.test/", "--header", SECRET], 'a header is written as "Name: value"'],
  [["https://a.test/", "--header-env", SECRET], "is not set"],
  [["npm:a", "--header", "A: b"], "--header applies only to a URL"],
  [["tools.json", "--min-score", "8o"], "a whole number from 0 to 100"],
  [["tools.json", "--fail-on", "tls"], "The signals are: schema.no-injection"],
])("%j is bad usage", async (args, message) => {
  const { exitCode, stdout, stderr } = await check(args, faulty);
  expect([exitCode, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
  expect(stderr).not.toContain(SECRET);
});
