import { afterAll, expect, it } from "vitest";
import { crawl } from "../../crawler/run/crawl.ts";
import { WHOLE_CRAWL } from "../../crawler/run/shard.ts";
import { crawler } from "../support/crawler.ts";
import { dayNumber } from "../support/data-folder.ts";
import { flawless } from "../world/definitions.ts";
import { malware } from "../world/osv.ts";
import { npmListing } from "../world/registry.ts";
import { startWorld } from "../world/world.ts";

const world = await startWorld();
afterAll(() => world.close());

it("goes on checking a package that no live listing names, and never runs it", async () => {
  const site = crawler(world.config);
  const add = (name, more = {}) => world.addPackage(name, { served: flawless(), published: "2026-12-01", ...more });
  await world.npm.publish({ name: "colours.test" });
  for (const name of ["deleted", "pulled", "honest", "updated"]) await add(name);
  await add("dropped", { dependencies: { "colours.test": "^1.0.0" } });
  await site.probe(0);

  await add("updated", { version: "1.0.1" });
  await add("brief");
  for (const name of ["deleted", "pulled", "honest", "updated", "brief"])
    world.registry.setStatus(`test.${name}/mcp`, "deleted");
  world.registry.publish({ ...npmListing("test.dropped/mcp", "dropped.test"), packages: [] });
  world.npm.unpublish("pulled.test");
  world.osv.publish(
    ...["deleted", "pulled", "colours", "brief"].map((name) => malware({ id: `MAL-${name}`, name: `${name}.test` })),
    malware({ id: "MAL-updated", name: "updated.test", versions: ["1.0.1"] }),
  );
  await site.run(1, (run) => crawl(run, WHOLE_CRAWL));

  for (const name of ["deleted", "pulled", "dropped", "brief"])
    expect(site.report(`npm:${name}.test`), name).toMatchObject({ score: 0, critical: ["critical.malware"] });
  expect(site.report("npm:updated.test").warnings).toEqual(["warning.latest-critical"]);
  expect(site.report("npm:honest.test")).toMatchObject({ warnings: [], observed: dayNumber(1), tools: [] });

  // A component reads the same alone as in its deleted server's report.
  expect(site.report("npm:honest.test")).toMatchObject({ score: 0, liveness: "dead" });
  expect(site.report("npm:honest.test").history.at(-1)).toMatchObject({ score: 0, cause: "deleted" });
  expect(site.report("npm:dropped.test").liveness).toBe("live");
});
