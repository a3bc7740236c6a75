import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { unknown, useRegistry } from "./support.ts";

const { registry, open } = await useRegistry();

let count = 0;
async function install(fields, declared = {}) {
  const name = `server-${++count}`;
  await registry.publish({ name, served: {}, ...fields });
  return (await open(name, declared)).install();
}
const modulesOf = ({ value }) => readdirSync(join(value.mounts.at(-1).host, "node_modules"));

test("runs no script, and says that it left some out", async () => {
  const marker = join(scratch(), "ran");
  const scripts = { preinstall: `touch ${marker}`, postinstall: `touch ${marker}`, prepare: `touch ${marker}` };
  await registry.publish({ name: "scripted", scripts });
  const { value } = await install({ scripts, dependencies: { scripted: "1" } });
  expect(existsSync(marker)).toBe(false);
  expect(value.handicap).toEqual(unknown("sandbox-lacks", { need: "install-scripts" }).reason);
});

test("takes the optional dependency for this platform, and no other", async () => {
  await registry.publish({ name: "for-here", os: [process.platform] });
  await registry.publish({ name: "for-there", os: ["aix"] });
  const modules = modulesOf(await install({ optionalDependencies: { "for-here": "1", "for-there": "1" } }));
  expect(modules.filter((name) => name.startsWith("for-"))).toEqual(["for-here"]);
});

test("a package for another platform, or a newer Node, is not at fault", async () => {
  expect(await install({ os: [`!${process.platform}`] })).toEqual(unknown("other-platform"));
  const { value } = await install({ engines: { node: ">=900" } });
  expect(value.handicap).toEqual(unknown("needs-runtime", { runtime: "Node >=900" }).reason);
});

test("a package for another C library is still tried", async () => {
  expect((await install({ libc: ["other"] })).status).toBe("found");
});

test("chooses among programs as the listing or npx would", async () => {
  const fields = { bin: { admin: "admin.js", "serve-mcp": "./server.cjs" }, files: { "admin.js": "" } };
  expect((await install(fields)).value.command.at(-1)).toMatch(/\.bin\/serve-mcp$/);
  const { value } = await install(fields, { runtimeArguments: [{ value: "admin" }] });
  expect(value.command.at(-1)).toMatch(/\.bin\/admin$/);
});

test.each([{}, { a: "missing.js" }, { a: "../../../../etc/passwd" }])("%o is no entry point", async (bin) => {
  expect(await install({ bin })).toEqual(unknown("no-entry-point"));
});

test("refuses bytes that do not match their hash", async () => {
  const listed = { dist: { integrity: `sha512-${Buffer.alloc(64).toString("base64")}` } };
  expect(await install({ listed })).toEqual(unknown("integrity-mismatch"));
});

test.each([
  [undefined, "found"],
  ["nonsense", "found"],
  ["sha512-", "unknown"],
  [`sha1-${Buffer.alloc(20).toString("base64")}`, "unknown"],
])("with the integrity %s, a package is %s", async (integrity, status) => {
  expect((await install({ listed: { dist: { integrity } } })).status).toBe(status);
});

test("a tarball that the registry has lost is the registry's trouble", async () => {
  registry.intercept = (path) => path.endsWith(".tgz") && 404;
  expect(await install({})).toEqual(unknown("service-failed", { service: "npm" }));
});

const outside = scratch();
test.each([
  ["escaping-path", [{ path: `package/../../../../../../..${outside}/x`, content: "x" }]],
  ["escaping-path", [{ path: `${outside}/x`, content: "x" }]],
  ["link", [{ path: "package/out", type: "SymbolicLink", linkpath: outside }, { path: "package/out/x" }]],
  ["link", [{ path: "package/out", type: "Link", linkpath: `../../../../..${outside}/x` }]],
  ["expansion", [{ path: "package/zeros", content: Buffer.alloc(70 * 2 ** 20) }]],
  ["corrupt", [{ path: "package/server.cjs/x", content: "x" }]],
])("an archive with a fault of kind %s gets a finding", async (fault, entries) => {
  expect(await install({ entries })).toEqual(unknown("unsafe-archive", { fault }));
  expect(readdirSync(outside)).toEqual([]);
});
