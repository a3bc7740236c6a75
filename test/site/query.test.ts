import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Catalogue, directoryOrder, matchingTool } from "../../site/directory/query.ts";
import { shardCount, shardsOf } from "../../site/directory/shards.ts";
import { displayName, entryOf, toneOf } from "../../site/entry.ts";
import { crowd, remote, SERVERS, server } from "./servers.ts";

const { dead: _dead, deleted: _deleted, unvisited: _unvisited, ...listed } = SERVERS;
const catalogue = new Catalogue().add(Object.values(listed).map(entryOf));
const found = (query) =>
  catalogue.find(query).map(({ entry }) => Object.keys(listed).find((key) => listed[key].slug === entry.slug));
const namesFound = (servers, query) =>
  new Catalogue()
    .add(servers.map(entryOf))
    .find(query)
    .map(({ entry }) => entry.name);

describe("the directory", () => {
  it.each([
    [{ band: "partly" }, ["crawlGap", "walled"]],
    [{ band: "low" }, []],
    [{ band: "unscored" }, ["bare"]],
    [{ kind: "npm", warnings: "none" }, ["careless", "crawlGap"]],
    [{ auth: "open" }, []],
    [{ liveness: "degraded" }, ["decaying"]],
    [{ warnings: "critical" }, ["badSibling", "hostile"]],
    [{ claimed: "yes" }, ["flawless"]],
    [{ publisher: "test.wall" }, ["walled"]],
    [{ q: "  HIGH_water  predict " }, ["flawless"]],
    [{ q: "npm:pair.test" }, ["badSibling"]],
    [{ q: "(.*" }, []],
  ])("finds %j", (query, expected) => {
    expect(found(query)).toEqual(expected);
  });

  it.each([
    ["run-code", ["test.shell/a"]],
    ["no-run-code", ["test.mail/a", "test.tame/a"]],
    ["none", ["test.tame/a"]],
    ["unknown", ["test.old/a"]],
  ])("filters by power=%s, and never takes unknown powers for none", (power, expected) => {
    const servers = Object.entries({ shell: ["run-code", "send"], mail: ["send"], tame: [], old: undefined }).map(
      ([name, powers]) =>
        server(`test.${name}/a`, [remote(`https://${name}.test/`, { tools: [{ name: "a", tokens: 1, powers }] })]),
    );
    expect(namesFound(servers, { power })).toEqual(expected);
  });

  it("sorts what has no figure last", () => {
    expect(found({ sort: "tokens" }).slice(-3)).toEqual(["careless", "walled", "bare"]);
    expect(found({ sort: "changed" }).slice(0, 3)).toEqual(["hostile", "badSibling", "careless"]);
    expect(found({}).at(-1)).toBe("bare");
  });

  it("says which tool matched", () => {
    expect(matchingTool(entryOf(SERVERS.flawless), { q: "high_water" })).toBe("predict_high_water");
    expect(matchingTool(entryOf(SERVERS.flawless), { q: "tides" })).toBeUndefined();
  });

  it("puts a match in the name first, and does not count the io.github. that most names start with", () => {
    const servers = [
      server("io.github.a/maps"),
      server("io.github.b/issues", [], { description: "For GitHub" }),
      server("io.github.c/github"),
    ];
    expect(namesFound(servers, { q: "github" })).toEqual(["io.github.c/github", "io.github.b/issues"]);
    expect(namesFound(servers, { q: "io.github.a/maps" })).toEqual(["io.github.a/maps"]);
  });

  it("can hide what answers but is not MCP", () => {
    const servers = ["not-mcp", "open", undefined].map((access) =>
      server(`test.a/${access}`, [remote("https://a.test/", { access })]),
    );
    expect(namesFound(servers, { liveness: "hide-not-mcp" })).toEqual(["test.a/open", "test.a/undefined"]);
  });

  it("keeps three of a publisher's 1,000 entries in place, and the rest behind everyone else", () => {
    const crowded = new Catalogue().add([...crowd(1000), SERVERS.careless].map(entryOf));
    const matches = crowded.find({});
    expect(matches).toHaveLength(1001);
    expect(matches.slice(0, 5).map(({ more }) => more)).toEqual([undefined, undefined, 997, undefined, undefined]);
    expect(matches[3].entry.slug).toBe(SERVERS.careless.slug);
    expect(crowded.find({ publisher: "test.crowd" }).filter(({ more }) => more === undefined)).toHaveLength(1000);
  });

  it("has one order, whatever order its parts arrive in", async () => {
    const entries = [...crowd(15), ...Object.values(listed)].map(entryOf);
    const shuffles = fc.shuffledSubarray(entries, { minLength: entries.length });
    await fc.assert(
      fc.property(shuffles, (shuffled) => void expect(directoryOrder(shuffled)).toEqual(directoryOrder(entries))),
      { numRuns: 20 },
    );
  });

  it.each([0, 1, 400, 401, 2900, 2901, 30_000])("splits %i entries into shards that lose none", (count) => {
    const items = Array.from({ length: count }, (_, index) => index);
    expect(shardsOf(items).flat()).toEqual(items);
    expect(shardsOf(items)).toHaveLength(shardCount(count));
  });
});

it("draws a score green only when nothing qualifies it", () => {
  const tones = Object.fromEntries(Object.entries(SERVERS).map(([key, report]) => [key, toneOf(entryOf(report))]));
  expect(tones).toMatchObject({
    flawless: "high",
    badSibling: "medium",
    decaying: "medium",
    walled: "partly",
    dead: "low",
    deleted: "low",
    bare: "unscored",
  });
});

it.each([
  ["com.example.mcp/mcp", "example mcp"],
  ["io.github.ada/mcp-server", "ada mcp-server"],
  ["test.tides/tides", "tides"],
])("shows %s as %s", (name, shown) => {
  expect(displayName({ name })).toBe(shown);
});
