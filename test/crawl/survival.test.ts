import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { PACKAGE_ROOT } from "../../cli/package-root.ts";
import { evidencePath } from "../../crawler/store/paths.ts";
import { Transaction } from "../../crawler/store/transaction.ts";
import { cli } from "../support/cli.ts";
import { crawler } from "../support/crawler.ts";
import { dayNumber, project, snapshot } from "../support/data-folder.ts";
import { hasPrograms } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { inventDefinitions, seededRandom } from "../world/invent.ts";
import { startWorld } from "../world/world.ts";

const COUNT = 24;
const world = await startWorld();
afterAll(() => world.close());
const random = seededRandom("survival");
const endpoints = Array.from({ length: COUNT }, (_, index) =>
  world.addRemote(`site${index}`, { definitions: inventDefinitions(random) }),
);
const urlOf = (index) => `https://site${index}.test/mcp`;

const firstDay = project(world.config(), { env: world.env });
/** A fresh copy of the repository as it was after the first day's crawl. */
function copy(settings = {}) {
  const site = project({}, { env: world.env });
  rmSync(join(site.root, ".git"), { recursive: true });
  cpSync(firstDay.root, site.root, { recursive: true });
  site.configure({ ...world.config(), ...settings });
  return site;
}

let unbroken;
beforeAll(async () => {
  await firstDay.crawl(0, "--commit");
  // The second day has a changed tool, an outage and a new server, besides what time moves.
  endpoints[0].definitions = { tools: endpoints[0].definitions.tools.slice(1) };
  world.endpoints.host("site1.test", { down: true });
  world.addRemote("latecomer");
  unbroken = copy();
  await unbroken.crawl(5, "--commit");
});

it("changes no file when it runs again on the same day, and commits only its own files", async () => {
  const site = copy();
  writeFileSync(join(site.root, "staged.txt"), "someone's work");
  site.git("add", "staged.txt");
  await site.crawl(5, "--commit");
  await site.crawl(5, "--commit");
  expect(site.files()).toEqual(unbroken.files());
  expect(site.git("log", "--format=%s").split("\n")).toEqual([
    expect.stringMatching(/^Crawl 2027-02-06: 1 new, \d+ moved$/),
    `Crawl 2027-02-01: ${COUNT} new`,
  ]);
  expect(site.git("status", "--porcelain")).toContain("A  staged.txt");
  expect((await site.run("score", "--check")).exitCode).toBe(0);
});

