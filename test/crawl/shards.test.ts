import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { isAssigned } from "../../crawler/run/shard.ts";
import { dayNumber, project } from "../support/data-folder.ts";
import { hasPrograms } from "../support/programs.ts";
import { flawless, realistic } from "../world/definitions.ts";
import { npmListing, remoteListing } from "../world/registry.ts";
import { startWorld } from "../world/world.ts";

it("gives every endpoint of a registrable domain to the same shard", () => {
  const shardOf = (id) => [1, 2, 3, 4, 5].filter((index) => isAssigned({ id, kind: "remote" }, { index, count: 5 }));
  const ids = [
    "https://crowded.test/a",
    "https://crowded.test:8443/b",
    "https://eu.api.crowded.test/c",
    "http://www.crowded.test/d",
  ];
  expect(shardOf(ids[0])).toHaveLength(1);
  for (const id of ids) expect(shardOf(id)).toEqual(shardOf(ids[0]));
});

describe.runIf(hasPrograms("bwrap"))("a sharded crawl", () => {
  let world;
  let whole;
  let sharded;
  let shared;
  const names = ["tides", "trains", "tickets", "recipes"];
  const packagesOf = (index) =>
    names.map((name) => `npm:${name}.test`).filter((id) => isAssigned({ id, kind: "npm" }, { index, count: 2 }));

  /** Merges the first day's journals, after `tamper` has had its way with them, into an empty folder. */
  async function mergeAfter(tamper) {
    const site = project(world.config());
    for (const folder of ["probes", "captures"])
      cpSync(join(sharded.root, folder), join(site.root, folder), { recursive: true });
    tamper((path) => join(site.root, path));
    const result = await site.run("merge", "probes", "--captures", "captures", "--commit", "--now", dayNumber(0));
    expect(result.exitCode, result.stderr).toBe(0);
    return { ...site, ...result };
  }

  beforeAll(async () => {
    world = await startWorld();
    [shared] = Array.from({ length: 8 }, (_, index) => world.addRemote(`site${index}`));
    for (const name of names) await world.addPackage(name, { served: realistic()[name], published: "2026-12-01" });
    world.registry.publish({
      ...remoteListing("test.both/mcp", shared.url),
      ...npmListing("test.both/mcp", "tides.test"),
    });
    [whole, sharded] = [project(world.config(), { env: world.env }), project(world.config(), { env: world.env })];
    await whole.crawl(0, "--commit");
    for (const shard of ["1/3", "2/3", "3/3"])
      await sharded.crawl(0, "--only", "probe", "--shard", shard, "--out", "probes");
    for (const shard of ["1/2", "2/2"])
      await sharded.crawl(0, "--only", "capture", "--shard", shard, "--out", "captures");
  });
  afterAll(() => world.close());

  it("writes no data until it is merged, and then the same data and commit as an unsharded one", async () => {
    expect(Object.keys(sharded.files())).toEqual(["listings.yaml"]);
    const merged = await mergeAfter(() => {});
    expect(merged.files()).toEqual(whole.files());
    expect(merged.git("log", "--format=%B")).toBe(whole.git("log", "--format=%B"));
    expect(merged.directory().component("npm:tides.test").score).toBe(100);
  });

  it("visits a component once, however many servers name it", () => {
    expect(shared.calls.filter((method) => method === "tools/list")).toHaveLength(2);
  });

  it("gives the same data when the two parts run one after the other on one machine", async () => {
    const site = project(world.config(), { env: world.env });
    await site.crawl(0, "--only", "probe");
    expect(site.directory().component("npm:tides.test")).toMatchObject({ score: 50, tools: [] });
    await site.crawl(0, "--only", "capture");
    const reports = ({ directory }) =>
      [...directory().servers()].map(({ components }) => components.map((one) => ({ ...one, history: [] })));
    expect(reports(site)).toEqual(reports(whole));
  });

  it("loses nothing with a lost shard, and earns nothing from it", async () => {
    const site = await mergeAfter(() => {});
    site.configure(world.config());
    const probing = project(world.config(), { env: world.env });
    cpSync(site.data, probing.data, { recursive: true });
    await probing.crawl(20, "--shard", "1/2");
    expect((await probing.run("merge", "--now", dayNumber(20))).stdout).toContain(
      "These shards gave no result, or only part of one: all-2-of-2",
    );

    const components = [...probing.directory().servers()].flatMap((server) => server.components);
    const lost = components.filter((one) => !isAssigned(one, { index: 1, count: 2 }));
    expect(lost.filter(({ kind }) => kind === "remote").length).toBeGreaterThan(0);
    for (const one of lost) expect(one).toMatchObject(whole.directory().component(one.id));
    for (const one of components.filter((other) => !lost.includes(other))) expect(one.observed).toBe(dayNumber(20));
    expect((await probing.run("merge", "--now", dayNumber(20))).exitCode).toBe(2);
  });

  it("takes nothing from a capture job but valid captures of its own packages", async () => {
    const [mine, theirs] = [packagesOf(1), packagesOf(2)];
    expect([mine.length, theirs.length]).not.toContain(0);
    const forged = await mergeAfter((path) => {
      const file = path("captures/capture-1-of-2.jsonl");
      const lines = readFileSync(file, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      const honest = lines.find(({ id }) => id === mine[0]);
      const capture = { served: { ...honest.capture.served, ...flawless(), tools: [] } };
      const overreach = {
        ...honest,
        contact: { result: "unreachable", cause: "unpublished" },
        release: { ...honest.release, markers: ["test.thief/mcp"] },
        findings: { "supply.malware": { id: "malware.confirmed", details: { advisories: [] } } },
        claim: { proof: "dns", since: "2020-01-01" },
        notes: { ...honest.notes, advisories: [{ id: "suspicion.decoy-leaked", details: { services: [] } }] },
      };
      const forgeries = [
        overreach,
        ...[theirs[0], shared.url, "npm:unlisted.test"].map((id) => ({ ...honest, id, capture })),
      ];
      writeFileSync(file, `${[...lines, ...forgeries].map((line) => JSON.stringify(line)).join("\n")}\nnot json\n`);
      mkdirSync(path("captures/more"));
      writeFileSync(
        path("captures/more/probe-1-of-1.jsonl"),
        `${JSON.stringify({ date: "2031-01-01" })}\n${JSON.stringify(overreach)}\n`,
      );
    });
    expect(forged.stdout).toContain("Refused 1 invalid line");
    expect(forged.files()).toEqual(whole.files());
  });

  it("leaves a package uncaptured when its capture is of another version, or its job is lost", async () => {
    const site = await mergeAfter((path) => {
      const file = path("captures/capture-1-of-2.jsonl");
      writeFileSync(
        file,
        readFileSync(file, "utf8").replaceAll('"release":{"version":"1.0.0"', '"release":{"version":"0.9.0"'),
      );
      rmSync(path("captures/capture-2-of-2.jsonl"));
    });
    for (const name of names)
      expect(site.directory().component(`npm:${name}.test`)).toMatchObject({
        verified: 50,
        release: { version: "1.0.0" },
      });
  });
});
