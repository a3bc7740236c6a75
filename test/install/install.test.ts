import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { gitIn } from "../support/data-folder.ts";
import { scratch } from "../support/scratch.ts";
import { flawless } from "../world/definitions.ts";
import { startEndpoints } from "../world/endpoints.ts";
import { startNpmRegistry } from "../world/npm-registry.ts";
import { startOsv } from "../world/osv.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const loopbackOnly = `--import=${new URL("../support/loopback-only.js", import.meta.url)}`;
const npm = (cwd, ...args) =>
  execa("npm", [...args, "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"], { cwd });

const [endpoints, registry, osv] = await Promise.all([startEndpoints(), startNpmRegistry(), startOsv()]);
afterAll(() => Promise.all([endpoints.close(), registry.close(), osv.close()]));
const url = "https://tides.test/mcp";
endpoints.add(url);
await registry.publish({ name: "tides", version: "1.0.0", published: "2025-01-01", served: flawless() });

/** The work tree as a commit of its own, so that what is tested is what is here, and the checkout is left alone. */
const source = scratch();
function commitWorkTree() {
  const files = gitIn(root)("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ":!data").split("\0");
  for (const file of files) if (file && existsSync(join(root, file))) cpSync(join(root, file), join(source, file));
  const git = gitIn(source);
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--quiet", "--message", "The work tree");
}

const SOURCES = {
  async "npm pack"() {
    const packed = scratch();
    await npm(source, "ci", "--ignore-scripts", "--include=dev");
    await npm(source, "pack", "--pack-destination", packed);
    return join(packed, readdirSync(packed)[0]);
  },
  "a git URL": async () => `git+${pathToFileURL(source)}`,
};

const folders = Object.fromEntries(Object.keys(SOURCES).map((from) => [from, newProject()]));
beforeAll(async () => {
  commitWorkTree();
  await Promise.all(
    Object.entries(SOURCES).map(async ([from, specOf]) => npm(folders[from], "install", await specOf())),
  );
}, 600_000);

function newProject() {
  const services = { endpoints: "default", npm: registry.url, osv: osv.url, others: "off" };
  const listing = {
    name: "test.tides/mcp",
    description: "Tide tables",
    version: "1.0.0",
    remotes: [{ type: "streamable-http", url }],
    packages: [{ registryType: "npm", identifier: "tides", transport: { type: "stdio" } }],
  };
  return scratch({
    "package.json": '{ "type": "module", "private": true }',
    "mcp-trust.yaml": stringify({ services, network: endpoints.network() }),
    "data/listings.yaml": stringify([listing]),
    "mcp.json": JSON.stringify({ mcpServers: { remote: { url }, local: { command: "npx", args: ["tides"] } } }),
  });
}

describe.each(Object.keys(SOURCES))("installed from %s", (from) => {
  const cwd = folders[from];
  const bin = join(cwd, "node_modules/.bin/mcp-trust");
  const run = (...args) => execa(bin, args, { cwd, env: { ...endpoints.env, NODE_OPTIONS: loopbackOnly } });

  test("it checks, crawls a fresh data folder, builds the site and audits", async () => {
    const checked = JSON.parse((await run("check", url, "--json")).stdout);
    expect(checked.tools).toHaveLength(3);

    await run("crawl");
    await run("build");
    const { slug, components } = JSON.parse(
      readFileSync(join(cwd, "public/servers/test.tides--mcp/report.json"), "utf8"),
    );
    expect(components.map(({ tools }) => tools.length)).toEqual([3, 3]);
    expect(components.find(({ id }) => id === url).score).toBe(checked.score);
    expect(readFileSync(join(cwd, "public/servers", slug, "index.html"), "utf8")).toContain("Tide tables");

    expect((await run("audit", "mcp.json")).stdout).toContain("2 servers: 2 passed");
    expect((await run("explain", "endpoint.tls")).stdout).toContain("tls.expired");
    expect((await run("check", "--", bin, "mcp")).stdout).toContain("Score: 100 of 100");
  });

  test("every command loads", async () => {
    const commands = [...(await run("--help")).stdout.split("Commands:")[1].matchAll(/^ {2}(?!help)([a-z]+)/gm)].map(
      ([, name]) => name,
    );
    expect(commands).toContain("doctor");
    for (const name of commands) expect((await run(name, "--help")).stdout).toContain("Usage: mcp-trust");
  });

  test("the library's documented example type-checks and runs", async () => {
    const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(join(root, "docs/library.md"), "utf8"));
    writeFileSync(join(cwd, "example.ts"), `${example}\n// @ts-expect-error\nreport.score satisfies string;\n`);
    const types = ["--types", "node", "--typeRoots", join(root, "node_modules/@types")];
    await execa(
      join(root, "node_modules/.bin/tsc"),
      ["example.ts", "--noEmit", "--strict", "--module", "nodenext", ...types],
      { cwd },
    );

    writeFileSync(
      join(cwd, "evidence.yaml"),
      "id: npm:x\nkind: npm\nservers: []\nhistory: []\nfindings: { provenance.license: { id: license.absent } }",
    );
    expect((await execa(process.execPath, ["example.ts", "evidence.yaml"], { cwd })).stdout).toBe(
      "0 provenance.license",
    );
  });
});