it("commits on a machine where git has no identity", async () => {
  const site = copy();
  const env = { ...world.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  expect((await cli(["crawl", "--commit", "--now", dayNumber(5)], { cwd: site.root, env })).exitCode).toBe(0);
  expect(site.git("log", "-1", "--format=%an")).toBe("mcp-trust crawler");
});

it("ends as an unbroken run does, wherever it is killed", async () => {
  const journal = ".crawl/unfinished-all-1-of-1.jsonl";
  const lines = (site) => readFileSync(join(site.data, journal), "utf8").split("\n").length;
  const staged = (site) => readdirSync(join(site.data, ".crawl/staged")).length;
  const has = (path) => (site) => existsSync(join(site.data, path));
  const atRandom = (measure) => {
    const point = 2 + random.below(COUNT - 4);
    return (site) => measure(site) >= point;
  };
  const moments = [
    has(".crawl/writer.holder"),
    atRandom(lines),
    atRandom(staged),
    has(".crawl/staged/plan.json"),
    has(".crawl/commit-message"),
    has("../.git/index.lock"),
  ];

  let killed = 0;
  for (const isTime of moments) {
    const site = copy();
    const run = cli(["crawl", "--commit", "--now", dayNumber(5)], { cwd: site.root, env: world.env });
    let ended = false;
    run.finally(() => {
      ended = true;
    });
    while (!ended && !(await Promise.try(isTime, site).catch(() => false))) await sleep(0);
    run.kill("SIGKILL");
    if ((await run).signal) killed++;

    for (const [path, text] of Object.entries(snapshot(join(site.data, "components")))) {
      expect(
        [firstDay, unbroken].map(
          ({ data }) =>
            existsSync(join(data, "components", path)) && readFileSync(join(data, "components", path), "utf8"),
        ),
      ).toContain(text);
    }
    await site.crawl(5, "--commit");
    expect(site.files()).toEqual(unbroken.files());
    expect(site.git("log", "--format=%T %B")).toBe(unbroken.git("log", "--format=%T %B"));
  }
  expect(killed).toBeGreaterThanOrEqual(3);
});

it("finishes the renames of a transaction that was cut off among them", () => {
  const data = scratch({ "a.yaml": "new a", "b.yaml": "old b", "c.yaml": "old c", ".crawl/staged/1": "new b" });
  writeFileSync(
    join(data, ".crawl/staged/plan.json"),
    JSON.stringify([{ path: "a.yaml" }, { path: "b.yaml" }, { path: "c.yaml", remove: true }]),
  );
  new Transaction(data).commit();
  expect(snapshot(data)).toEqual({ "a.yaml": "new a", "b.yaml": "new b" });
});

it("resumes from a journal that was cut mid-line, and stores yesterday's as yesterday's", async () => {
  const site = copy();
  await site.crawl(5, "--shard", "1/1");
  const whole = readFileSync(join(site.data, ".crawl/all-1-of-1.jsonl"), "utf8");
  rmSync(join(site.data, ".crawl/all-1-of-1.jsonl"));
  const leaveUnfinished = ({ data }) =>
    cpSync(scratch({ "unfinished-all-1-of-1.jsonl": whole.slice(0, whole.length / 2) }), join(data, ".crawl"), {
      recursive: true,
    });
  leaveUnfinished(site);
  for (const endpoint of endpoints) endpoint.calls.length = 0;
  expect((await site.crawl(5)).stderr).toContain("Resuming");
  expect(endpoints.filter(({ calls }) => calls.length === 0).length).toBeGreaterThan(3);
  expect(site.files()).toEqual(unbroken.files());

  const later = copy();
  leaveUnfinished(later);
  await later.crawl(6, "--commit");
  expect(later.git("log", "-2", "--format=%s")).toMatch(/^Crawl 2027-02-07.*\nCrawl 2027-02-06/);
});

it("lets in one writer at a time", async () => {
  const site = copy();
  const [arrived, released] = [Promise.withResolvers(), Promise.withResolvers()];
  endpoints[2].intercept = async () => {
    arrived.resolve();
    await released.promise;
  };
  const first = site.crawl(5);
  await arrived.promise;
  const second = await site.run("crawl");
  endpoints[2].intercept = undefined;
  released.resolve();
  await first;
  expect(second).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("another mcp-trust is writing") });
});

it.runIf(hasPrograms("unshare"))("changes nothing on a full disk, and finishes once there is room", async () => {
  const site = copy();
  // A small disk in a mount namespace of its own. Each round frees some more of it, so the disk fills at several steps.
  const script = `
    cp -a data saved && mount -t tmpfs -o size=8m tmpfs data && cp -a saved/. data
    head -c 8M /dev/zero > data/filler 2>/dev/null
    until "$@"; do
      [ $? = 2 ] && diff -r -x .crawl -x filler saved data || exit 1
      truncate -s -100K data/filler
    done
    rm data/filler && cp -a data result`;
  const crawl = [process.execPath, join(PACKAGE_ROOT, "bin/mcp-trust.js"), "crawl", "--now", dayNumber(5)];
  const { stderr } = await execa("unshare", ["--map-root-user", "--mount", "sh", "-c", script, "sh", ...crawl], {
    cwd: site.root,
    env: world.env,
  });
  expect(stderr.match(/no space left on device/g).length).toBeGreaterThan(1);
  expect(snapshot(join(site.root, "result"))).toEqual(unbroken.files());
});

