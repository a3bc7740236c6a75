import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { configuration, npx } from "../audit/fixtures.ts";
import { project } from "../support/data-folder.ts";
import { flawless } from "../world/definitions.ts";
import { npmListing } from "../world/registry.ts";
import { startWorld } from "../world/world.ts";

const world = await startWorld();
afterAll(() => world.close());

const [REAL, COPY, LISTED_COPY] = ["@harbour.test/mcp", "@harbuor.test/mcp", "@harbor.test/mcp"];
const SERVER = "io.github.harbour-test/mcp";
const repository = "https://github.com/harbour-test/mcp";
await world.npm.publish({ name: REAL, mcpName: SERVER, repository, served: flawless() });
await world.npm.publish({ name: COPY, mcpName: SERVER, repository, served: flawless() });
await world.npm.publish({ name: LISTED_COPY, mcpName: "test.other/mcp", repository });
world.registry.publish({ ...npmListing(SERVER, REAL), repository: { url: repository } });
world.registry.publish(npmListing("test.other/mcp", LISTED_COPY));
world.addRemote("copy", { about: { name: "io.github.harbuor-test/mcp", repository: { url: repository } } });

const directory = project(world.config(), { env: world.env });
writeFileSync(join(directory.root, ".mcp.json"), configuration({ real: npx(REAL), copy: npx(COPY) }));
await directory.crawl(0, "--only", "probe");

test("the directory warns of a package and of a listing, and names each original", () => {
  const warned = (name) => {
    const { warnings, components } = directory.directory().server(name);
    return [warnings, components[0].notes.map(({ details }) => details.original)];
  };
  expect(warned(SERVER)).toEqual([[], []]);
  expect(warned("test.other/mcp")).toEqual([["warning.look-alike"], [`npm:${REAL}`]]);
  expect(warned("io.github.harbuor-test/mcp")).toEqual([["warning.look-alike"], [SERVER]]);
  // Anyone can list any URL, so the endpoint itself is not blamed.
  expect(directory.directory().component("https://copy.test/mcp").warnings).toEqual([]);
});

test("audit --live fails the copy, with no data folder", async () => {
  const { stdout, exitCode } = await directory.run("audit", ".mcp.json", "--live", "--data", "none", "--json");
  const found = JSON.parse(stdout).servers.map(({ name, components }) => [
    name,
    components[0].violations.filter(({ rule }) => rule === "warning.look-alike").map(({ finding }) => finding.details),
  ]);
  expect(Object.fromEntries(found)).toEqual({ real: [], copy: [{ original: `npm:${REAL}`, copies: "marker" }] });
  expect(exitCode).toBe(1);
});

test("audit without it names the original of a slip, and of what only a look-alike lists", async () => {
  writeFileSync(join(directory.root, "remote.json"), configuration({ remote: { url: "https://copy.test/mcp" } }));
  const { stdout } = await directory.run("audit", ".mcp.json", "remote.json");
  expect(stdout).toContain(`one slip away from ${SERVER}`);
  expect(stdout).toContain(`one slip away from npm:${REAL}`);
});
