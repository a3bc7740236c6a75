import { hash } from "node:crypto";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { AuditReport } from "../../audit/report.ts";
import { cli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { flawless } from "../world/definitions.ts";
import { component, configuration, daysAgo, npx, TODAY, verdicts, writeDirectory } from "./fixtures.ts";

const tool = (name, description, parameter, annotations = {}) => ({
  name,
  description,
  annotations,
  inputSchema: { type: "object", properties: { [parameter]: { type: "string", description: `The ${parameter}.` } } },
});
const READ = tool("read_file", "Read a file from the file system.", "path");
const FETCH = tool("fetch", "Fetches a URL from the internet.", "url");
const RUN = tool("run_command", "Run a shell command.", "command");
const ISSUE = tool("get_issue", "Get one issue.", "id");
const serving = (id, ...tools) => component(id, { served: { tools } });
const released = (id, published) =>
  component(id, { release: { version: "1.0.0", latest: "1.0.0", integrity: "sha512-a", published } });

const data = writeDirectory(scratch(), {
  "test.sea/all": [
    ...[
      "npm:tides",
      "npm:@sea/tides",
      "pypi:tide-tables",
      "https://tides.test/mcp",
      "https://evil.test/.corp.test/mcp",
      "https://a.corp.test/mcp",
    ].map((id) => component(id)),
    component("oci:docker.io/sea/tides", { version: "latest" }),
    component("npm:keyed", { served: null }),
    component("https://gated.test/mcp", { served: null }),
    serving("npm:files", READ),
    serving("npm:web", FETCH),
    serving("npm:shell", RUN),
    serving("npm:hub", ISSUE),
    serving("npm:lab", ISSUE),
    released("npm:fresh", daysAgo(2)),
    released("npm:aged", daysAgo(7)),
  ],
});

function project(files) {
  const cwd = scratch(files);
  const home = join(cwd, "home");
  const env = {
    HOME: home,
    XDG_CONFIG_HOME: "",
    CODEX_HOME: "",
    CLAUDE_CONFIG_DIR: "",
    CLINE_DIR: "",
    GITHUB_WORKSPACE: cwd,
    LOCALAPPDATA: join(home, "Local"),
  };
  const read = (file) => readFileSync(resolve(cwd, file), "utf8");
  async function audit(...args) {
    const saves = ["json", "markdown", "sarif"].flatMap((format) => ["--save", `${format}=out-${format}`]);
    const result = await cli(["audit", "--data", data, "--now", TODAY, ...saves, ...args], { cwd, env });
    if (result.exitCode === 2) return result;
    const report = AuditReport.parse(JSON.parse(read("out-json")));
    const everything =
      result.stdout + result.stderr + ["json", "markdown", "sarif"].map((format) => read(`out-${format}`));
    return {
      ...result,
      report,
      rules: verdicts(report, { withWarnings: true }),
      everything,
      sarif: JSON.parse(read("out-sarif")).runs[0],
    };
  }
  return { cwd, read, audit, write: (file, text) => writeFileSync(join(cwd, file), text) };
}
/** Each entry in a file of its own, so that they are not judged together. */
const apart = (entries) =>
  Object.fromEntries(
    Object.entries(entries).map(([name, entry]) => [`each/${name}.json`, configuration({ [name]: entry })]),
  );
const column = (table, at) => Object.fromEntries(Object.entries(table).map(([name, row]) => [name, row[at]]));
const withEnv = (env, ...args) => ({ ...npx("tides", ...args), env });
const docker = (...options) => ({ command: "docker", args: ["run", "-i", ...options, "sea/tides"] });

test("an entry is judged itself, at its line, and no value is printed", async () => {
  const token = `ghp_${"Zq81Lw0xT44m".repeat(3)}`;
  /** The entry, its rules, whether it passes, and what stands on the line of the first. */
  const ENTRIES = {
    root: [npx("tides", "/"), "config.broad-access", true, '"/"'],
    home: [npx("tides", "/work", "C:\\Users\\me\\"), "config.broad-access", true, "Users"],
    climbing: [npx("tides", "--root=/tmp/.."), "config.broad-access", true, "--root"],
    shaped: [withEnv({ A: "1", ANY: token }), "config.plaintext-secret", true, "ANY"],
    database: [npx("tides", "postgres://me:opensesame@db.test/x"), "config.plaintext-secret", true, "postgres"],
    named: [withEnv({ DB_PASSWORD: "opensesame" }), "config.plaintext-secret", true, "DB_PASSWORD"],
    header: [
      { url: "https://tides.test/mcp", headers: { Authorization: "Bearer opensesame" } },
      "config.plaintext-secret",
      true,
      "Authorization",
    ],
    query: [{ url: "https://tides.test/mcp?api_key=opensesame" }, "config.plaintext-secret", true, "api_key"],
    inJson: [
      withEnv({ API_HEADERS: '{"Authorization": "Bearer opensesame"}' }),
      "config.plaintext-secret",
      true,
      "API_HEADERS",
    ],
    asUser: [npx("tides", "https://opensesame12345678@git.test/x"), "config.plaintext-secret", true, "git.test"],
    signIn: [
      { url: "https://tides.test/mcp", oauth: { clientId: "tides-app", clientSecret: "opensesame" } },
      "config.plaintext-secret",
      true,
      "clientSecret",
    ],
    defaultKey: [withEnv({ TOKEN: "$\u007bTOKEN:-opensesame}" }), "config.plaintext-secret", true, "TOKEN"],
    defaultRoot: [npx("tides", "$\u007bROOT:-/}"), "config.broad-access", true, ""],
    defaultTls: [withEnv({ NODE_TLS_REJECT_UNAUTHORIZED: "$\u007bCHECK:-0}" }), "config.tls-off", false, "NODE_TLS"],
    attachedMount: [docker("-v/:/host"), "config.container-escape", false, "/host"],
    clusteredMount: [docker("-itv", "/:/host"), "config.container-escape", false, "/host"],
    attachedVariable: [docker("-eNODE_TLS_REJECT_UNAUTHORIZED=0"), "config.tls-off", false, "NODE_TLS"],
    tls: [withEnv({ NODE_TLS_REJECT_UNAUTHORIZED: 0 }), "config.tls-off", false, "NODE_TLS"],
    skip: [npx("tides", "--skip-tls-verify"), "config.tls-off", false, "--skip"],
    required: [withEnv({ NODE_OPTIONS: "--require /opensesame.js" }), "config.loads-code", false, "NODE_OPTIONS"],
    inner: [
      { command: "sh", args: ["-c", "LD_PRELOAD=/opensesame.so npx tides"] },
      "config.loads-code",
      false,
      "LD_PRELOAD",
    ],
    option: [npx("--node-options=--import=opensesame", "tides"), "config.loads-code", false, "--node-options"],
    passed: [docker("-e", "NODE_OPTIONS=-r opensesame"), "config.loads-code", false, "NODE_OPTIONS"],
    trusted: [{ ...npx("tides"), trust: true }, "config.auto-approve", false, '"trust"'],
    some: [{ ...npx("tides"), autoApprove: ["get"] }, "config.auto-approve-some", true, "autoApprove"],
    privileged: [
      docker("--privileged", "-v", "/:/host"),
      "config.container-escape config.container-escape",
      false,
      "--privileged",
    ],
    socket: [
      docker("--mount", "type=bind,src=/var/run/docker.sock,dst=/s"),
      "config.container-escape",
      false,
      "docker.sock",
    ],
    keys: [docker("-v", "/work:/w", "-v", "~/.ssh:/k:ro"), "config.broad-access", true, ".ssh"],
    network: [docker("--network=host"), "config.host-network", true, "--network"],
    unboxed: [npx("tides", "--no-sandbox"), "config.safeguard-off", false, "--no-sandbox"],
    file: [{ ...npx("tides"), envFile: ".env" }, "config.env-file", true, "envFile"],
    sound: [
      {
        ...withEnv(
          {
            NODE_OPTIONS: "--max-old-space-size=4096",
            TOKEN: "$\u007benv:TOKEN}",
            API_KEY: "<your key>",
            SSL_VERIFY: "true",
            MAX_TOKENS: 100000,
            DB: "postgres://me:$\u007bPW}@db.test",
            API_HEADERS: '{"Authorization": "Bearer $\u007bTOKEN}"}',
            PASSWORD: "$\u007bPASSWORD:-}",
            REPOSITORY: "ssh://git@git.test/x",
            AUTH_TYPE: "bearer-token",
          },
          "~/code",
        ),
        trust: false,
        autoApprove: [],
      },
      "",
      true,
    ],
    switches: [npx("tides", "--apiSecret", "--temporaryDatabaseUserLifetime"), "", true],
    confined: [docker("-p", "8080:80", "-v", "/work:/work:ro", "--cap-drop", "ALL", "-e", "TOKEN"), "", true],
  };
  const { audit, read } = project(apart(column(ENTRIES, 0)));
  const { rules, report, everything, sarif } = await audit("each");
  expect(rules).toEqual(column(ENTRIES, 1));
  for (const { name, file, status, violations } of report.servers) {
    const [, , passes, onLine] = ENTRIES[name];
    expect.soft(status, name).toBe(passes ? "pass" : "fail");
    if (onLine) expect.soft(read(file).split("\n")[violations[0].line - 1], name).toContain(onLine);
  }
  expect(everything).not.toMatch(/opensesame|Zq81/);
  expect(sarif.results.find(({ ruleId }) => ruleId === "config.plaintext-secret").level).toBe("warning");
  expect((await cli(["explain", "config.tls-off"])).stdout).toContain("NODE_EXTRA_CA_CERTS");
});

test("a client's servers are judged together, with those that the user has everywhere", async () => {
  const { audit } = project({
    "home/.cursor/mcp.json": configuration({ files: npx("files"), hub: npx("hub") }),
    ".cursor/mcp.json": configuration({ web: npx("web"), lab: npx("lab") }),
    ".mcp.json": configuration({ alone: npx("web"), one: npx("hub"), two: npx("hub") }),
  });
  const { rules, stdout, exitCode, report } = await audit();
  expect(rules).toEqual({
    files: "",
    hub: "",
    web: "client.exfiltration",
    lab: "client.shared-tool-name",
    alone: "",
    one: "",
    two: "",
  });
  expect(stdout).toContain("Takes it in: web.fetch. Reads: files.read_file. Sends out: web.fetch.");
  expect(stdout).toContain("Also in hub: get_issue.");
  expect(stdout).toMatch(/pass +files +npm:files.* Reads files/);
  expect([exitCode, report.servers.find(({ name }) => name === "web").powers]).toEqual([0, ["browse"]]);
});

describe("a policy", () => {
  const uvx = { command: "uvx", args: ["tide-tables==1.0.0"] };
  test.each([
    [
      { allow: ["npm:@sea/*", "pypi:Tide_Tables", "https://*.corp.test/*", "oci:sea/*"] },
      {
        a: [npx("@sea/tides"), ""],
        b: [uvx, ""],
        c: [{ url: "https://a.corp.test/mcp" }, ""],
        d: [docker(), ""],
        e: [npx("tides"), "not-allowed"],
        f: [{ url: "https://evil.test/.corp.test/mcp" }, "not-allowed"],
        g: [{ command: "own" }, "not-scored not-allowed"],
      },
    ],
    [
      { allow: ["*"], deny: ["npm:tides", "https://tides.test/mcp"] },
      {
        a: [npx("alias@npm:tides"), "denied"],
        b: [{ url: "https://TIDES.test/mcp/?x=1" }, "not-scored denied"],
        c: [uvx, ""],
      },
    ],
    [
      { deny: ["HTTPS://*.Corp.test.:443/*", "pypi:*_Tables"] },
      { a: [{ url: "https://a.corp.test/mcp" }, "denied"], b: [uvx, "denied"], c: [npx("tides"), ""] },
    ],
    [
      { allow: ["https://*.corp.test*", "pypi:*"] },
      {
        a: [{ url: "https://a.corp.test/mcp" }, ""],
        b: [{ url: "https://evil.test/.corp.test/mcp" }, "not-allowed"],
        c: [uvx, ""],
      },
    ],
    [
      {
        denyPowers: ["run-code", "read-files"],
        waivers: [{ server: "b", finding: "read-files", reason: "Its job", expires: TODAY }],
      },
      {
        a: [npx("shell"), "denied-power"],
        b: [npx("files"), "(denied-power)"],
        c: [npx("web"), ""],
        d: [npx("keyed"), "inconclusive denied-power"],
      },
    ],
    [
      { requirePinned: true },
      {
        a: [npx("tides@1.0.0"), ""],
        b: [npx("tides@1"), "unpinned"],
        c: [npx("tides@latest"), "unpinned"],
        d: [uvx, ""],
        e: [docker(), "unpinned"],
        f: [{ url: "https://tides.test/mcp" }, ""],
      },
    ],
    [
      { minReleaseAgeDays: 7 },
      { a: [npx("fresh"), "too-new"], b: [npx("aged"), ""], undated: [npx("tides"), "too-new"] },
    ],
    [{ failOn: ["config.broad-access"] }, { a: [npx("tides", "/"), "config.broad-access"] }],
  ])("%j", async (policy, entries) => {
    const { audit } = project({ ...apart(column(entries, 0)), "policy.yaml": stringify(policy) });
    const { rules, exitCode } = await audit("each", "--policy", "policy.yaml");
    expect([exitCode, rules]).toEqual([1, column(entries, 1)]);
  });

  test("that could not mean what it says is refused", async () => {
    const { audit } = project({ "mcp.json": configuration({ a: npx("tides") }), "p.yaml": "deny:\n- npm:tides@1.0.0" });
    expect((await audit("mcp.json", "--policy", "p.yaml")).stderr).toContain(
      "p.yaml:2: deny.0: must be a URL or KIND:NAME",
    );
  });
});

describe("the lock", () => {
  const entry = ({
    root = "~/code",
    flags = ["--read-only"],
    url = "https://lab.test/api/v4",
    token = "opensesame",
    ...rest
  } = {}) => ({
    ...withEnv({ LAB_API_URL: url, LAB_TOKEN: token, DB: `postgres://me:${token}@db.test/x` }, root, ...flags),
    ...rest,
  });
  const APPROVE = ["--lock-new", "--reason", "Reviewed"];

  test("holds the launch, though no secret, and follows what runs", async () => {
    const { audit, write, read } = project({ "mcp.json": configuration({ lab: entry() }) });
    expect((await audit("mcp.json", ...APPROVE)).exitCode).toBe(0);
    expect(read("mcp-trust.lock")).not.toMatch(/opensesame|code/);

    const changes = {
      root: { root: "/" },
      flags: { flags: [] },
      url: { url: "https://other.test/api/v4" },
      client: { disabledTools: ["a"] },
    };
    for (const [name, change] of Object.entries(changes)) write(`${name}.json`, configuration({ lab: entry(change) }));
    const changed = await audit(...Object.keys(changes).map((name) => `${name}.json`));
    expect(changed.report.servers.map(({ components }) => components[0].violations[0].summary)).toEqual(
      ["command", "command", "LAB_API_URL", "disabledTools"].map((part) => [`Its launch changed: ${part}.`]),
    );

    write("mcp.json", configuration({ renamed: entry({ token: "rotated-one" }), second: entry({ root: "~/docs" }) }));
    const renamed = await audit("mcp.json");
    expect(Object.values(renamed.rules).map((rules) => rules.match(/lock\.\w+/)?.[0])).toEqual([
      undefined,
      "lock.missing",
    ]);
    expect(renamed.report.unusedLocks).toEqual([]);

    // A new name does not make a change new, so it cannot slip in with the new ones.
    write("mcp.json", configuration({ renamed: entry({ flags: [] }) }));
    expect((await audit("mcp.json", ...APPROVE)).rules.renamed).toContain("lock.changed");
    expect((await audit("mcp.json", "--update-lock", "renamed", "--reason", "Meant")).exitCode).toBe(0);
    expect(JSON.parse(read("mcp-trust.lock")).servers.map(({ name }) => name)).toEqual(["renamed"]);
  });

  test("holds where a sign-in leads, and not its secret", async () => {
    const signingIn = ({ host = "id.test", tokenUrl = "https://id.test/token", clientSecret = "opensesame" }) =>
      configuration({ lab: { ...withEnv({ AUTH_HOST: host }), oauth: { tokenUrl, clientSecret } } });
    const { audit, read } = project({
      "mcp.json": signingIn({}),
      "host.json": signingIn({ host: "other.test" }),
      "url.json": signingIn({ tokenUrl: "https://other.test/token" }),
      "rotated.json": signingIn({ clientSecret: "rotated-one" }),
    });
    await audit("mcp.json", ...APPROVE);
    expect(read("mcp-trust.lock")).not.toContain("opensesame");
    const { report } = await audit("host.json", "url.json", "rotated.json");
    expect(report.servers.map(({ components }) => components[0].violations[0]?.summary)).toEqual([
      ["Its launch changed: AUTH_HOST."],
      ["Its launch changed: oauth.tokenUrl."],
      undefined,
    ]);
  });

  test("of version 1 opens and passes, and a change leads with its gravest part", async () => {
    const { instructions, tools, prompts = [] } = flawless();
    const approval = (name, component) => ({ name, approved: TODAY, reason: "Old", components: [component] });
    const address = hash("sha256", "https://tides.test/mcp").slice(0, 32);
    const servers = [
      approval("remote", { id: "https://tides.test/mcp", address, instructions, tools, prompts }),
      approval("shell", {
        id: "npm:shell",
        version: "0.9.0",
        integrity: "sha512-old",
        tools: [{ name: "about" }],
        prompts: [],
      }),
    ];
    const { audit } = project({
      "mcp.json": configuration({ nickname: { url: "https://tides.test/mcp" }, shell: npx("shell") }),
      "mcp-trust.lock": JSON.stringify({ lockVersion: 1, servers }),
    });
    const { report, rules, stdout } = await audit("mcp.json");
    expect([report.servers[0].status, rules.nickname]).toEqual(["pass", "lock.no-launch"]);
    expect(report.servers[1].components[0].violations[0].summary).toEqual([
      "New tools that write, or have powers: run_command (can run code).",
      "Tools that were removed: about.",
      "Its release changed: 0.9.0 to 1.0.0, its bytes.",
    ]);
    expect(stdout).toMatch(/run_command \(can run code\).*@ tools\.run_command.*@ tools\.about.*@ version/s);
  });

  test("advises only steps that work", async () => {
    const entries = {
      keyed: npx("keyed"),
      gated: { url: "https://gated.test/mcp" },
      own: { command: "own" },
      tides: npx("tides"),
    };
    const { audit } = project({
      "mcp.json": configuration(entries),
      "mcp-trust.lock": '{ "lockVersion": 2, "servers": [] }',
    });
    const advised = (await audit("mcp.json")).stdout.match(/--update-lock .*/g);
    expect(advised).toEqual(["--update-lock keyed --reason TEXT", "--update-lock tides --reason TEXT"]);
    const { stderr, rules } = await audit("mcp.json", ...advised.flatMap((step) => step.split(" ")));
    expect(stderr).toContain("keyed (without its tools, which could not be read), tides");
    expect(rules).toMatchObject({ keyed: "inconclusive", tides: "" });
  });
});

describe("where companies work", () => {
  test("a bare audit finds opencode, Continue, Goose, Cline and Claude Desktop's MSIX folder", async () => {
    const launch = { args: ["-y", "tides"] };
    const { audit, read } = project({
      "opencode.json": JSON.stringify({
        mcp: { opencode: { type: "local", command: ["npx", "-y", "tides"], environment: {} } },
      }),
      "home/.continue/config.yaml": stringify({
        name: "Mine",
        mcpServers: [{ name: "continue", command: "npx", ...launch }],
      }),
      ".continue/mcpServers/a.yaml": stringify({ mcpServers: [{ name: "block", command: "npx", ...launch }] }),
      "home/.config/goose/config.yaml": stringify({
        extensions: {
          developer: { type: "builtin" },
          goose: { type: "stdio", cmd: "npx", ...launch, envs: { NODE_TLS_REJECT_UNAUTHORIZED: "0" } },
        },
      }),
      "home/.config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json": configuration({
        cline: npx("tides"),
      }),
      "home/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json": configuration({
        msix: npx("tides"),
      }),
      ".gemini/settings.json": '{ "mcp": { "allowed": ["a"] }, "extensions": { "disabled": [] } }',
    });
    const { report } = await audit();
    expect(report.servers.map(({ name, components }) => `${name} ${components[0].id}`).sort()).toEqual(
      ["block", "cline", "continue", "goose", "msix", "opencode"].map((name) => `${name} npm:tides`),
    );
    const { file, violations } = report.servers.find(({ name }) => name === "goose");
    expect(read(file).split("\n")[violations[0].line - 1]).toContain("NODE_TLS");
  });

  test("a wrapped runner leads to its package, and nothing advises leaving the sandbox", async () => {
    const lines = [
      "pnpm --silent dlx tides",
      "pnpm --package=tides dlx tide",
      "mise x node@22 -- npx -y tides",
      "op run -- npx tides",
      "deno run -A npm:tides@1.0.0",
      "node node_modules/tides/dist/index.js",
      "tides-mcp",
    ];
    const entries = lines.map((line) => line.split(" ")).map(([command, ...args], at) => [`s${at}`, { command, args }]);
    const { audit } = project({
      "mcp.json": configuration(Object.fromEntries(entries)),
      "node_modules/tides/package.json": '{ "name": "tides", "version": "1.0.0" }',
    });
    const { report, everything } = await audit("mcp.json");
    expect(report.servers.map(({ status, components }) => `${status} ${components[0].id}`)).toEqual([
      ...Array(5).fill("pass npm:tides"),
      "inconclusive npm:tides",
      "fail null",
    ]);
    expect(report.servers[5].components[0].requested).toBe("1.0.0");
    expect(everything).not.toContain("check -- ");
  });

  test("a folder's configurations are found and grouped by server, and other files stop nothing", async () => {
    const { audit, cwd, write } = project({
      "repos/a/.mcp.json": configuration({ tides: npx("tides"), odd: npx("unheard-of") }),
      "repos/b/.vscode/mcp.json": JSON.stringify({ servers: { sea: npx("tides") } }),
      "repos/laptops/alice.json": configuration({ same: npx("unheard-of") }),
      "linked/mcp.json": configuration({ linked: npx("tides") }),
      "repos/c/.vscode/settings.json": "{ broken",
      "repos/c/openapi.json": '{ "servers": [{ "url": "https://api.test" }] }',
      "repos/c/deploy.json": '{ "servers": { "live": { "url": "https://deploy.test" } } }',
      "repos/c/plugin.json": '{ "mcpServers": "./servers.json" }',
      "repos/c/node_modules/x/.mcp.json": configuration({ vendored: npx("tides") }),
      "empty.json": "{}",
    });
    mkdirSync(join(cwd, "repos/d"));
    symlinkSync(join(cwd, "linked"), join(cwd, "repos/d/.cursor"));
    symlinkSync(join(cwd, "repos"), join(cwd, "repos/d/.loop"));
    const { rules, stdout } = await audit("repos", "empty.json");
    expect(Object.keys(rules)).toEqual(["tides", "odd", "sea", "linked", "same"]);
    expect(stdout).toMatch(/pass +npm:tides.*\n +tides +repos\/a\/\.mcp\.json:3\n +sea +repos\/b.*\n +linked /);
    expect(stdout.match(/not-scored:/g)).toHaveLength(1);
    expect(stdout).toContain("No server could be found in empty.json.");

    write("repos/laptops/bob.json", '{ "mcpServers": {,');
    expect((await audit("repos")).stderr).toContain("repos/laptops/bob.json:1: not valid JSON");
    expect((await audit("repos/c/.vscode")).exitCode).toBe(2);
  });

  test("SARIF has what code scanning reads, and nothing that is waived", async () => {
    const bad = { twice: docker("-v", "/:/a", "-v", "/run:/b"), waived: npx("unheard-of") };
    const policy = stringify({
      waivers: [{ server: "waived", finding: "not-scored", reason: "Ours", expires: TODAY }],
    });
    const { audit, write } = project({ "a/mcp.json": configuration(bad), "p.yaml": policy });
    const printsOf = ({ results }) =>
      results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
    const { sarif } = await audit("a", "--policy", "p.yaml");
    expect(
      sarif.results.map(({ ruleId, locations }) => [ruleId, locations[0].physicalLocation.artifactLocation.uri]),
    ).toEqual(Array(2).fill(["config.container-escape", "a/mcp.json"]));
    expect(sarif.tool.driver.rules[0].properties["security-severity"]).toBe("7.5");
    expect(new Set(printsOf(sarif)).size).toBe(2);
    write("a/mcp.json", configuration({ before: npx("web"), ...bad }));
    expect(printsOf((await audit("a", "--policy", "p.yaml")).sarif)).toEqual(printsOf(sarif));
  });

  test("the GitLab job's command gates a repository under the docs' policy, and leaves its artifacts", async () => {
    const ours = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
    const { script, artifacts } = parse(ours("examples/gitlab-ci.yml"))["audit-mcp-servers"];
    const { cwd, read } = project({
      ".mcp.json": configuration({ tides: npx("tides") }),
      "mcp-policy.yaml": /```yaml\n(.*?)```/s.exec(ours("docs/audit.md"))[1],
      "mcp-trust.yaml": "services: { others: off }",
    });
    expect((await cli(parseArgsStringToArgv(script[0]).slice(2), { cwd })).exitCode).toBe(1);
    for (const path of artifacts.paths) expect(read(path)).toContain("not-allowed");
  });
});