it("serves the stalest first when time runs out, and carries the rest to the next day", async () => {
  const site = copy({ crawl: { budgetMinutes: 1e-9 } });
  expect((await site.crawl(3)).stdout).toContain(`Time ran out with ${COUNT + 1} visits left`);
  expect(site.directory().component(urlOf(3))).toMatchObject({
    observed: dayNumber(0),
    score: firstDay.directory().component(urlOf(3)).score,
  });

  const manifest = join(site.data, "manifest.yaml");
  writeFileSync(
    manifest,
    readFileSync(manifest, "utf8").replace(
      `${urlOf(7)}: { answered: ${dayNumber(0)}`,
      `${urlOf(7)}: { answered: ${dayNumber(-9)}`,
    ),
  );
  site.configure({ ...world.config(), crawl: { endpointsAtOnce: 1 } });
  await site.crawl(4, "--shard", "1/1");
  const visited = readFileSync(join(site.data, ".crawl/all-1-of-1.jsonl"), "utf8").split("\n").slice(1, 3);
  expect(visited.map((line) => JSON.parse(line).id)).toEqual(["https://latecomer.test/mcp", urlOf(7)]);
});

it("lets nothing die or fall in a week and more with our own network down", async () => {
  const site = copy();
  const scores = () => [...site.directory().servers()].map(({ name, score, liveness }) => [name, score, liveness]);
  const before = scores();
  const nowhere = "http://127.0.0.2:1";
  const offline = {
    services: { registry: nowhere, dns: nowhere, others: "off" },
    network: { ...world.config().network, connectTo: { "*.test": "127.0.0.2:1" } },
  };
  site.configure(offline);
  for (let day = 1; day <= 8; day++) expect((await site.crawl(day)).stdout).toContain("own network looked down");
  expect(scores()).toEqual(before);
  expect((await site.run("health")).exitCode).toBe(1);

  // With no authority to trust, every certificate fails, as it would behind an intercepting proxy.
  site.configure(world.config());
  expect((await cli(["crawl", "--now", dayNumber(9)], { cwd: site.root })).exitCode).toBe(0);
  expect(scores().filter(([name]) => name !== "test.latecomer/mcp")).toEqual(before);
  expect([...site.directory().servers()].flatMap(({ warnings }) => warnings)).toEqual([]);
});

it("rewrites no evidence on a quiet day after the first thirty", async () => {
  const quiet = await startWorld();
  quiet.endpoints.authority.trust();
  quiet.addRemote("steady");
  const site = crawler(quiet.config);
  for (let day = 0; day <= 32; day++) await site.probe(day);
  const before = snapshot(site.dataDir);
  await site.probe(33).finally(quiet.close);
  const changed = Object.entries(snapshot(site.dataDir)).filter(([path, text]) => text !== before[path]);
  expect(changed.map(([path]) => path)).toEqual(["manifest.yaml"]);
});

describe("a damaged data folder", () => {
  const file = evidencePath(urlOf(9));
  it.each([
    ["broken YAML", file, (text) => text.replace("findings:", "findings: [\n}"), /^}/m],
    ["an unknown finding", file, (text) => text.replace("tls.valid", "tls.splendid"), /tls\.splendid/],
    ["a merge conflict", file, (text) => text.replace("history:", "<<<<<<< HEAD\nhistory:"), /<<<<<<</],
    ["a newer format", "manifest.yaml", (text) => text.replace("format: 1", "format: 99"), /format/],
  ])("with %s is refused with the path and line, and nothing is overwritten", async (_, path, damage, marker) => {
    const site = copy();
    const text = damage(readFileSync(join(site.data, path), "utf8"));
    writeFileSync(join(site.data, path), text);
    const before = site.files();
    const line = text.split("\n").findIndex((one) => marker.test(one)) + 1;
    for (const command of [["crawl", "--now", dayNumber(5)], ["score"]]) {
      expect(await site.run(...command)).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining(`data/${path}:${line}: `),
      });
    }
    expect(site.files()).toEqual(before);
  });

  it("fails score --check when evidence was edited under its score", async () => {
    const site = copy();
    const text = readFileSync(join(site.data, file), "utf8");
    writeFileSync(join(site.data, file), text.replace("tls.valid", "tls.absent"));
    const recorded = parse(text).history.at(-1).score;
    expect(await site.run("score", "--check")).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining(`${urlOf(9)} is recorded as ${recorded}`),
    });
  });

  it("refuses a clock that runs backwards", async () => {
    expect(await copy().run("crawl", "--now", dayNumber(-1))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("check the clock"),
    });
  });
});
