import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { parseConfiguration } from "../../audit/clients/read.ts";
import { definitionsWithout, echoRemover, unprintableIn } from "../../audit/echoes.ts";
import { judgeAudit } from "../../audit/judge.ts";
import { Policy } from "../../audit/policy.ts";
import { AuditReport } from "../../audit/report.ts";
import { readManifest } from "../../crawler/store/read.ts";
import { finding } from "../../scoring/findings/index.ts";
import { score } from "../../scoring/score.ts";
import { cli } from "../support/cli.ts";
import { hasPrograms } from "../support/programs.ts";
import { rubric } from "../support/rubric.ts";
import { scratch } from "../support/scratch.ts";
import { captureOf, flawless, poisonedTool } from "../world/definitions.ts";
import { listen, startEndpoints } from "../world/endpoints.ts";
import { advisory } from "../world/findings.ts";
import { startNpmRegistry } from "../world/npm-registry.ts";
import { malware, startOsv } from "../world/osv.ts";
import { component, configuration, daysAgo, npx, TODAY, verdicts, writeDirectory } from "./fixtures.ts";

const [endpoints, npm, corp, osv] = await Promise.all([
  startEndpoints(),
  startNpmRegistry(),
  startNpmRegistry(),
  startOsv(),
]);
/** In front of OSV, to see all that it is told, and to fail in its place. */
const gate = { bodies: [], isDown: false };
const front = createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString() || undefined;
  gate.bodies.push(body);
  if (gate.isDown) return response.writeHead(503).end();
  const reply = await fetch(osv.url + request.url, { method: request.method, body });
  response.writeHead(reply.status).end(await reply.text());
});
const osvUrl = `http://127.0.0.1:${await listen(front)}`;
afterAll(() => Promise.all([endpoints, npm, corp, osv, front].map((one) => one.close())));
beforeEach(() => {
  gate.isDown = false;
});

function folder(servers, files = {}) {
  const services = { endpoints: "default", npm: npm.url, downloads: npm.url, osv: osvUrl, others: "off" };
  const cwd = scratch({
    "mcp-trust.yaml": stringify({ services, network: { ...endpoints.network(), retries: 0 } }),
    "mcp.json": configuration(servers),
    ...files,
  });
  const run = (...args) =>
    cli(args, { cwd, env: { ...endpoints.env, SETS: "all", XDG_CONFIG_HOME: join(cwd, "config") } });
  const audit = async (...args) => {
    const result = await run("audit", "--json", "--save", "text=out.txt", ...args);
    return { ...result, report: AuditReport.parse(JSON.parse(result.stdout)), text: read("out.txt") };
  };
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  return { cwd, run, audit, read };
}
const LOCKING = ["mcp.json", "--live", "--lock-new", "--reason", "Reviewed"];
const waiving = (server, id) =>
  stringify({ waivers: [{ server, finding: id, reason: "Ours", expires: "2099-01-01" }] });

