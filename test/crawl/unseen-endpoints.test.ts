import { afterAll, beforeAll, expect, it } from "vitest";
import { Config } from "../../crawler/config.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { crawl } from "../../crawler/run/crawl.ts";
import { WHOLE_CRAWL } from "../../crawler/run/shard.ts";
import { openDirectory } from "../../crawler/store/directory.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { entryOf } from "../../site/entry.ts";
import { securityEventsIn } from "../../site/lib/events.ts";
import { badgeOf } from "../../site/pipeline/badge.ts";
import { dayNumber } from "../support/data-folder.ts";
import { rubric, rubricText } from "../support/rubric.ts";
import { scratch } from "../support/scratch.ts";
import { flawless, poisonedTool } from "../world/definitions.ts";
import { startWorld } from "../world/world.ts";

let world;
beforeAll(async () => {
  world = await startWorld();
  world.endpoints.authority.trust();
});
afterAll(() => world.close());

/** An empty directory over an emptied registry. */
function newDirectory() {
  world.registry.rows.clear();
  const dataDir = scratch();
  const server = (name) => openDirectory(dataDir, rubric).server(`test.${name}/mcp`);
  return {
    server,
    signal: (name, id) => signalsIn(server(name).components[0]).find((signal) => signal.id === id),
    async crawl(day) {
      const config = Config.parse(world.config());
      const context = { config, network: createNetwork(config), today: dayNumber(day) };
      const run = { dataDir, rubric, rubricText, tally: {}, progress: { update() {}, note: expect.fail }, context };
      await crawl(run, WHOLE_CRAWL).finally(() => context.network.close());
    },
  };
}

const filler = (name, fields) => ({ name, description: "Lists tides.", inputSchema: { type: "object" }, ...fields });
const nested = Array.from({ length: 400 }).reduce((items) => ({ type: "array", items }), {});
const hiding = (...tools) => ({ definitions: { tools: [...tools, poisonedTool()] } });

it.each([
  ["a 401", { auth: "oauth" }],
  ["9 MB of padding", hiding(filler("pad", { description: "tide ".repeat(1_800_000) }))],
  ["a deeply nested schema", hiding(filler("deep", { inputSchema: nested }))],
  ["5,001 tools", hiding(...Array.from({ length: 5000 }, (_, index) => filler(`a_${index}`)))],
])("%s leaves flagged text standing, dated, in the report, the badge and the feed", async (_, change) => {
  const directory = newDirectory();
  const endpoint = world.addRemote("poisoned", hiding());
  await directory.crawl(0);
  Object.assign(endpoint, change);
  await directory.crawl(9);

  const server = directory.server("poisoned");
  expect(directory.signal("poisoned", "tools.described").status).toBe("unverified");
  expect(server.components[0].warnedSince).toEqual({ "warning.flagged-text": dayNumber(0) });
  expect(badgeOf(entryOf(server), false)).toContain(`since ${dayNumber(0)}`);
  expect(securityEventsIn(server, dayNumber(9), rubric)).toMatchObject([
    { kind: "warning.flagged-text", date: dayNumber(0) },
  ]);

  Object.assign(endpoint, { auth: "open", definitions: flawless() });
  await directory.crawl(10);
  expect(directory.server("poisoned").warnings).toEqual([]);
});

it.each([
  ["no crawl", []],
  ["403s", [1, 8, 15, 22, 29]],
])("30 days of %s earn no stability and no uptime", async (_, forbidden) => {
  const directory = newDirectory();
  const endpoint = world.addRemote("unseen");
  await directory.crawl(0);
  const { score } = directory.server("unseen");
  endpoint.trouble = 403;
  for (const day of forbidden) await directory.crawl(day);
  endpoint.trouble = undefined;
  await directory.crawl(30);
  expect(directory.server("unseen").score).toBe(score);
  await directory.crawl(31);
  expect(directory.signal("unseen", "stability.no-escalation").value).toBe(1 / 30);
});

it("days on which the handshake failed earn no uptime, however few", async () => {
  const directory = newDirectory();
  const endpoint = world.addRemote("patchy");
  for (const day of [0, 1, 2, 3]) {
    endpoint.trouble = day % 3 === 0 ? undefined : 403;
    await directory.crawl(day);
  }
  expect(directory.signal("patchy", "transport.uptime").finding.details).toEqual({ since: dayNumber(0), unseen: 2 });
});

it("a 403 page on port 80 passes only in a crawl that found the port open elsewhere", async () => {
  const directory = newDirectory();
  world.addRemote("filtered");
  world.endpoints.host("filtered.test", { plain: 403 });
  await directory.crawl(0);
  expect(directory.signal("filtered", "endpoint.https")).toMatchObject({ status: "unverified", obstacle: "crawler" });
  world.addRemote("redirecting");
  await directory.crawl(1);
  expect(directory.signal("filtered", "endpoint.https").finding.id).toBe("https.refused");
});
