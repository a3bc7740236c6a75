import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { capturePath } from "../../crawler/store/paths.ts";
import { describeChange } from "../../scoring/change.ts";
import { project } from "../support/data-folder.ts";
import { startEndpoints } from "../world/endpoints.ts";
import { remoteListing } from "../world/registry.ts";
import { OVERRIDE, object, tool } from "./captures.ts";

const world = await startEndpoints();
afterAll(() => world.close());

test("a crawl tells drift from noise, names it, and takes back what a dispute sets aside", async () => {
  const first = tool({ description: "Searches 998 notes.", outputSchema: object({ hits: { type: "integer" } }) });
  const later = {
    counter: { description: "Searches 1,204 notes." },
    poisoned: { description: `Searches 998 notes. ${OVERRIDE}` },
    writer: { annotations: { readOnlyHint: false, destructiveHint: false } },
    output: { outputSchema: object({ hits: { type: "string" } }) },
  };
  const names = Object.keys(later);
  const urlOf = (name) => `https://${name}.test/mcp`;
  const serve = (name, fields) => world.add(urlOf(name), { definitions: { tools: [{ ...first, ...fields }] } });
  const listings = names.map((name) => remoteListing(`test.${name}/server`, urlOf(name)));
  const directory = project({ services: { others: "off" }, network: world.network() }, { env: world.env, listings });
  const report = (name) => directory.directory().component(urlOf(name));
  const earnedDays = (name) =>
    report(name)
      .categories.find(({ id }) => id === "stability")
      .signals.map(({ value }) => Math.round(value * 30));
  const stored = () => directory.files()[capturePath(urlOf("counter"))];

  for (const name of names) serve(name);
  await directory.crawl(0);
  const captured = stored();
  for (const name of names) serve(name, later[name]);
  await directory.crawl(6);

  expect(stored()).toBe(captured);
  expect(captured).toContain("998 notes");
  expect(names.map(earnedDays)).toEqual([
    [6, 6, 6],
    [6, 0, 0],
    [6, 0, 0],
    [0, 6, 0],
  ]);
  expect(names.map((name) => report(name).changes.map(({ changes }) => describeChange(changes[0])))).toEqual([
    [],
    ["search: description gained flagged text (override)"],
    ["search: annotations.readOnlyHint no longer says read-only"],
    ["search: outputSchema.hits changed type (integer → string)"],
  ]);

  const [{ detail: rule, textHash }] = report("poisoned").changes[0].changes;
  const dispute = { component: urlOf("poisoned"), rule, textHash, reason: "It quotes an example." };
  writeFileSync(join(directory.data, "disputes.yaml"), stringify([dispute]));
  await directory.crawl(7);
  expect(earnedDays("poisoned")).toEqual([7, 7, 1]);
});