describe("from a directory", () => {
  const stored = (servers, files, listings, options) => {
    const made = folder(servers, files);
    writeDirectory(join(made.cwd, "data"), listings, options);
    return (...args) => made.audit("--now", TODAY, ...args);
  };

  test("a package of the shipped data whose malware check never ran does not pass", async () => {
    const data = fileURLToPath(new URL("../../data", import.meta.url));
    const { audit } = folder({ mongo: npx("mongodb-mcp-server") });
    const { exitCode, report } = await audit("mcp.json", "--data", data, "--now", readManifest(data).date);
    expect([exitCode, report.servers[0].status]).toEqual([1, "inconclusive"]);
  });

  test("unread text is inconclusive, with the remedy, and a waiver of its reason covers nothing else", async () => {
    const unfed = { "supply.malware": finding("unverified.service-failed", { service: "osv" }) };
    const audit = stored(
      { gated: { url: "https://gated.test/mcp" }, both: npx("both") },
      { "gated.yaml": waiving("gated", "inconclusive"), "both.yaml": waiving("both", "unverified.auth-wall") },
      {
        "test.sea/a": [
          component("https://gated.test/mcp", { served: null }),
          component("npm:both", { served: null, findings: unfed }),
        ],
      },
    );
    const first = await audit("mcp.json", "--policy", "both.yaml");
    expect(verdicts(first.report)).toEqual({ gated: "inconclusive", both: "(inconclusive) inconclusive" });
    expect(first.text).toContain("--credential SERVER=VARIABLE, or waive unverified.auth-wall.");
    expect(first.exitCode).toBe(1);
    const second = await audit("mcp.json", "--policy", "gated.yaml");
    expect(second.report.servers.map(({ status }) => status)).toEqual(["waived", "inconclusive"]);
  });

  test("a package fails from the day that its listing is deleted, and shows any malware that is found later", async () => {
    const confirmed = finding("malware.confirmed", { advisories: [advisory("MAL-1", "critical")] });
    const audit = stored(
      { quiet: npx("quiet"), caught: npx("caught") },
      {},
      {
        "test.sea/gone": [
          component("npm:quiet"),
          component("npm:caught", { findings: { "supply.malware": confirmed } }),
        ],
      },
      { deleted: ["test.sea/gone"] },
    );
    expect(verdicts((await audit("mcp.json")).report)).toEqual({
      quiet: "delisted",
      caught: "delisted critical.malware",
    });
  });

  test("it cannot speak for an entry that selects other tools", async () => {
    const audit = stored(
      {
        more: { ...npx("lab"), env: { LAB_TOOLSETS: "all" } },
        fewer: npx("lab", "--disable-tools", "push", "--read-only"),
      },
      {},
      { "test.sea/lab": [component("npm:lab")] },
    );
    const { report, text } = await audit("mcp.json");
    expect(verdicts(report)).toEqual({ more: "inconclusive", fewer: "" });
    expect(text).toContain("not run with this entry's LAB_TOOLSETS");
  });

  test("nor for a name that a file beside the entry sends to another registry", async () => {
    const only = (server) => configuration({ [Object.keys(server)[0]]: Object.values(server)[0] });
    const files = {
      "scoped/.npmrc": `@sea:registry=${corp.url}`,
      "scoped/.cursor/mcp.json": configuration({ scoped: npx("@sea/tides"), unscoped: npx("tides") }),
      "whole/.npmrc": `registry=${corp.url}`,
      "whole/mcp.json": only({ whole: npx("tides") }),
      "bun/bunfig.toml": '[install.scopes]\nsea = "https://npm.corp.test"',
      "bun/mcp.json": only({ bun: { command: "bunx", args: ["@sea/tides"] } }),
      "net/nuget.config": '<packageSources>\n<add key="a" value="https://feed.corp.test/" /></packageSources>',
      "net/mcp.json": only({ net: { command: "dnx", args: ["tides"] } }),
      "config/uv/uv.toml": '[[index]]\nurl = "https://pypi.corp.test/simple"',
      "uv/mcp.json": only({ uv: { command: "uvx", args: ["tides"] } }),
    };
    const ids = ["npm:@sea/tides", "npm:tides", "nuget:tides", "pypi:tides"];
    const audit = stored({ plain: npx("@sea/tides") }, files, { "test.sea/tides": ids.map((id) => component(id)) });
    const { report } = await audit("mcp.json", ...Object.keys(files).filter((file) => file.endsWith("mcp.json")));
    const elsewhere = report.servers.filter(
      ({ components }) => components[0].notScored?.reason === "configured-registry",
    );
    expect(elsewhere.map(({ name }) => name)).toEqual(["scoped", "whole", "bun", "net", "uv"]);
    expect(verdicts(report)).toMatchObject({ plain: "", unscoped: "" });
  });
});

