import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, describe, expect, test } from "vitest";
import { unknown, useRegistry } from "./support.ts";

const { registry, context, open } = await useRegistry();

// Stands for every place that a dependency might point at.
let visitsElsewhere = 0;
const elsewhere = createServer((socket) => {
  visitsElsewhere++;
  socket.destroy();
});
await once(elsewhere.listen(0, "127.0.0.1"), "listening");
const away = `http://127.0.0.1:${elsewhere.address().port}`;
afterAll(() => elsewhere.close());

await registry.publish({ name: "leaf", version: "1.0.0" });
await registry.publish({ name: "leaf", version: "2.0.0" });
await registry.publish({ name: "branch", dependencies: { leaf: "^1" } });

let count = 0;
async function publishRoot(fields) {
  const name = `root-${++count}`;
  await registry.publish({ name, served: {}, ...fields });
  return open(name, {}, context({ network: { retries: 0, allowPrivate: ["127.0.0.0/8"] } }));
}
const treeOf = async (fields) => (await (await publishRoot(fields)).tree()).value;
const paths = ({ nodes }) => nodes.map(({ path }) => path.slice(1).join(" > ")).sort();

describe("the production tree", () => {
  test("has each version with its shortest path, and no development dependency", async () => {
    const tree = await treeOf({
      dependencies: { branch: "1.0.0", renamed: "npm:leaf@2" },
      devDependencies: { "never-asked-for": "1" },
    });
    expect(paths(tree)).toEqual(["", "branch@1.0.0", "branch@1.0.0 > leaf@1.0.0", "leaf@2.0.0"]);
    expect(tree).toMatchObject({ direct: [{ name: "branch" }, { name: "renamed" }] });
    expect(tree.incomplete).toBeUndefined();
    expect(registry.requests).not.toContain("never-asked-for");
  });

  test("marks a deprecated direct dependency", async () => {
    await registry.publish({ name: "old" });
    registry.deprecate("old", "1.0.0", "Unmaintained");
    expect((await treeOf({ dependencies: { old: "1" } })).direct).toEqual([{ name: "old", fault: "deprecated" }]);
  });

  test("closes a cycle of versions", async () => {
    for (const [name, version, other, range] of [
      ["ping", "1.0.0", "pong", "1"],
      ["pong", "1.0.0", "ping", "2"],
      ["ping", "2.0.0", "pong", "2"],
      ["pong", "2.0.0", "ping", "1"],
    ]) {
      await registry.publish({ name, version, dependencies: { [other]: range } });
    }
    const opened = await publishRoot({ dependencies: { ping: "1" } });
    expect((await opened.tree()).value.nodes).toHaveLength(5);
    expect((await opened.install()).status).toBe("found");
  });

  test("keeps the package itself when a dependency has been removed", async () => {
    const tree = await treeOf({ dependencies: { removed: "1" } });
    expect(paths(tree)).toEqual([""]);
    expect(tree.incomplete).toEqual(unknown("unresolvable", { packages: ["removed"] }).reason);
  });

  test("forgives a missing optional dependency, but not a registry that fails on one", async () => {
    expect((await treeOf({ optionalDependencies: { removed: "1" } })).incomplete).toBeUndefined();
    registry.intercept = (path) => path === "leaf" && 503;
    expect((await treeOf({ optionalDependencies: { leaf: "1" } })).incomplete.id).toBe("unverified.service-failed");
  });

  test("fetches a shared dependency's document once in a run", async () => {
    const run = context();
    for (const name of ["first", "second"]) await registry.publish({ name, dependencies: { branch: "1" } });
    await Promise.all(["first", "second"].map(async (name) => (await open(name, {}, run)).tree()));
    expect(registry.requests.filter((path) => path === "leaf")).toHaveLength(1);
  });

  test("counts what is bundled, and marks what may be the publisher's own", async () => {
    const tree = await treeOf({
      dependencies: { inner: "3", own: "file:../own" },
      bundleDependencies: ["inner", "own"],
      files: {
        "node_modules/inner/package.json": '{"name":"inner","version":"3.1.0","scripts":{"postinstall":"node x"}}',
        "node_modules/own/package.json": '{"name":"own","version":"1.0.0"}',
      },
    });
    expect(tree.nodes.slice(1).map(({ path, ...node }) => node)).toEqual([
      { ecosystem: "npm", name: "inner", version: "3.1.0", installScripts: ["node x"], installFiles: {} },
      { ecosystem: "npm", name: "own", version: "1.0.0", mayBeOwn: true },
    ]);
    expect(tree.incomplete).toBeUndefined();
  });

  test.each([
    {
      packages: {
        "": {},
        "node_modules/leaf": { version: "1.0.0" },
        "node_modules/x": { version: "1.0.0", dev: true },
      },
    },
    { dependencies: { leaf: { version: "1.0.0" } } },
  ])("counts what a shrinkwrap pins", async (shrinkwrap) => {
    const files = { "npm-shrinkwrap.json": JSON.stringify(shrinkwrap) };
    expect(paths(await treeOf({ dependencies: { leaf: "*" }, files }))).toEqual(["", "leaf@1.0.0", "leaf@2.0.0"]);
  });
});

