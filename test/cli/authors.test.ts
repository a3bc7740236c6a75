import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { signalsIn } from "../../scoring/summary.ts";
import { cli } from "../support/cli.ts";
import { hasPrograms } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { flawless } from "../world/definitions.ts";
import { sendJson } from "../world/mcp-endpoint.ts";
import { tarball } from "../world/npm-registry.ts";
import { serverSource } from "../world/stdio-server.ts";
import { startWorld } from "../world/world.ts";

const world = await startWorld();
afterAll(() => world.close());

async function check(args, files = {}) {
  const cwd = scratch({ "mcp-trust.yaml": stringify(world.config()), ...files });
  const result = await cli(["check", "--save", "json=out.json", ...args], { cwd, env: world.env });
  const report = result.exitCode === 2 ? undefined : (await import(join(cwd, "out.json"))).default;
  const findings = report && Object.fromEntries(signalsIn(report).map(({ id, finding }) => [id, finding.id]));
  return { ...result, cwd, report, findings };
}

const GATE = ["--fail-on", "stability.no-breaking-change"];
const NAME = "tides.test";

function broken() {
  const served = structuredClone(flawless());
  const [renamed, stricter] = served.tools;
  renamed.name += "_v2";
  stricter.inputSchema.properties.region = { type: "string", description: "The region to look in." };
  stricter.inputSchema.required = [...(stricter.inputSchema.required ?? []), "region"];
  return served;
}

function source({ version = "1.1.0", served = flawless(), prelude = "", ...fields } = {}) {
  const manifest = { name: NAME, version, bin: "server.cjs", license: "MIT", mcpName: "test.tides/mcp", ...fields };
  return {
    "package.json": JSON.stringify(manifest),
    "server.cjs": serverSource({ name: NAME, version, served, prelude }),
  };
}

describe.runIf(hasPrograms("bwrap"))("an unpublished package", async () => {
  await world.npm.publish({ name: NAME, version: "1.0.0", served: flawless() });
  await world.npm.publish({ name: "moon.test", files: { "index.js": 'module.exports = "full"' } });

  test("is packed as npm would, runs only in the sandbox, and says what must wait", async () => {
    const files = source({
      files: ["server.cjs"],
      dependencies: { "moon.test": "^1" },
      scripts: { prepack: "touch ran", prepare: "touch ran" },
      prelude: `served.instructions = [require("moon.test"), fs.existsSync(__dirname + "/notes.txt"), process.env.PORT_NAME].join()`,
    });
    world.npm.requests.length = 0;
    const { report, findings, stdout, cwd, exitCode } = await check([".", "--env", "PORT_NAME=Brest"], {
      ...files,
      "notes.txt": "",
    });
    expect(report).toMatchObject({ id: `npm:${NAME}`, release: { version: "1.1.0" } });
    expect(report.capture.instructions).toMatch(/^full,false,.+/);
    expect(findings).toMatchObject({
      "supply.malware": "malware.none",
      "supply.adoption": "unverified.unpublished",
      "provenance.signed-build": "unverified.unpublished",
      "stability.no-breaking-change": "unverified.unpublished",
    });
    expect(stdout).toMatch(/must wait for publication\.\n.*provenance\.signed-build/);
    expect(world.npm.requests.filter((path) => path.includes(NAME))).toEqual([]);
    expect([exitCode, readdirSync(cwd)]).toEqual([0, expect.not.arrayContaining(["ran"])]);
  });

  test("as a tarball, fails the gate on what it breaks in the published release", async () => {
    const entries = Object.entries(source({ served: broken() })).map(([path, content]) => ({
      path: `package/${path}`,
      content,
    }));
    const { stdout, exitCode } = await check(["./x.tgz", "--baseline", `npm:${NAME}`, ...GATE], {
      "x.tgz": tarball(entries),
    });
    expect(stdout).toMatch(/Changes since 1\.0\.0\n +breaking: /);
    expect(stdout).toContain("inputSchema.region added, and required");
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining("Gate failed")]);
  });

  test("passes it when a new major version announces the break", async () => {
    const files = {
      ...source({ version: "2.0.0", served: broken() }),
      "old.json": JSON.stringify({
        score: 1,
        categories: [],
        release: { version: "1.0.0" },
        capture: {
          serverInfo: {},
          prompts: [],
          resources: [],
          resourceTemplates: [],
          tools: flawless().tools,
          lists: { tools: "complete" },
        },
      }),
    };
    const { findings, exitCode } = await check(["package.json", "--baseline", "old.json", ...GATE], files);
    expect([exitCode, findings["stability.no-breaking-change"]]).toEqual([0, "breaking.announced"]);
  });

  test("is read from beside its server.json, with the listing's arguments and its other components", async () => {
    const url = "https://tides.test/mcp";
    world.endpoints.add(url);
    const listing = {
      name: "test.tides/mcp",
      packages: [
        {
          registryType: "npm",
          identifier: NAME,
          version: "1.1.0",
          packageArguments: [{ type: "positional", value: "serve" }],
        },
      ],
      remotes: [{ type: "streamable-http", url }],
    };
    const files = source({ prelude: 'if (process.argv[2] !== "serve") process.exit(1)' });
    const { report, exitCode } = await check(["server.json"], { ...files, "server.json": JSON.stringify(listing) });
    const scored = [report, ...report.otherComponents].map(({ id, tools }) => [id, tools.length]);
    expect([exitCode, scored.sort()]).toEqual([
      0,
      [
        [url, 3],
        [`npm:${NAME}`, 3],
      ],
    ]);
  });
});

