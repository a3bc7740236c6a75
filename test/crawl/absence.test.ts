import * as fc from "fast-check";
import { afterAll, describe, expect, it, vi } from "vitest";
import { crawler } from "../support/crawler.ts";
import { bundle, startBundleHost } from "../world/mcpb.ts";
import { startNpmRegistry, tarball } from "../world/npm-registry.ts";
import { startNuget } from "../world/nuget.ts";
import { startImageRegistry } from "../world/oci.ts";
import { startPypi } from "../world/pypi.ts";
import { startRegistry } from "../world/registry.ts";

// Without scanners and resolvers, which take most of the time and have no part in this.
vi.stubEnv("PATH", "/nowhere");

const started = [];
afterAll(() => Promise.all(started.map((server) => server.close())));
async function start(starting) {
  const server = await starting;
  started.push(server);
  return server;
}

/** For each kind: its stand-in, what the public registry always has, and how a package comes and goes. */
const KINDS = {
  npm: {
    start: startNpmRegistry,
    landmark: "ms",
    publish: (npm, name) => npm.publish({ name }),
    remove: (npm, name) => npm.remove(name),
  },
  pypi: {
    start: startPypi,
    landmark: "pip",
    publish: async (pypi, name) => void (await pypi.publish({ name, version: "1.0.0", sourceOnly: true })),
    remove: (pypi, name) => pypi.projects.delete(name),
  },
  nuget: {
    start: startNuget,
    landmark: "Newtonsoft.Json",
    publish: async (nuget, id) => void (await nuget.publish({ id, version: "1.0.0" })),
    remove: (nuget, id) => nuget.catalogs.delete(id),
  },
  oci: {
    start: startImageRegistry,
    publish(registry, name) {
      const statements = { "https://spdx.dev/Document": { packages: [] } };
      registry.publish({ name: `acme/${name}`, tags: ["latest"], layers: [tarball([])], statements });
      return `ghcr.io/acme/${name}`;
    },
    remove: (registry, name) => registry.tags.delete(`acme/${name}`),
  },
  mcpb: {
    start: startBundleHost,
    publish: async (host, name) =>
      host.release({ repository: `acme/${name}`, version: "1.0.0", bytes: await bundle({ name, version: "1.0.0" }) })
        .identifier,
    remove: (host, name) => host.assets.delete(`/acme/${name}/releases/download/v1.0.0/server-1.0.0.mcpb`),
  },
};

/** A directory of `count` packages of one kind, after its first crawl. */
async function directoryOf(kind, count) {
  const { start: startKind, landmark, publish, remove } = KINDS[kind];
  const listings = await start(startRegistry());
  let source;
  async function switchTo(options, names) {
    source = await start(startKind(options));
    if (landmark) await publish(source, landmark);
    for (const name of names) {
      const identifier = (await publish(source, name)) ?? name;
      listings.publish({ name: `test.acme/${name}`, packages: [{ registryType: kind, identifier }] });
    }
  }
  const names = Array.from({ length: count }, (_, index) => `tool${index}`);
  await switchTo({}, names);
  const site = crawler(() => ({
    services: { registry: listings.url, [kind]: source.url, others: "off" },
    network: { retries: 0 },
  }));
  await site.probe(0);
  let day = 0;
  return {
    ...site,
    names,
    listings,
    switchTo,
    source: () => source,
    remove: (name) => remove(source, name),
    failWith(status) {
      source.trouble = status;
      source.intercept = () => status;
    },
    async pass(days) {
      for (const last = day + days; day < last; ) await site.probe(++day);
    },
    reports: () => [...site.directory().servers()].map(({ components }) => components[0]),
    daysOut: () => [...site.directory().servers()].map(({ components }) => components[0].outage?.days.length ?? 0),
  };
}

const reasonOf = ({ categories }) =>
  categories.flatMap(({ signals }) => signals).find(({ id }) => id === "provenance.license").finding.id;

describe.each(Object.keys(KINDS))("a 404 from the %s registry", (kind) => {
  it("counts for nothing while it gives 404 for everything, and the operator hears", async () => {
    const site = await directoryOf(kind, 2);
    site.failWith(404);
    await site.pass(8);
    expect(site.daysOut()).toEqual([0, 0]);
    expect(site.troubles()).toContain(`The ${kind} service has been failing since 2027-02-02`);
  });

  it.each([1, 2])("ends a package that really is gone, in a directory of %i", async (count) => {
    const site = await directoryOf(kind, count);
    // A private registry has none of the public one's packages.
    site.remove(KINDS[kind].landmark?.toLowerCase());
    site.remove("tool0");
    await site.pass(count === 1 ? 7 : 1);
    expect(site.daysOut()).toEqual(count === 1 ? [7] : [1, 0]);
    expect(site.troubles()).toBe("");
  });

  it("blames nobody after a move to a mirror that holds only some", async () => {
    const site = await directoryOf(kind, 2);
    await site.switchTo({}, ["tool1"]);
    await site.pass(8);
    expect(site.daysOut()).toEqual([0, 0]);
    expect(reasonOf(site.reports()[0])).toBe("unverified.mirror-lacks-package");
  });
});

it("blames nobody when a partial mirror drops a package that it had, or never had it", async () => {
  const site = await directoryOf("npm", 2);
  await site.switchTo({ mirror: true }, site.names);
  await site.pass(1);
  site.remove("tool0");
  site.listings.publish({ name: "test.acme/unheld", packages: [{ registryType: "npm", identifier: "unheld" }] });
  await site.pass(2);
  expect(site.daysOut()).toEqual([0, 0, 0]);
});

it("takes npm's own record of an unpublish without other proof", async () => {
  const site = await directoryOf("npm", 1);
  site.source().intercept = (path) => (path === "tool0" ? undefined : 404);
  site.source().unpublish("tool0");
  await site.pass(1);
  expect(site.daysOut()).toEqual([1]);
});

it("wants more than a sign of life from a registry that has lost every one of many packages", async () => {
  const site = await directoryOf("npm", 20);
  for (const name of site.names) site.remove(name);
  await site.pass(2);
  expect(new Set(site.daysOut())).toEqual(new Set([0]));
  expect(site.troubles()).toContain("npm service");
});

it("counts exactly the days on which a working registry lacked the package, whatever else fails", async () => {
  const day = fc.record({
    fault: fc.constantFrom(undefined, undefined, 404, 404, 410, 429, 503),
    removes: fc.option(fc.nat(2), { freq: 2 }),
  });
  const weeks = fc.array(day, { minLength: 8, maxLength: 14 });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 5 }), weeks, async (count, days) => {
      const site = await directoryOf("npm", count);
      const [removed, expected] = [new Set(), site.names.map(() => 0)];
      for (const { fault, removes } of days) {
        if (removes !== null && removes < count) {
          site.remove(site.names[removes]);
          removed.add(removes);
        }
        site.failWith(fault);
        await site.pass(1);
        for (const index of fault ? [] : removed) expected[index] = Math.min(7, expected[index] + 1);
        expect(site.daysOut()).toEqual(expected);
      }
    }),
    { numRuns: 6, endOnFailure: true },
  );
});