describe("install scripts", () => {
  test("a gyp file alone is a native build, and not a script", async () => {
    const [own] = (await treeOf({ files: { "binding.gyp": "{}" } })).nodes;
    expect([own.nativeBuild, own.installScripts]).toEqual([true, undefined]);
    expect((await treeOf({ files: { "binding.gyp": "{}" }, gypfile: false })).nodes[0].nativeBuild).toBeUndefined();
  });

  test("are read from the tarball, whatever the registry says, with the files that they name", async () => {
    const { nodes } = await treeOf({
      scripts: { postinstall: "node ./setup", build: "tsc" },
      files: { "setup.js": "fetchAndRun()" },
      listed: { scripts: {} },
    });
    expect(nodes[0]).toMatchObject({ installScripts: ["node ./setup"], installFiles: { "setup.js": "fetchAndRun()" } });
  });

  test("come with the files that they name in a dependency too, bundled or not", async () => {
    const scripts = { postinstall: "node setup.js" };
    await registry.publish({ name: "fetching", scripts, files: { "setup.js": "fetchAndRun()" } });
    const { nodes } = await treeOf({
      dependencies: { fetching: "1" },
      files: {
        "node_modules/fetching/package.json": JSON.stringify({ name: "fetching", version: "1.0.0", scripts }),
        "node_modules/fetching/setup.js": "altered()",
      },
    });
    expect(nodes[1].installFiles).toEqual({
      "setup.js": "fetchAndRun()",
      "node_modules/fetching/setup.js": "altered()",
    });
  });

  test("are found in dependencies, of which no other is downloaded", async () => {
    await registry.publish({ name: "scripted", scripts: { preinstall: "sh go.sh" } });
    const { nodes } = await treeOf({ dependencies: { scripted: "1", leaf: "1" } });
    expect(nodes.find(({ name }) => name === "scripted").installScripts).toEqual(["sh go.sh"]);
    expect(registry.requests.filter((path) => path.startsWith("leaf/"))).toHaveLength(1);
  });
});

describe("dependencies from outside the registry", () => {
  const refused = unknown("unresolved-dependencies", { packages: ["stray"] });

  test.each([
    `${away}/stray.tgz`,
    `git+${away}/stray.git`,
    `npm:${away}/stray.tgz`,
    "file:../stray",
    "../stray",
    ".",
    "stray.tgz",
    "workspace:*",
  ])("%s is refused and recorded", async (spec) => {
    const opened = await publishRoot({ dependencies: { stray: spec, leaf: "2" } });
    const tree = (await opened.tree()).value;
    expect(tree.direct).toEqual([{ name: "leaf" }, { name: "stray", fault: "not-from-registry" }]);
    expect(paths(tree)).toEqual(["", "leaf@2.0.0"]);
    expect(tree.incomplete).toEqual(refused.reason);
    expect(await opened.install()).toEqual(refused);
    expect(visitsElsewhere).toBe(0);
  });

  test("so is one of a dependency, and one in a shrinkwrap", async () => {
    await registry.publish({ name: "carrier", dependencies: { stray: `${away}/stray.tgz` } });
    const packages = { "node_modules/stray": { version: "1.0.0", resolved: `${away}/stray/-/stray-1.0.0.tgz` } };
    for (const fields of [
      { dependencies: { carrier: "1" } },
      { files: { "npm-shrinkwrap.json": JSON.stringify({ packages }) } },
    ]) {
      const opened = await publishRoot(fields);
      expect((await opened.tree()).value.incomplete).toEqual(refused.reason);
      await opened.install();
    }
    expect(visitsElsewhere).toBe(0);
  });

  test("so is a tarball that the registry places elsewhere", async () => {
    await registry.publish({ name: "stray", listed: { dist: { tarball: `${away}/stray.tgz` } } });
    const opened = await publishRoot({ dependencies: { stray: "1" } });
    expect((await opened.tree()).value.incomplete).toEqual(refused.reason);
    expect(await opened.install()).toEqual(refused);
    expect(visitsElsewhere).toBe(0);
  });

  test("an optional one does not stop the install", async () => {
    const opened = await publishRoot({ optionalDependencies: { stray: `${away}/stray.tgz` } });
    expect((await opened.install()).status).toBe("found");
  });
});
