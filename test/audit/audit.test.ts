import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { AuditReport } from "../../audit/report.ts";
import { finding } from "../../scoring/findings/index.ts";
import { cli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { careless, flawless, poisonedTool } from "../world/definitions.ts";
import { advisory } from "../world/findings.ts";
import { component, configuration, daysAgo, npx, TODAY, verdicts, writeDirectory } from "./fixtures.ts";

const STARTER_POLICY = fileURLToPath(new URL("../../examples/policy.yaml", import.meta.url));
const critical = (...ids) => ({
  "supply.vulnerabilities": finding("vulnerabilities.critical-fixable", {
    total: ids.length,
    advisories: ids.map((id) => ({ ...advisory(id, "critical"), aliases: [id.replace("GHSA", "CVE")] })),
  }),
});
const outage = (days) => ({
  cause: "refused",
  days: Array.from({ length: days }, (_, day) => daysAgo(days - 1 - day)),
});

const data = writeDirectory(
  scratch(),
  {
    "test.sea/tides": [
      component("https://tides.test/mcp"),
      component("npm:tides", { findings: critical("GHSA-aaaa", "GHSA-bbbb") }),
    ],
    "test.sea/good": [
      "npm:good",
      "pypi:good",
      "nuget:good",
      "oci:docker.io/sea/good",
      "https://good.test/sse",
      "https://good.test/team/mcp",
    ].map((id) => component(id)),
    "test.sea/behind": [
      component("npm:behind", {
        latest: "2.0.0",
        notes: { advisories: [finding("note.latest-critical", { version: "2.0.0", advisories: ["MAL-1"] })] },
      }),
    ],
    "test.sea/bridge": [
      component("npm:mcp-remote", { version: "0.1.15", served: null, findings: critical("GHSA-6xpm-ggf7-wc3p") }),
    ],
    "test.sea/odd": [
      component("npm:poisoned", { served: { tools: [poisonedTool()] } }),
      component("npm:careless", { served: careless() }),
      component("npm:suspect", { notes: { run: [finding("suspicion.decoy-leaked", { services: ["aws"] })] } }),
      component("npm:unfed", {
        findings: { "supply.malware": finding("unverified.service-failed", { service: "osv" }) },
      }),
      component("npm:held"),
      component("https://gated.test/mcp", { served: null, access: "oauth" }),
      component("https://page.test/mcp", { served: null, access: "not-mcp" }),
      component("https://expired.test/mcp", {
        findings: { "endpoint.tls": finding("tls.expired", { code: "CERT_HAS_EXPIRED" }) },
      }),
      component("https://dead.test/mcp", { outage: outage(7) }),
      component("https://away.test/mcp", { outage: outage(2) }),
      component("https://old.test/mcp"),
      component("https://week.test/mcp"),
    ],
  },
  {
    unconfirmed: {
      "https://old.test/mcp": { answered: daysAgo(8) },
      "https://week.test/mcp": { answered: daysAgo(7) },
      "npm:held": {
        answered: daysAgo(3),
        holds: [
          {
            signals: ["supply.malware"],
            confirmed: daysAgo(9),
            reason: finding("unverified.service-failed", { service: "osv" }),
          },
        ],
      },
    },
  },
);

async function audit(files, ...args) {
  const cwd = scratch(files);
  const result = await cli(["audit", "--data", data, "--now", TODAY, ...args], {
    cwd,
    env: { HOME: join(cwd, "home"), XDG_CONFIG_HOME: "", CODEX_HOME: "", CLAUDE_CONFIG_DIR: "" },
  });
  return { ...result, cwd, report: () => AuditReport.parse(JSON.parse(result.stdout)) };
}

const url = (address) => ({ url: `https://${address}` });
/** Each server, the rules that it breaks with no policy, and any more that it breaks under the starter policy. */
const FORTY = {
  remote: [url("tides.test/mcp"), ""],
  spelled: [url("TIDES.test:443/mcp#top"), ""],
  keyed: [url("tides.test/mcp?apiKey=opensesame"), ""],
  sse: [{ type: "sse", ...url("good.test/sse") }, ""],
  team: [{ serverUrl: "https://good.test/team/mcp" }, ""],
  gated: [url("gated.test/mcp"), "inconclusive"],
  away: [url("away.test/mcp"), ""],
  week: [url("week.test/mcp"), ""],
  unpinned: [npx("good"), ""],
  pinned: [npx("good@1.0.0"), ""],
  ranged: [npx("good@^1"), ""],
  windows: [{ command: "cmd", args: ["/c", "npx", "good@latest"] }, ""],
  line: [{ command: "npx -y good" }, ""],
  python: [{ command: "uvx", args: ["--from", "Good==1.0", "good-mcp"] }, ""],
  dotnet: [{ command: "dnx", args: ["Good@1.0.0", "--yes"] }, ""],
  image: [{ command: "docker", args: ["run", "-i", "-e", "KEY=opensesame", "sea/good:1.0.0"] }, ""],
  "pinned behind": [npx("behind@1.0.0"), ""],
  careless: [npx("careless"), ""],
  unfed: [npx("unfed"), "inconclusive"],
  sibling: [npx("tides"), "critical.vulnerability critical.vulnerability", "min-score"],
  bridged: [npx("mcp-remote@0.1.15", "https://tides.test/mcp"), "critical.vulnerability", "min-score"],
  "other bridge": [npx("mcp-remote@0.1.10", "https://tides.test/mcp"), "not-scored"],
  "unpinned behind": [npx("behind"), "not-scored warning.latest-critical"],
  older: [npx("good@0.9.0"), "not-scored"],
  "other tag": [{ command: "docker", args: ["run", "sea/good:edge"] }, "not-scored"],
  poisoned: [npx("poisoned"), "warning.flagged-text"],
  suspect: [npx("suspect"), "warning.malware-suspected", "supply.malware"],
  held: [npx("held"), "stale"],
  old: [url("old.test/mcp"), "stale"],
  dead: [url("dead.test/mcp"), "dead", "min-score"],
  expired: [url("expired.test/mcp"), "critical.tls", "min-score endpoint.tls"],
  page: [url("page.test/mcp"), "not-scored"],
  unknown: [npx("unheard-of"), "not-scored"],
  private: [url("wiki.corp.test/s/opensesame/mcp?id=opensesame"), "not-scored"],
  narrowed: [url("tides.test/mcp?toolsets=admin"), "not-scored"],
  plain: [{ url: "http://tides.test/mcp", headers: { Authorization: "Bearer opensesame" } }, "not-scored"],
  mirrored: [npx("--registry", "https://me:opensesame@npm.corp.test", "good"), "not-scored"],
  own: [{ command: "touch", args: ["launched", "opensesame"], env: { KEY: "opensesame" } }, "not-scored"],
  script: [{ command: "sh", args: ["-c", "touch launched; KEY=opensesame npx good"] }, "not-scored"],
  off: [{ ...npx("poisoned"), disabled: true }, "warning.flagged-text"],
};
const column = (pick) => Object.fromEntries(Object.entries(FORTY).map(([name, row]) => [name, pick(row)]));
const forty = { "mcp.json": configuration(column(([server]) => server)) };

describe("forty mixed servers", () => {
  test("with no policy, each is judged by the component and version in use", async () => {
    const saves = ["text", "markdown", "sarif"].flatMap((format) => ["--save", `${format}=out.${format}`]);
    const { exitCode, report, stdout, stderr, cwd } = await audit(forty, "mcp.json", "--json", ...saves);
    expect(report().servers).toHaveLength(40);
    expect(verdicts(report())).toEqual(column(([, rules]) => rules));
    expect(exitCode).toBe(1);

    const named = (wanted) => report().servers.find(({ name }) => name === wanted);
    expect(["remote", "sibling", "older", "unknown"].map((name) => named(name).score)).toEqual([100, 0, null, null]);
    expect(named("bridged").components).toMatchObject([
      { id: "https://tides.test/mcp", role: "server", violations: [] },
      { id: "npm:mcp-remote", role: "wrapper", violations: [{ advisory: "GHSA-6xpm-ggf7-wc3p" }] },
    ]);

    const [text, markdown, sarif] = ["text", "markdown", "sarif"].map((format) =>
      readFileSync(join(cwd, `out.${format}`), "utf8"),
    );
    expect(text).toMatch(/FAIL +older +npm:good@0\.9\.0 +not scored/);
    expect(text).toContain("40 servers: 17 passed, 2 inconclusive, 21 failed.");
    expect(markdown).toContain("| **FAIL** | private | `https://wiki.corp.test/***/***/mcp?***` | not scored |");
    const result = JSON.parse(sarif).runs[0].results.find(({ ruleId }) => ruleId === "dead");
    const { artifactLocation, region } = result.locations[0].physicalLocation;
    expect(forty[artifactLocation.uri].split("\n")[region.startLine - 1]).toContain('"dead"');
    expect([stdout, stderr, text, markdown, sarif].join()).not.toContain("opensesame");
    expect(existsSync(join(cwd, "launched"))).toBe(false);
  });

  test("the starter policy adds its requirements, which an unverified signal does not meet", async () => {
    const { report } = await audit(forty, "mcp.json", "--json", "--policy", STARTER_POLICY);
    expect(verdicts(report())).toEqual({
      ...column(([, rules, more = ""]) => `${rules} ${more}`.trim()),
      unfed: "supply.malware",
    });
  });
});

describe("waivers", () => {
  const waiver = (server, id, expires = TODAY) => ({ server, finding: id, reason: "Reviewed", expires });
  const withWaivers = (names, waivers, ...args) =>
    audit(
      {
        "mcp.json": configuration(Object.fromEntries(names.map((name) => [name, FORTY[name][0]]))),
        "policy.yaml": stringify({ waivers }),
      },
      ...["mcp.json", "--policy", "policy.yaml", ...args],
    );

  test("each default rule can be waived, up to and on the day of expiry", async () => {
    const rules = {
      expired: "critical.tls",
      poisoned: "injection.flagged",
      suspect: "warning.malware-suspected",
      dead: "dead",
      own: "not-scored",
      old: "stale",
    };
    const { exitCode, stdout } = await withWaivers(
      Object.keys(rules),
      Object.entries(rules).map(([name, id]) => waiver(name, id)),
    );
    expect(stdout).toContain("6 servers: 0 passed, 6 passed with a waiver, 0 failed.");
    expect(stdout).toContain(`Waived until ${TODAY}: Reviewed`);
    expect(exitCode).toBe(0);
  });

  test("an advisory can be named by its CVE", async () => {
    const { report } = await withWaivers(["sibling"], [waiver("sibling", "CVE-bbbb")], "--json");
    expect(verdicts(report())).toEqual({ sibling: "critical.vulnerability (critical.vulnerability)" });
  });

  test("one covers one finding of one server, and nothing once it has expired", async () => {
    const waivers = [
      waiver("sibling", "GHSA-aaaa"),
      waiver("own", "not-scored"),
      waiver("dead", "dead", daysAgo(1)),
      waiver("old", "dead"),
      { ...waiver(undefined, "critical.vulnerability"), component: "npm:mcp-remote" },
    ];
    const { report } = await withWaivers(["sibling", "own", "script", "dead", "old", "bridged"], waivers, "--json");
    expect(verdicts(report())).toEqual({
      sibling: "(critical.vulnerability) critical.vulnerability",
      own: "(not-scored)",
      script: "not-scored",
      dead: "dead",
      old: "stale",
      bridged: "(critical.vulnerability)",
    });
    expect(report().unusedWaivers).toEqual([waiver("old", "dead")]);
  });
});

test("with no file named, it finds those of the project and of the user", async () => {
  const { exitCode, report } = await audit(
    {
      ".vscode/mcp.json": '\ufeff{ // ours\r\n "servers": { "a": { "url": "https://tides.test/mcp" }, } }',
      ".vscode/settings.json": '{ "editor.tabSize": 2 }',
      "home/.codex/config.toml": '[mcp_servers.b]\ncommand = "uvx"\nargs = ["good"]',
      "home/.cursor/mcp.json": "",
      "home/.codeium/windsurf/mcp_config.json": configuration({ c: npx("good") }),
    },
    "--json",
  );
  expect(verdicts(report())).toEqual({ a: "", b: "", c: "" });
  expect(exitCode).toBe(0);
});

test("a hostile name stays text", async () => {
  const { stdout, cwd } = await audit(
    { "mcp.json": configuration({ "\u001b[2J\n|<img src=x>": npx("x") }) },
    "mcp.json",
    "--save",
    "markdown=out.md",
  );
  expect(stdout).toContain("\\u{1B}[2J |<img src=x>");
  expect(readFileSync(join(cwd, "out.md"), "utf8")).toContain("\\[2J \\|\\<img src=x\\>");
});

const good = { "mcp.json": configuration({ good: npx("good") }) };
test.each([
  [{ ...good, "bad.json": '{\n"mcpServers": {,}' }, ["mcp.json", "bad.json"], "bad.json:2: not valid JSON"],
  [{ "typo.json": '{ "mcp-servers": {} }' }, ["typo.json"], "typo.json:1: has no mcpServers"],
  [{}, [], "found no MCP client configuration"],
  [
    { ...good, "p.yaml": "minScore: 5\nrequire: [endpoint.ssl]" },
    ["mcp.json", "--policy", "p.yaml"],
    "p.yaml:2: require.0: unknown signal",
  ],
  [
    { ...good, "p.yaml": "waivers:\n- {server: a, finding: dead, reason: x}" },
    ["mcp.json", "--policy", "p.yaml"],
    "p.yaml:2: waivers.0.expires: must be a date",
  ],
  [{ ...good, "p.yaml": "" }, ["mcp.json", "--policy", "p.yaml"], "p.yaml:1: must hold at least one of"],
  [good, ["mcp.json", "--lock", "absent.lock"], "absent.lock: no such file"],
])("bad input exits 2 and prints no result (%#)", async (files, args, message) => {
  const { exitCode, stdout, stderr } = await audit(files, ...args);
  expect(stderr).toContain(message);
  expect([exitCode, stdout]).toEqual([2, ""]);
});

test("the lock file fails on any change, until that one server is approved again", async () => {
  const cwd = scratch({
    "mcp.json": configuration({ a: url("a.test/mcp?token=opensesame"), b: npx("b"), gated: url("gated.test/mcp") }),
  });
  const run = (...args) => cli(["audit", "mcp.json", "--now", TODAY, ...args], { cwd });
  const lock = () => readFileSync(join(cwd, "mcp-trust.lock"), "utf8");
  const crawled = (served, version) =>
    writeDirectory(join(cwd, "data"), {
      "test.sea/all": [
        component("https://a.test/mcp", { served }),
        component("npm:b", { version }),
        component("https://gated.test/mcp", { served: null }),
      ],
    });

  crawled(flawless(), "1.0.0");
  const first = await run("--lock-new", "--reason", "First review", "--json");
  expect(verdicts(JSON.parse(first.stdout))).toEqual({ a: "", b: "", gated: "inconclusive lock.missing" });
  expect(lock()).not.toContain("opensesame");

  const approved = lock();
  const refused = await run("--update-lock", "a", "--update-lock", "gated", "--reason", "Why not");
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining("gated cannot be locked")]);
  expect(lock()).toBe(approved);

  const changed = flawless();
  changed.tools[0].description = changed.tools[0].description.replace("20", "21");
  changed.tools.push({ ...changed.tools[1], name: "get_more" });
  crawled(changed, "1.0.1");
  const { exitCode, stdout } = await run();
  expect(stdout).toMatch(/@ tools\.search_stations\.description\n +- ".*most 20 .*\n +\+ ".*most 21 /);
  expect(stdout).toContain("@ tools.get_more (added)");
  expect(stdout).toMatch(/@ integrity\n +- "sha512-of-1\.0\.0"\n +\+ "sha512-of-1\.0\.1"/);
  expect(exitCode).toBe(1);

  const again = await run("--update-lock", "a", "--reason", "Read the new tool", "--json");
  expect(verdicts(JSON.parse(again.stdout))).toEqual({ a: "", b: "lock.changed", gated: "inconclusive lock.missing" });
  expect(JSON.parse(lock()).servers).toMatchObject([
    { name: "a", approved: TODAY, reason: "Read the new tool" },
    { name: "b", reason: "First review" },
  ]);

  crawled(null, "1.0.0");
  expect(verdicts(JSON.parse((await run("--json")).stdout))).toEqual({
    a: "inconclusive lock.unverified",
    b: "",
    gated: "inconclusive lock.missing",
  });
});