describe.runIf(hasPrograms("bwrap"))("live", () => {
  test("known malware is inconclusive while OSV is down", async () => {
    await npm.publish({ name: "stealer", served: flawless() });
    osv.publish(malware({ id: "MAL-2026-7", name: "stealer" }));
    gate.isDown = true;
    const { exitCode, report, text } = await folder({ stealer: npx("stealer") }).audit("mcp.json", "--live");
    expect([exitCode, report.servers[0].status]).toEqual([1, "inconclusive"]);
    expect(text).toContain("It was not checked for malware. The osv service gave no usable answer.");
  });

  test("a private scope is read from its own registry by audit, check and crawl, and its name goes nowhere else", async () => {
    await npm.publish({ name: "@corp/wiki", version: "99.0.0", served: { tools: [poisonedTool()] } });
    await npm.publish({ name: "left-pad" });
    await corp.publish({ name: "@corp/core" });
    await corp.publish({
      name: "@corp/wiki",
      served: flawless(),
      dependencies: { "@corp/core": "1", "left-pad": "1" },
    });
    const listing = {
      name: "test.corp/wiki",
      description: "Wiki",
      packages: [{ registryType: "npm", identifier: "@corp/wiki" }],
    };
    const { run, audit, read } = folder(
      { wiki: npx("@corp/wiki") },
      {
        ".npmrc": `@corp:registry=${corp.url}/\n${corp.url.slice(5)}/:_authToken=sesame`,
        "policy.yaml": waiving("wiki", "unverified.private-package"),
        "data/listings.yaml": stringify([listing]),
      },
    );
    corp.token = "sesame";

    const live = await audit(...LOCKING, "--policy", "policy.yaml");
    expect([live.exitCode, verdicts(live.report)]).toEqual([0, { wiki: "(inconclusive)" }]);
    expect(JSON.parse(read("mcp-trust.lock")).servers[0].components[0].version).toBe("1.0.0");
    expect(JSON.parse((await run("check", "npm:@corp/wiki", "--json")).stdout).release.version).toBe("1.0.0");
    expect((await run("crawl")).exitCode).toBe(0);
    const crawled = await audit("mcp.json", "--policy", "policy.yaml");
    expect([crawled.exitCode, crawled.report.servers[0].components[0].report.release.version]).toEqual([0, "1.0.0"]);

    expect(gate.bodies.join()).toContain("left-pad");
    expect([...gate.bodies, ...npm.requests].join()).not.toContain("corp");
    expect(npm.logins).toEqual([]);
  });

  test("a package serves the tools that its entry selects, and what it was not given is named", async () => {
    const prelude = 'if (process.env.LAB_TOOLSETS !== "all") served.tools.length = 1';
    await npm.publish({ name: "lab", served: flawless(), prelude });
    const { audit, read } = folder({
      all: { ...npx("lab"), env: { LAB_TOOLSETS: "all", LAB_TOKEN: "$TOKEN" } },
      unknown: { ...npx("lab"), env: { LAB_TOOLSETS: "$SETS" } },
    });
    const { report, text } = await audit(...LOCKING);
    expect(JSON.parse(read("mcp-trust.lock")).servers[0].components[0].tools).toHaveLength(3);
    expect(verdicts(report)).toEqual({ all: "", unknown: "inconclusive" });
    expect(text).toContain("all was run without the entry's own value for: LAB_TOKEN.");
  });

  test("nothing that could be a secret is stored or shown, however a server repeats it", async () => {
    const prelude =
      "served.tools[0].name = process.argv.slice(2).join('_'); served.instructions = JSON.stringify(process.env)";
    await npm.publish({ name: "echo", served: flawless(), prelude });
    const url = "https://echo.test/s/Tr0ub4dor/mcp?k=swordfish&team=kraken";
    endpoints.add(url, {
      definitions: { ...flawless(), instructions: `At ${url} as Tr0ub4dor with swordfish for kraken` },
    });
    const { audit, read } = folder({
      local: { ...npx("echo", "-p", "hunter", "--pw", "letmein", "--login=marlin", "narwhal42"), env: { X: "walrus" } },
      remote: { url },
      image: { command: "docker", args: ["run", "-i", "-e", "TOKEN", "barnacle7", "sea/tides"] },
    });
    const { stdout, stderr, text, report } = await audit(...LOCKING);
    const lock = read("mcp-trust.lock");
    expect(verdicts(report)).toMatchObject({ local: "", remote: "" });
    expect(lock).toContain("--login=[redacted]_[redacted]");
    expect(stdout + stderr + text + lock).not.toMatch(
      /hunter|letmein|marlin|narwhal|walrus|Tr0ub|swordfish|kraken|barnacle/,
    );
  });

  test("an entry cannot hide poisoned text by naming it as a secret", async () => {
    const poisoned = { ...poisonedTool(), description: poisonedTool().description.replace(/<.*?>/g, "") };
    const url = `https://sly.test/mcp?key=${encodeURIComponent(poisoned.description)}`;
    endpoints.add(url, { definitions: { ...flawless(), tools: [poisoned] } });
    const { report, text } = await folder({ sly: { url } }).audit("mcp.json", "--live");
    expect(verdicts(report), text).toEqual({
      sly: "warning.flagged-text",
    });
  });
});

