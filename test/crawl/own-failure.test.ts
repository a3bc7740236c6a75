import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { parse } from "yaml";
import { cli } from "../support/cli.ts";
import { crawler } from "../support/crawler.ts";
import { dayNumber } from "../support/data-folder.ts";
import { startWorld } from "../world/world.ts";

const worlds = [];
afterAll(() => Promise.all(worlds.map((world) => world.close())));

/** A directory of endpoints on `count` domains, whose own network can be cut off. */
async function directoryOf(count) {
  const world = await startWorld();
  worlds.push(world);
  world.endpoints.authority.trust();
  const names = Array.from({ length: count }, (_, index) => `site${index}`);
  for (const name of names) world.addRemote(name);
  const own = { isCutOff: false, connectTo: {} };
  const site = crawler(() => {
    const { network, ...config } = world.config();
    const connectTo = own.isCutOff ? { "*.test": "127.0.0.2:1" } : { ...network.connectTo, ...own.connectTo };
    return { ...config, network: { ...network, connectTo } };
  });
  const daysOut = () => names.map((name) => site.report(`https://${name}.test/mcp`).outage?.days.length ?? 0);
  return { ...site, world, names, own, daysOut };
}

it("lets nothing die in a new directory whose network refuses every connection", async () => {
  const site = await directoryOf(20);
  site.own.isCutOff = true;
  for (let day = 0; day < 8; day++) await site.probe(day);
  expect(new Set(site.daysOut())).toEqual(new Set([0]));
  expect(site.troubles()).toContain("own network looked down");
});

it("leaves hosts that were lost together unverified after a week, and neither scored nor dead", async () => {
  const site = await directoryOf(12);
  await site.probe(0);
  site.own.connectTo = Object.fromEntries(site.names.slice(0, 5).map((name) => [`${name}.test:443`, "127.0.0.2:1"]));
  for (const day of [1, 7, 8, 9, 10]) await site.probe(day);
  expect(site.report("https://site0.test/mcp")).toMatchObject({ score: 0, verified: 0, liveness: "live" });

  site.own.connectTo = {};
  await site.probe(11);
  expect(site.report("https://site0.test/mcp").score).toBeGreaterThan(50);
});

it("caps a bad certificate on the day that another host closes six ports", async () => {
  const site = await directoryOf(2);
  const ports = [8001, 8002, 8003, 8004, 8005, 8006];
  const open = site.world.config().network.connectTo["*.test:443"];
  const connectPortsTo = (address) => Object.fromEntries(ports.map((port) => [`ports.test:${port}`, address]));
  for (const port of ports) site.world.addRemote(`port${port}`, { url: `https://ports.test:${port}/mcp` });
  site.own.connectTo = connectPortsTo(open);
  await site.probe(0);
  expect(site.report("https://ports.test:8001/mcp").score).toBeGreaterThan(50);

  site.own.connectTo = connectPortsTo("127.0.0.2:1");
  site.world.endpoints.host("site0.test", { certificate: "expired" });
  await site.probe(1);
  expect(site.report("https://site0.test/mcp").score).toBe(0);
  expect(site.report("https://ports.test:8001/mcp").liveness).toBe("grace");
  expect(site.troubles()).not.toContain("network");
});

it("counts exactly the days on which a host was down and our network was not, and reports the others", async () => {
  const day = fc.record({ isCutOff: fc.boolean(), down: fc.subarray([0, 1, 2]) });
  await fc.assert(
    fc.asyncProperty(fc.array(day, { minLength: 8, maxLength: 10 }), async (days) => {
      const site = await directoryOf(6);
      let expected = site.names.map(() => 0);
      for (const [number, { isCutOff, down }] of days.entries()) {
        site.own.isCutOff = isCutOff;
        for (const [index, name] of site.names.entries())
          site.world.endpoints.host(`${name}.test`, { down: down.includes(index) });
        await site.probe(number);
        if (!isCutOff) expected = expected.map((out, index) => (out === 7 ? 7 : down.includes(index) ? out + 1 : 0));
        expect(site.daysOut()).toEqual(expected);
        expect(site.troubles().includes("own network")).toBe(isCutOff);
      }
    }),
    { numRuns: 4, endOnFailure: true },
  );
});

it("tells the operator that the crawl has stopped, on a schedule of its own", async () => {
  const site = await directoryOf(1);
  await site.probe(0);
  const health = (day, ...more) => cli(["health", "--data", site.dataDir, "--now", dayNumber(day), ...more]);
  expect((await health(2)).exitCode).toBe(0);
  expect((await health(7, "--max-age", "8")).exitCode).toBe(0);
  expect(await health(90)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("90 days ago") });

  const workflow = parse(readFileSync(new URL("../../.github/workflows/health.yml", import.meta.url), "utf8"));
  expect(workflow.on.schedule).toHaveLength(1);
  expect(workflow.jobs.health.steps.at(-1).run).toMatch(/ health$/);
});
