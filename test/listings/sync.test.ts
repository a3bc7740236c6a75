import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterAll, beforeEach, describe, expect, it } from "vitest";
import { toListing } from "../../crawler/services/registry/normalize.ts";
import { LenientServerJson } from "../../crawler/services/registry/server-json.ts";
import { Listing } from "../../scoring/listing.ts";
import { project } from "../support/data-folder.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";
import { npmListing, remoteListing, startRegistry } from "../world/registry.ts";

const registry = await startRegistry();
afterAll(() => registry.close());
beforeEach(() => {
  registry.rows.clear();
  registry.trouble = undefined;
});

// With every other service off, nothing that a listing names is contacted.
const config = { services: { registry: registry.url, others: "off" }, network: { retries: 0 } };
const names = (site) =>
  site
    .directory()
    .listings()
    .map(({ name }) => name);
const normalised = (server) => toListing(LenientServerJson.parse(server), { status: "active", origin: "registry" });

describe("the registry", () => {
  it("is read to its last page, and a cut-short or empty pass removes nothing", async () => {
    for (let index = 0; index < 250; index++)
      registry.publish(npmListing(`test.many/server-${index}`, `server-${index}.test`));
    const site = project(config);
    expect((await site.crawl(0)).stdout).toContain("250 new");

    registry.trouble = (page) => page === 1 && 500;
    expect((await site.crawl(1)).stderr).toContain("cut short after 100 servers");
    registry.trouble = undefined;
    registry.rows.clear();
    await site.crawl(2);
    expect(names(site)).toHaveLength(250);
    expect(await site.run("health")).toMatchObject({
      exitCode: 1,
      stdout: "The registry service has been failing since 2027-02-02.",
    });
  });

  it("keeps rows that break the schema, and names that differ only in case or punctuation", async () => {
    const twins = [
      "test.Twin/mcp",
      "test.twin/mcp",
      "test.twin/a-b",
      "test.twin/a_b",
      "test.twin/..",
      "test.twin/../../escape",
    ];
    for (const name of twins) registry.publish({ name });
    registry.publish({
      name: "test.odd/row",
      version: 3,
      repository: {},
      packages: [null, { registryType: "cargo", identifier: "odd", packageArguments: "x" }],
    });
    registry.publish(npmListing("test.old/row", "old.test"), "deprecated");
    registry.rows.set("nameless", { server: { description: "no name" } });
    const site = project(config);
    expect((await site.crawl(0)).stderr).toContain("Skipped 1 registry rows");

    expect(names(site)).toEqual([...twins, "test.odd/row", "test.old/row"].sort());
    expect(new Set(Object.keys(site.files()).map((path) => path.toLowerCase())).size).toBe(
      Object.keys(site.files()).length,
    );
    expect(site.directory().server("test.twin/mcp")).toMatchObject({ score: null, components: [] });
    expect(site.directory().server("test.old/row")).toMatchObject({ status: "deprecated", liveness: "live" });
    expect(site.directory().component("other:cargo/odd").categories[0].signals[0].finding.id).toBe(
      "unverified.unsupported-kind",
    );
  });

  it("kills only the server whose listing is deleted", async () => {
    registry.publish(npmListing("test.first/shared", "shared.test"));
    registry.publish(npmListing("test.second/shared", "shared.test"));
    const site = project(config);
    await site.crawl(0);
    expect(site.directory().server("test.first/shared").components[0].otherListings).toBe(1);

    registry.setStatus("test.second/shared", "deleted");
    expect((await site.crawl(1)).stdout).toContain("Deleted from the registry:\n- test.second/shared");
    expect(site.directory().server("test.second/shared")).toMatchObject({
      status: "deleted",
      liveness: "dead",
      score: 0,
    });
    expect(site.directory().server("test.first/shared")).toMatchObject({
      liveness: "live",
      components: [{ otherListings: 0 }],
    });
  });

  it("keeps a hostile name from acting in a commit message", async () => {
    registry.publish({ name: "test.x/[skip ci]\n\nFixes #1 \u001b[2J" });
    const site = project(config);
    await site.crawl(0, "--commit");
    expect(site.git("log", "--format=%B")).toContain("- test.x/?skip?ci??Fixes??1??u?1B??2J");
  });

  it.runIf(sharedData())("loads every real entry and name, with none lost or merged", async () => {
    for (const { entry_name: name, status } of readJsonLines(sharedData("registry/listing-2026-06-12.jsonl.gz")))
      registry.publish({ name }, status);
    const entries = readJsonLines(sharedData("registry/servers.jsonl.gz"));
    for (const row of entries) registry.rows.set(row.server.name, row);
    const site = project({ ...config, network: {} });
    await site.crawl(0);

    const listings = new Map(
      site
        .directory()
        .listings()
        .map((listing) => [listing.name, listing]),
    );
    expect([...listings.keys()]).toEqual([...registry.rows.keys()].sort());
    for (const { server } of entries) {
      const declared = new Set([
        ...(server.packages ?? []).map((one) => one.registryType + one.identifier),
        ...(server.remotes ?? []).map(({ url }) => url),
      ]);
      expect(listings.get(server.name).components, server.name).toHaveLength(declared.size);
    }
    expect([...site.directory().servers()].filter(({ liveness }) => liveness !== "live")).toEqual([]);
  });
});