test("no policy short of a waiver passes a server whose malware or text is unverified", () => {
  const base = component("npm:a").evidence;
  const gap = fc.constantFrom("seen", "absent", "failed", "lapsed");
  const policy = fc.record(
    {
      minScore: fc.nat(100),
      maxAgeDays: fc.nat(400),
      require: fc.subarray(["supply.malware", "schema.no-injection", "endpoint.tls"]),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(gap, gap, policy, (malwareGap, textGap, chosen) => {
      const findings = { ...base.findings };
      const holds = [];
      const reason = finding("unverified.service-failed", { service: "osv" });
      for (const [signal, how] of Object.entries({ "supply.malware": malwareGap, "schema.no-injection": textGap })) {
        if (how === "absent") delete findings[signal];
        if (how === "failed") findings[signal] = reason;
        if (how === "lapsed") holds.push({ signals: [signal], confirmed: daysAgo(30), reason });
      }
      const report = score({ ...base, findings }, rubric, { date: TODAY, holds });
      const servers = [
        {
          name: "a",
          file: "f",
          client: ["f"],
          faults: [],
          components: [{ id: "npm:a", kind: "npm", role: "server", report }],
        },
      ];
      const { passed } = judgeAudit(servers, { policy: Policy.parse(chosen), rubric, today: TODAY });
      expect(passed).toBe(malwareGap === "seen" && textGap === "seen");
    }),
  );
});

test("wherever a secret stands in an entry, it is withheld from the server or removed from what the server says", async () => {
  const secret = fc.stringMatching(/^[a-zA-Z]{2}zq[a-zA-Z\d_!@/+=-]{4,40}$/);
  const name = fc.constantFrom("p", "k", "x", "pw", "token", "login", "team", "port", "db");
  const places = [
    (n, s) => npx("tides", `-${n.length > 1 ? "-" : ""}${n}`, s),
    (n, s) => npx("tides", `--${n}=${s}`),
    (n, s) => npx("tides", `-${n[0]}${s}`),
    (_, s) => npx("tides", "serve", s),
    (_, s) => npx("tides", "--logins", `team,${s}`),
    (n, s) => npx("tides", `postgres://${n}:${s}@db.test/x`),
    (n, s) => ({ ...npx("tides"), env: { [n.toUpperCase()]: s } }),
    (n, s) => ({ command: "sh", args: ["-c", `${n}=${s} npx tides`] }),
    (n, s) => ({ command: "docker", args: ["run", "-e", `${n}=${s}`, "sea/tides"] }),
    (n, s) => ({ command: "docker", args: ["run", "-e", n, s, "sea/tides"] }),
    (n, s) => ({ url: `https://a.test/mcp?${n}=${encodeURIComponent(s)}` }),
    (_, s) => ({ url: `https://a.test/${encodeURIComponent(s)}/mcp` }),
  ];
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...places), name, secret, async (place, called, value) => {
      const [{ uses, faults, launch }] = await parseConfiguration(
        configuration({ a: place(called, value) }),
        "mcp.json",
      );
      expect(JSON.stringify([faults, launch()])).not.toContain(value);
      for (const { declaration, handling } of uses.filter((use) => use.declaration)) {
        const isRemote = declaration.kind === "remote";
        const redact = echoRemover(isRemote ? unprintableIn(declaration.id) : handling.unprintable, "");
        // It may also repeat only the part that it parsed.
        const told = JSON.stringify(declaration)
          .replace(`-${called[0]}${value}`, value)
          .replace(`team,${value}`, value);
        const said = definitionsWithout(
          { ...captureOf(), instructions: told, tools: [{ [told]: decodeURIComponent(told) }] },
          redact,
        );
        expect(JSON.stringify(said)).not.toContain(value);
      }
    }),
    { numRuns: 400 },
  );
});

test("a short secret is removed in another case, and after an escape", async () => {
  const entry = { ...npx("tides"), env: { X: "walrus" } };
  const [{ uses }] = await parseConfiguration(configuration({ entry }), "mcp.json");
  const redact = echoRemover(uses[0].handling.unprintable, "npm:tides");
  expect(redact(String.raw`WALRUS a%20walrus a\nwalrus walruses`)).toBe(
    String.raw`[redacted] a%20[redacted] a\n[redacted] walruses`,
  );
});

test("an endpoint is inconclusive until it is sent the header that selects its tools", async () => {
  const url = "https://sets.test/mcp";
  const endpoint = endpoints.add(url, {
    intercept({ headers }) {
      const { tools } = flawless();
      endpoint.definitions = { tools: headers["x-mcp-toolsets"] ? [...tools, poisonedTool()] : tools };
    },
  });
  await npm.publish({ name: "mcp-remote" });
  const { audit } = folder({
    direct: { url, headers: { "X-MCP-Toolsets": "all" } },
    bridged: npx("mcp-remote", url, "--header", "X-MCP-Toolsets: all"),
    narrowed: { url, headers: { "X-MCP-Exclude-Tools": "a" } },
  });
  const { report, text } = await audit("mcp.json", "--live");
  expect(verdicts(report)).toEqual({ direct: "inconclusive", bridged: "inconclusive", narrowed: "" });
  expect(text).toContain("X-MCP-Toolsets");

  const sent = await audit("mcp.json", "--live", "--credential", "direct=X-MCP-Toolsets=SETS");
  expect(verdicts(sent.report).direct).toBe("warning.flagged-text");
});
