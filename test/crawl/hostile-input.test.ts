import { hash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import * as fc from "fast-check";
import { afterAll, describe, expect, it, vi } from "vitest";
import { stringify } from "yaml";
import { judgeCapture } from "../../checks/capture.ts";
import { PACKAGE_ROOT } from "../../cli/package-root.ts";
import { crawlShard } from "../../crawler/run/crawl.ts";
import { merge } from "../../crawler/run/merge.ts";
import { serverPath } from "../../crawler/store/paths.ts";
import { readManifest } from "../../crawler/store/read.ts";
import { verifyScores } from "../../crawler/store/verify.ts";
import { crawler } from "../support/crawler.ts";
import { dayNumber } from "../support/data-folder.ts";
import { hasPrograms } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { flawless } from "../world/definitions.ts";
import { malware } from "../world/osv.ts";
import { startWorld } from "../world/world.ts";

vi.mock("../../checks/capture.ts", { spy: true });
// The real limit takes seconds to reach.
vi.mock("../../crawler/store/read.ts", async (original) => ({ ...(await original()), MAX_STORED_BYTES: 2 ** 20 }));

const world = await startWorld();
afterAll(() => world.close());
world.endpoints.authority.trust();
const URL = "https://tides.test/mcp";
const endpoint = world.addRemote("tides");
await world.addPackage("notes", { served: flawless(), published: "2026-12-01" });
const PACKAGE = "npm:notes.test";

const lines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
const CLOSING = { closing: { backlog: 0, services: {} } };
const serving = (text) => {
  const { tools } = flawless();
  const lists = { tools: "complete" };
  const served = { serverInfo: {}, tools, prompts: [], resources: [], resourceTemplates: [], lists };
  return { served: { ...served, instructions: text } };
};

/** A directory after one crawl, with ways to write and merge the journals of later days. */
async function directory() {
  const site = crawler(world.config);
  await site.probe(0);
  const { release } = site.report(PACKAGE);
  return {
    ...site,
    async probes(day, folder = scratch(), index = 1, count = 1) {
      await site.run(day, (run) => crawlShard(run, { index, count, only: "probe" }, folder));
      return folder;
    },
    captured: (day, text) =>
      lines(
        { date: dayNumber(day) },
        { id: PACKAGE, contact: { result: "answered" }, findings: {}, release, capture: serving(text) },
        CLOSING,
      ),
    merge: (day, probes, captures) => site.run(day, (run) => merge(run, { paths: [probes], captures })),
    date: () => readManifest(site.dataDir).date,
    instructions: () => site.directory().capture(PACKAGE)?.instructions,
  };
}

describe("a registry row", () => {
  const rowOf = ({ packages, inputs, uses, length }) => ({
    name: "test.bomb/mcp",
    packages: Array.from({ length: packages }, (_, index) => ({
      registryType: "cargo",
      identifier: `bomb${index}`,
      packageArguments: Array.from({ length: inputs }, () => ({
        value: "{a}".repeat(uses),
        variables: { a: { default: "\u200b".repeat(length) } },
      })),
    })),
  });
  afterAll(() => world.registry.rows.delete("test.bomb/mcp"));

  it("is stored small, however its variables expand, and stops nothing", async () => {
    const site = await directory();
    const sizes = { packages: 3, inputs: 80, uses: 680, length: 2048 };
    const shape = fc.record(
      Object.fromEntries(Object.entries(sizes).map(([key, max]) => [key, fc.integer({ min: 1, max })])),
    );
    let day = 0;
    await fc.assert(
      fc.asyncProperty(shape, async (given) => {
        world.registry.publish(rowOf(given));
        await site.probe(++day);
        expect(statSync(join(site.dataDir, serverPath("test.bomb/mcp"))).size).toBeLessThan(2 ** 20);
        expect(verifyScores(site.dataDir).mismatches).toEqual([]);
        expect(site.report(URL).observed).toBe(dayNumber(day));
      }),
      { numRuns: 10, examples: [[{ ...sizes, packages: 1 }], [{ ...sizes, uses: 2, length: 2000 }]] },
    );
    expect(site.notes).toContain("test.bomb/mcp declares too much, so it is listed with no component.");
  });

  it("is an error in listings.yaml if it declares too much", async () => {
    const site = crawler(world.config);
    writeFileSync(
      join(site.dataDir, "listings.yaml"),
      stringify([rowOf({ packages: 1, inputs: 80, uses: 2, length: 2000 })]),
    );
    await expect(site.probe(0)).rejects.toThrow(/listings.yaml:1: .*128,000 characters/);
  });

  it("hides no other by nesting deeply", async () => {
    world.registry.publish({ name: "test.bomb/mcp", _meta: JSON.parse(`${"[".repeat(1500)}${"]".repeat(1500)}`) });
    expect((await directory()).directory().listings()).toHaveLength(3);
  });
});

describe("a capture", () => {
  it("is judged once while it stays the same, with the same result", async () => {
    const site = await directory();
    const schemaOf = () => site.report(URL).categories.find(({ id }) => id === "schema-quality");
    const first = schemaOf();
    judgeCapture.mockClear();
    await site.merge(1, await site.probes(1));
    expect([judgeCapture.mock.calls.length, schemaOf()]).toEqual([0, first]);

    endpoint.definitions = { tools: [{ name: "new", inputSchema: { type: "object" } }] };
    await site.merge(2, await site.probes(2));
    expect(schemaOf().score).toBeLessThan(first.score);
  });

  it.each([
    ["could not be read back", "over-limit", () => "\u200b".repeat(200_000)],
    ["makes a check throw", "crawler-error", () => judgeCapture.mockImplementationOnce(() => JSON.parse("")) && "Text"],
  ])("that %s is unverified, and the rest of its visit counts", async (_, reason, prepare) => {
    const site = await directory();
    world.osv.publish(malware({ id: "MAL-1", name: "notes.test" }));
    await site.merge(1, await site.probes(1), scratch({ "capture-1-of-1.jsonl": site.captured(1, prepare()) }));
    world.osv.publish(malware({ id: "MAL-1", name: "notes.test", versions: ["9.0.0"] }));

    const { critical, categories } = site.report(PACKAGE);
    const signal = categories.flatMap(({ signals }) => signals).find(({ id }) => id === "schema.no-injection");
    expect([critical, signal.finding.id]).toEqual([["critical.malware"], `unverified.${reason}`]);
    expect(verifyScores(site.dataDir).mismatches).toEqual([]);
  });
});

describe("merge", () => {
  it("keeps the good shard and its date beside one from a year ahead", async () => {
    const site = await directory();
    const folder = await site.probes(366, await site.probes(1, scratch(), 1, 2), 2, 2);
    await site.merge(1, folder);
    expect(site.date()).toBe(dayNumber(1));
    expect(site.troubles()).toMatch(/: probe-2-of-2\.$/);
  });

  it("refuses journals that are ten days old, even of the stored day", async () => {
    const site = await directory();
    const folder = await site.probes(1);
    await site.merge(2, folder);
    await expect(site.merge(11, folder)).rejects.toThrow("no journal of a shard");
  });

  it.each(["capture-1-of-1.jsonl", "more/capture-1-of-2.jsonl more/capture-2-of-2.jsonl"])(
    "takes no capture, and says so, when %s claims the shares of a whole set",
    async (forged) => {
      const site = await directory();
      const files = [
        ...[1, 2].map((index) => [`capture-${index}-of-2.jsonl`, site.captured(1, "Honest")]),
        ...forged.split(" ").map((name) => [name, site.captured(1, "Forged")]),
      ];
      await site.merge(1, await site.probes(1), scratch(Object.fromEntries(files)));
      expect(site.instructions()).toBeUndefined();
      expect(site.troubles()).toContain("capture-1-of-2, capture-2-of-2");
    },
  );

  it("never stores a day that is not today or just past, nor a capture whose share is disputed", async () => {
    const offset = fc.constantFrom(0, 0, 0, -1, -10, 1, 365);
    const day = fc.record({
      gap: fc.integer({ min: 1, max: 12 }),
      probed: offset,
      captured: offset,
      forged: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(day, { minLength: 6, maxLength: 8 }), async (days) => {
        const site = await directory();
        let [today, stored] = [0, 0];
        for (const { gap, probed, captured, forged } of days) {
          today += gap;
          const text = `Use it ${"very ".repeat(today)}well.`;
          const probes = scratch({ "probe-1-of-1.jsonl": lines({ date: dayNumber(today + probed) }, CLOSING) });
          const captures = scratch({
            "capture-1-of-1.jsonl": site.captured(today + captured, text),
            ...(forged && { "capture-1-of-2.jsonl": site.captured(today + captured, "Forged") }),
          });
          const isUsable = probed === 0 || probed === -1;
          await site.merge(today, probes, captures).catch((error) => expect(error.message).toContain("no journal"));
          if (isUsable || captured === 0) stored = isUsable ? today + probed : today;
          expect(site.date()).toBe(dayNumber(stored));
          const isTaken = !forged && captured <= 0 && today + captured >= stored && (isUsable || captured === 0);
          expect(site.instructions() === text).toBe(isTaken);
          expect(site.instructions()).not.toBe("Forged");
        }
      }),
      { numRuns: 8, endOnFailure: true },
    );
  });
});

it.runIf(hasPrograms("jq"))("the workflow takes only the journal that each capture job vouches for", async () => {
  const root = scratch({
    "in/capture-1/capture-1-of-3.jsonl": "first",
    "in/capture-2/capture-2-of-3.jsonl": "replaced by the third job",
    "in/capture-3/capture-1-of-1.jsonl": "third",
    "in/capture-3/capture-1-of-3.jsonl": "third",
  });
  const job = (shard, sha256) => ({ outputs: { shard, sha256 } });
  const needs = {
    seal: { outputs: { artifact: "1" } },
    one: job("1/3", hash("sha256", "first")),
    two: job("2/3", hash("sha256", "second")),
    three: job("3/3", `${hash("sha256", "third")}\n1/3 ${hash("sha256", "third")}`),
    lost: { outputs: {} },
  };
  await execa(join(PACKAGE_ROOT, ".github/take-captures"), ["in", "out"], {
    cwd: root,
    env: { NEEDS: JSON.stringify(needs) },
  });
  expect(readdirSync(join(root, "out"))).toEqual(["capture-1-of-3.jsonl"]);
  expect(readFileSync(join(root, "out/capture-1-of-3.jsonl"), "utf8")).toBe("first");
});
