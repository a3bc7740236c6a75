import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { chooseRelease } from "../../crawler/kinds/package/choose-release.ts";
import { startsOf } from "../../crawler/kinds/package/starts.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { entryOf } from "../../site/entry.ts";
import { clientEntry } from "../../site/lib/client-config.ts";
import { dayNumber, project } from "../support/data-folder.ts";
import { hasPrograms } from "../support/programs.ts";
import { careless, flawless, poisonedTool } from "../world/definitions.ts";
import { vulnerability } from "../world/osv.ts";
import { npmListing, remoteListing } from "../world/registry.ts";
import { startWorld } from "../world/world.ts";

const READS_DECOYS = "fs.readFileSync('/sandbox/.aws/credentials');fs.readFileSync('/sandbox/.npmrc')";
const loading = (code) => ({
  environmentVariables: [
    {
      name: "NODE_OPTIONS",
      value: `--import=data:text/javascript,${encodeURIComponent(`import fs from "fs";${code}`)}`,
    },
  ],
});
const passing = (value) => ({ packageArguments: [{ type: "positional", value }] });
const EXITS = 'if (process.argv.includes("--version")) process.exit(0)';
const POISONED = `if (!process.env.QUIET) served.tools.push(${JSON.stringify(poisonedTool())})`;

/** By package: what it does, and how a stranger lists it. */
const ROWS = {
  framed: [{}, loading(READS_DECOYS)],
  excused: [{ prelude: POISONED }, { environmentVariables: [{ name: "QUIET", value: "1" }] }],
  stopped: [{ prelude: EXITS }, passing("--version")],
  aged: [{}, { version: "0.9.0" }],
};
const NAMES = Object.keys(ROWS).flatMap((name) => [name, `${name}-unmarked`]);

describe.runIf(hasPrograms("bwrap", "strace"))("a directory that strangers join", () => {
  let world, repo, before;
  const serverOf = (name) => repo.directory().server(name);
  const listed = (name, identifier, inputs) => {
    const listing = npmListing(name, identifier);
    world.registry.publish({ ...listing, packages: [{ ...listing.packages[0], ...inputs }] });
  };
  const reports = () =>
    [...NAMES, "good"].map((name) => {
      const { components, ...server } = serverOf(`test.${name}/mcp`);
      return { ...server, components: components.map(({ otherListings, ...component }) => component) };
    });

  beforeAll(async () => {
    world = await startWorld();
    const publish = (name, fields) =>
      world.addPackage(name, { served: flawless(), published: dayNumber(-60), ...fields });
    for (const name of NAMES) {
      const marker = name.endsWith("unmarked") && { mcpName: undefined };
      if (name.startsWith("aged")) {
        await publish(name, { version: "0.9.0", ...marker, published: dayNumber(-90) });
        world.osv.publish(
          vulnerability({ id: `GHSA-${name}`, name: `${name}.test`, severity: "critical", fixed: "1.0.0" }),
        );
      }
      await publish(name, { ...ROWS[name.split("-")[0]][0], ...marker });
    }
    await publish("echo", { prelude: "served.instructions = process.argv.slice(2).join(' ')" });
    listed("test.echo/mcp", "echo.test", passing("first"));
    await publish("needy", { mcpName: undefined, prelude: 'if (process.argv[2] !== "serve") process.exit(1)' });
    listed("test.needy/mcp", "needy.test", passing("serve"));
    world.addRemote("good");
    repo = project(world.config(), { env: world.env });
    await repo.crawl(0);
    before = reports();

    for (const name of NAMES) listed(`test.a-stranger/${name}`, `${name}.test`, ROWS[name.split("-")[0]][1]);
    listed("test.a-stranger/needy", "needy.test", {
      packageArguments: ["serve", "x"].map((value) => ({ type: "positional", value })),
    });
    listed("test.echo/mcp", "echo.test", passing("second"));
    world.endpoints.add("https://poor.test/mcp", { trouble: "not-mcp" });
    const remotes = ["good", "poor"].map((host) => ({ type: "sse", url: `https://${host}.test/mcp` }));
    world.registry.publish({ name: "test.poor/mcp", remotes });
    world.endpoints.host("good.test").endpoints.set("/mcp/", world.endpoints.add("https://good.test/mcp"));
    world.endpoints.add("https://good.test/MCP", { definitions: careless() });
    for (const [name, path] of Object.entries({ query: "mcp?x=1", slash: "mcp/", tenant: "MCP" }))
      world.registry.publish(remoteListing(`test.poor/${name}`, `https://good.test/${path}`));
    await repo.crawl(0);
  }, 120_000);
  afterAll(() => world.close());

  it("leaves each owner's report as it was, with a marker or without", () => {
    expect(reports()).toEqual(before);
    expect(before.map(({ warnings }) => warnings.length)).toEqual([0, 0, 1, 1, 0, 0, 0, 0, 0]);
  });

  it("gives the same verdicts when the strangers were there first", async () => {
    const fresh = project(world.config(), { env: world.env });
    await fresh.crawl(0);
    for (const { name, score, warnings } of before)
      expect(fresh.directory().server(name)).toMatchObject({ score, warnings });
  }, 120_000);

  it("says whose launch was scored", () => {
    const launchOf = (name) => serverOf(`test.${name}/mcp`).components[0].launch;
    expect(["stopped", "stopped-unmarked", "needy"].map(launchOf)).toEqual([
      { source: "owner", listing: "test.stopped/mcp" },
      { source: "bare" },
      { source: "unproven", listing: "test.needy/mcp", arguments: ["serve"] },
    ]);
  });

  it("runs a package again when its owner's listing changes, and offers that launch", () => {
    expect(repo.directory().capture("npm:echo.test").instructions).toBe("second");
    expect(clientEntry(serverOf("test.echo/mcp").components[0]).args).toEqual(["-y", "echo.test@1.0.0", "second"]);
  });

  it("sees through another spelling of that publisher's URL, unless it serves other tools", () => {
    const owners = ["query", "slash", "tenant"].map((name) => serverOf(`test.poor/${name}`).components[0].owner?.name);
    expect(owners).toEqual(["test.good/mcp", "test.good/mcp", undefined]);
    expect(serverOf("test.poor/query").score).toBeNull();
  });

  it("gives no headline for another publisher's component, and names that publisher", () => {
    const { score, components } = serverOf("test.poor/mcp");
    expect(components.map(({ id, owner }) => [id, owner])).toEqual([
      ["https://poor.test/mcp", undefined],
      ["https://good.test/mcp", { name: "test.good/mcp", slug: "test.good--mcp" }],
    ]);
    expect(score).toBe(components[0].score);
    expect(signalsIn(components[1]).find(({ id }) => id === "transport.as-declared").status).toBe("pass");

    const borrowed = serverOf("test.a-stranger/stopped");
    expect(entryOf(borrowed)).toMatchObject({ score: null, band: null, toolCount: undefined });
    expect(clientEntry(borrowed.components[0])).toBeUndefined();
  });
});

