import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { directoryOrder } from "../../site/directory/order.ts";
import { entryOf } from "../../site/entry.ts";
import { displayName, toneOf } from "../../site/entry-view.ts";
import { searchOver } from "./search-over.ts";
import { crowd, remote, SERVERS, server } from "./servers.ts";

const { dead: _dead, deleted: _deleted, unvisited: _unvisited, ...listed } = SERVERS;
const directory = searchOver(Object.values(listed));
const found = async (query) =>
  (await directory.matches(query)).map(({ entry }) =>
    Object.keys(listed).find((key) => listed[key].slug === entry.slug),
  );
const namesFound = (servers, query) => searchOver(servers).names(query);

describe("the directory", () => {
  it.each([
    [{ band: "partly" }, ["crawlGap", "walled"]],
    [{ band: "low" }, ["badSibling", "hostile"]],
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
  ])("finds %j", async (query, expected) => {
    expect(await found(query)).toEqual(expected);
  });

  it.each([
    ["run-code", ["test.shell/a"]],
    ["no-run-code", ["test.mail/a", "test.tame/a"]],
    ["none", ["test.tame/a"]],
    ["unknown", ["test.old/a"]],
  ])("filters by power=%s, and never takes unknown powers for none", async (power, expected) => {
    const servers = Object.entries({ shell: ["run-code", "send"], mail: ["send"], tame: [], old: undefined }).map(
      ([name, powers]) =>
        server(`test.${name}/a`, [remote(`https://${name}.test/`, { tools: [{ name: "a", tokens: 1, powers }] })]),
    );
    expect(await namesFound(servers, { power })).toEqual(expected);
  });

  it("sorts what has no figure last", async () => {
    expect((await found({ sort: "tokens" })).slice(-3)).toEqual(["careless", "walled", "bare"]);
    expect((await found({ sort: "changed" })).slice(0, 2)).toEqual(["hostile", "careless"]);
    expect((await found({})).at(-1)).toBe("bare");
  });

  it("says which tool matched", async () => {
    expect((await directory.matches({ q: "high_water" }))[0].tool).toBe("predict_high_water");
    expect((await directory.matches({ q: "tides" }))[0].tool).toBeUndefined();
  });

  it("puts a match in the name first, and does not count the io.github. that most names start with", async () => {
    const servers = [
      server("io.github.a/maps"),
      server("io.github.b/issues", [], { description: "For GitHub" }),
      server("io.github.c/github"),
    ];
    expect(await namesFound(servers, { q: "github" })).toEqual(["io.github.c/github", "io.github.b/issues"]);
    expect(await namesFound(servers, { q: "io.github.a/maps" })).toEqual(["io.github.a/maps"]);
  });

  it("can hide what answers but is not MCP", async () => {
    const servers = ["not-mcp", "open", undefined].map((access) =>
      server(`test.a/${access}`, [remote("https://a.test/", { access })]),
    );
    expect(await namesFound(servers, { liveness: "hide-not-mcp" })).toEqual(["test.a/open", "test.a/undefined"]);
  });

  it("keeps three of a publisher's 1,000 entries in place, and the rest behind everyone else", async () => {
    const crowded = searchOver([...crowd(1000), SERVERS.careless]);
    const matches = await crowded.matches({});
    expect(matches).toHaveLength(1001);
    expect(matches.slice(0, 5).map(({ more }) => more)).toEqual([undefined, undefined, 997, undefined, undefined]);
    expect(matches[3].entry.slug).toBe(SERVERS.careless.slug);
    expect((await crowded.matches({ publisher: "test.crowd" })).filter(({ more }) => more === undefined)).toHaveLength(
      1000,
    );
  });

  it("has one order, whatever order its parts arrive in", async () => {
    const entries = [...crowd(15), ...Object.values(listed)].map(entryOf);
    const shuffles = fc.shuffledSubarray(entries, { minLength: entries.length });
    await fc.assert(
      fc.property(shuffles, (shuffled) => void expect(directoryOrder(shuffled)).toEqual(directoryOrder(entries))),
      { numRuns: 20 },
    );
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