describe("listings.yaml", () => {
  const listed = [npmListing("test.local/one", "one.test"), npmListing("test.local/two", "two.test")];

  it("adds and removes its own servers, but an emptied file removes none and it cannot replace the registry's", async () => {
    const site = project(config, { listings: listed });
    await site.crawl(0);
    writeFileSync(join(site.data, "listings.yaml"), "");
    await site.crawl(1);
    expect(names(site)).toEqual(["test.local/one", "test.local/two"]);

    registry.publish({ name: "test.local/one", description: "From the registry" });
    writeFileSync(
      join(site.data, "listings.yaml"),
      `\ufeff${JSON.stringify(listed.slice(0, 1), null, 2).replaceAll("\n", "\r\n")}`,
    );
    await site.crawl(2);
    expect(site.directory().listings()).toMatchObject([{ name: "test.local/one", description: "From the registry" }]);
  });

  it.each([
    ["- name: test.a/b\n  packages: [\n", /listings\.yaml:3: /],
    ["- name: test.a/b\n- name: no-slash\n", /listings\.yaml:2: 1\.name: must look like/],
    ["- name: test.a/b\n  version: 1.10\n", /listings\.yaml:2: 0\.version: must be text; put it in quotes/],
    ["- name: test.a/b\n  remote:\n    - url: https://a.test\n", /listings\.yaml:2: 0\.remote: unknown key/],
    [
      "- name: test.a/b\n  packages:\n    - registryType: npm\n",
      /listings\.yaml:3: 0\.packages\.0\.identifier: .*missing/,
    ],
    ["- name: test.a/b\n  remotes:\n    - url: a.test/mcp\n", /listings\.yaml:3: .*http or https URL/],
    ["- name: test.a/b\n- name: test.a/b\n", /listings\.yaml:2: .*listed twice/],
    ["- name: test.a/b\n  packages:\n    - { registryType: NPM, identifier: a }\n", /listings\.yaml:3: .*lower case/],
    ["name: test.a/b\n", /listings\.yaml:1: must be a list/],
  ])("refuses %j with its line, and overwrites nothing", async (text, message) => {
    const site = project(config);
    writeFileSync(join(site.data, "listings.yaml"), text);
    const { exitCode, stderr } = await site.run("crawl");
    expect(stderr).toMatch(message);
    expect(exitCode).toBe(2);
    expect(site.files()).toEqual({ "listings.yaml": text });
  });
});

describe("one entry", () => {
  it("fills a URL's placeholders from their defaults, and leaves the rest", () => {
    const variables = { region: { default: "eu" }, key: { default: "leaked", isSecret: true } };
    const { components } = normalised({
      name: "test.a/b",
      remotes: [
        { url: "https://{region}.a.test/mcp", variables },
        { url: "https://a.test/{key}", variables },
      ],
    });
    expect(components.map(({ id }) => id)).toEqual(["https://eu.a.test/mcp", "https://a.test/{key}"]);
  });

  it("stores no secret that a listing published", () => {
    const headers = [{ name: "Authorization", value: "Bearer live-token", isSecret: true }];
    expect(
      JSON.stringify(normalised({ name: "test.a/b", remotes: [{ url: "https://a.test", headers }] })),
    ).not.toContain("live-token");
  });

  it("is one component when it declares one URL for two transports", () => {
    const remotes = ["sse", "streamable-http"].flatMap((type) => remoteListing("", "https://a.test/mcp", type).remotes);
    expect(normalised({ name: "test.a/b", remotes }).components).toMatchObject([{ transport: "streamable-http" }]);
  });

  it("gives a valid listing whatever its fields hold", async () => {
    const key = fc.constantFrom(
      ..."packages remotes repository url type identifier registryType version transport headers variables value default name packageArguments __proto__".split(
        " ",
      ),
    );
    const leaves = [
      fc.constantFrom("npm", "oci", "mcpb", "pypi", "sse", "https://a.test/{x}", "{constructor}", "a:b@c/d", ""),
      fc.string(),
    ];
    const anything = fc.anything({
      key,
      values: [...leaves, fc.integer(), fc.boolean(), fc.constant(null)],
      maxDepth: 4,
    });
    const component = fc.record({
      registryType: leaves[0],
      identifier: fc.oneof(...leaves),
      url: fc.oneof(...leaves),
      version: anything,
      transport: anything,
      variables: anything,
      packageArguments: anything,
      headers: anything,
    });
    const list = fc.oneof(anything, fc.array(component));
    await fc.assert(
      fc.property(
        fc.record({ name: fc.string({ minLength: 1 }), packages: list, remotes: list, repository: anything }),
        (server) => {
          expect(Listing.safeParse(normalised(server)).error).toBeUndefined();
        },
      ),
    );
  });
});