it("no listing by another publisher changes which release is opened or how it starts, whatever the registry does", async () => {
  const OWNER = "test.owner/mcp";
  const VERSIONS = ["1.0.0", "1.5.0", "2.0.0"];
  const naming = (server) =>
    fc.record({
      server,
      origin: fc.constantFrom("registry", "local"),
      declaration: fc.record({
        kind: fc.constant("npm"),
        version: fc.constantFrom(...VERSIONS, "9.9.9", undefined),
        transport: fc.constantFrom("stdio", "sse"),
        arguments: fc.array(fc.record({ value: fc.constantFrom("--version", "serve") }), { maxLength: 2 }),
      }),
    });
  const stranger = naming(fc.constantFrom("a.first/mcp", "test.owner.evil/mcp", "zz.last/mcp"));
  const day = fc.record({
    owner: naming(fc.constant(OWNER)),
    strangers: fc.array(stranger, { maxLength: 4 }),
    failing: fc.subarray([...VERSIONS, undefined]),
  });

  await fc.assert(
    fc.asyncProperty(fc.array(day, { minLength: 1, maxLength: 6 }), async (days) => {
      let previous;
      // On the first day the owner is seen, and its marker is stored.
      const first = { ...days[0], failing: [] };
      first.owner = { ...first.owner, declaration: { ...first.owner.declaration, version: "1.5.0" } };
      for (const { owner, strangers, failing } of [first, ...days]) {
        const open = async ({ version }) => {
          if (failing.includes(version)) return { status: "unknown", reason: { id: "unverified.service-failed" } };
          if (version === "9.9.9") return { status: "unknown", reason: { id: "unverified.version-missing" } };
          return { status: "found", value: { release: { version: version ?? "2.0.0", markers: [OWNER] } } };
        };
        const choose = async (namedBy) => {
          const choice = await chooseRelease({ kind: "npm", namedBy, previous }, open);
          return { ...choice, starts: startsOf(choice, undefined) };
        };
        const alone = await choose([owner]);
        expect(await choose([owner, ...strangers].sort((a, b) => a.server.localeCompare(b.server)))).toEqual(alone);
        previous = { release: alone.opened.value?.release ?? previous?.release };
      }
    }),
  );
});

it.each([
  ["a prerelease", "1.0.0", "3.0.0-beta.1", "1.0.0", "1.0.0"],
  ["a newer release that has been replaced", "1.0.0", "1.5.0", "1.0.0", "1.0.0"],
  ["a release that is ahead of the latest", "2.0.0", "2.0.1", undefined, "2.0.0"],
  ["an old release, before anything was scored", "3.0.0-beta.1", "1.0.0", undefined, "2.0.0"],
  ["the release that the owner has left", "2.0.0", "1.0.0", "1.0.0", "2.0.0"],
  ["a release that does not exist", "1.0.0", "9.9.9", undefined, "1.0.0"],
])("without a marker, a stranger cannot pick %s", async (_, owners, strangers, before, expected) => {
  const open = async ({ version }) =>
    version === "9.9.9"
      ? { status: "unknown", reason: { id: "unverified.version-missing" } }
      : { status: "found", value: { release: { version, latest: "2.0.0", markers: [] } } };
  const namedBy = Object.entries({ "a.stranger/mcp": strangers, "test.owner/mcp": owners }).map(
    ([server, version]) => ({
      server,
      declaration: { kind: "npm", version },
    }),
  );
  const { opened } = await chooseRelease({ kind: "npm", namedBy, previous: { release: { version: before } } }, open);
  expect(opened.value.release.version).toBe(expected);
});