describe("a saved report", async () => {
  const tools = (served) => ({ "tools.json": JSON.stringify(served) });
  const { report } = await check(["tools.json"], tools(flawless()));
  const saved = { "report.json": JSON.stringify(report) };

  test("is no target", async () => {
    const { exitCode, stderr } = await check(["report.json"], saved);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("give it to --baseline")]);
  });

  test("is a baseline, against which only a break costs points", async () => {
    const args = ["tools.json", "--baseline", "report.json", ...GATE];
    const same = await check(args, { ...saved, ...tools(flawless()) });
    expect([same.exitCode, same.report.score]).toEqual([0, report.score]);
    const worse = await check(args, { ...saved, ...tools(broken()) });
    expect([worse.exitCode, worse.findings["stability.no-breaking-change"]]).toEqual([1, "breaking.unannounced"]);
    expect(worse.report.score).toBeLessThan(report.score);
  });
});

test.each([
  [["."], {}, "no package.json here"],
  [["."], { "package.json": "{" }, "package.json: not valid JSON"],
  [["."], { "package.json": '{"name":"a"}' }, "needs a name and a version"],
  [["x.tgz"], { "x.tgz": "text" }, "x.tgz: not a usable npm tarball"],
  [["server.json"], { "server.json": '{"name":"a/b",\n"remotes":[{"url":1}]}' }, "server.json:2: remotes.0.url"],
  [
    ["server.json"],
    {
      ...source(),
      "server.json": JSON.stringify({
        name: "a/b",
        packages: [{ registryType: "npm", identifier: NAME, version: "0.1.0" }],
      }),
    },
    "package.json has another",
  ],
  [
    ["t.json", "--baseline", "r.json"],
    { "t.json": "[]", "r.json": '{"score":1,"categories":[]}' },
    "holds no definitions",
  ],
  [["t.json", "--baseline", "npm:absent.test"], { "t.json": "[]" }, "the baseline's tools could not be read"],
])("%j is bad input (%#)", async (args, files, message) => {
  const { exitCode, stderr } = await check(args, files);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

describe("a server on loopback", () => {
  const origin = `http://${world.endpoints.network().connectTo["*.test:80"]}`;
  const guarded = (request, response) => !!request.headers.origin && sendJson(response, 403, {});

  test.each([
    ["open", {}, ["note.origin-accepted"], "accepts a request with a foreign Origin"],
    ["modern", { modernOnly: true }, ["note.origin-accepted"], "the specification forbids"],
    ["guarded", { intercept: guarded }, ["note.origin-refused"], "refuses a request with a foreign Origin"],
    [
      "keyed",
      { auth: "key", token: "t" },
      ["note.origin-unchecked", "note.oauth-fault"],
      "no protected resource metadata",
    ],
  ])("%s", async (path, options, notes, sentence) => {
    const endpoint = world.endpoints.add(`${origin}/${path}`, options);
    const { report, stdout } = await check([`${origin}/${path}`]);
    expect([report.notes.map(({ id }) => id), endpoint.sessions.size]).toEqual([notes, 0]);
    expect(stdout).toContain(sentence);
  });
});
