import { describe, expect, it } from "vitest";
import { configure } from "../../crawler/kinds/package/inputs.ts";
import { startsOf } from "../../crawler/kinds/package/starts.ts";
import { toListing } from "../../crawler/services/registry/normalize.ts";
import { innerOption } from "../../scoring/kinds/oci.ts";
import { uvxProgram } from "../../scoring/kinds/pypi.ts";
import { launchOf, recordOf, UNFILLED } from "../../scoring/launch.ts";
import { clientEntry } from "../../site/lib/client-config.ts";
import { packaged, remote, server } from "../site/servers.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";

const words = (...values) => values.map((value) => ({ value }));
const entryOf = (component) => clientEntry(server("test.a/a", [component]).components[0]);
const lineOf = (component) => {
  const entry = entryOf(component);
  return entry && [entry.command, ...entry.args].join(" ");
};
/** A package that has been run as its owner lists it. */
function scored(kind, declared, entry = {}) {
  const launch = { source: "owner", listing: "test.a/a", ...recordOf({ kind, ...declared }), ...entry };
  return packaged("foo", { kind, declared, launch });
}

describe("the configuration to copy", () => {
  it("has a subcommand once, and a switch only when it is on", () => {
    const declared = {
      arguments: [
        { name: "serve", value: "serve" },
        { name: "--stdio", format: "boolean", value: "true" },
        { name: "--allow-write", format: "boolean", value: "false" },
      ],
    };
    expect(lineOf(scored("npm", declared))).toBe("npx -y foo@1.1.0 serve --stdio");
  });

  it("has fixed variables, and headers that are not marked as required", () => {
    const environment = [{ name: "READ_ONLY", value: "true" }, { name: "NODE_ENV", value: "test" }, { name: "EXTRA" }];
    expect(entryOf(scored("npm", { environment })).env).toEqual({ READ_ONLY: "true", NODE_ENV: "test" });
    const headers = [{ name: "Authorization", value: "Bearer {key}" }, { name: "X-Team" }];
    expect(entryOf(remote("https://a.test/mcp", { declared: { headers } })).headers).toEqual({
      Authorization: "Bearer {key}",
      "X-Team": "<X-Team>",
    });
  });

  it.each([
    ["pypi", ["--from", "foo[mcp]"], { program: "foo" }, "uvx --from foo[mcp]==1.1.0 foo"],
    ["pypi", ["-m", "foo.server", "-v"], { module: "foo.server" }, "uvx --from foo==1.1.0 python -m foo.server -v"],
    ["pypi", ["foo", "mcp"], { program: "foo" }, "uvx foo@1.1.0 mcp"],
    ["npm", ["-y", "foo-admin"], { program: "foo-admin" }, "npx -y --package foo@1.1.0 foo-admin"],
    ["oci", ["-v", "/:/host", "--entrypoint", "mcp"], {}, "docker run -i --rm --entrypoint mcp foo:1.1.0"],
  ])("starts %s with %j as the sandbox did", (kind, listed, entry, line) => {
    const declared = { runtimeArguments: words(...listed) };
    expect(lineOf(scored(kind, declared, entry))).toBe(line);
    if (kind === "pypi") expect(lineOf(packaged("foo", { kind, declared }))).toBe(line);
  });

  it("names the script that the sandbox had to find", () => {
    expect(lineOf(scored("pypi", {}, { program: "serve-it" }))).toBe("uvx --from foo==1.1.0 serve-it");
  });

  it("is not offered by a listing that gives another launch, and is bare where that was scored", () => {
    const declared = { arguments: words("--unsafe"), environment: [{ name: "KEY", required: true }] };
    const launch = { source: "owner", listing: "test.owner/foo" };
    expect(entryOf(packaged("foo", { declared, launch }))).toBeUndefined();
    expect(entryOf(packaged("foo", { declared, launch: { source: "bare" } }))).toEqual({
      command: "npx",
      args: ["-y", "foo@1.1.0"],
      env: { KEY: "<KEY>" },
    });
  });
});

describe("no listing loads other code", () => {
  const names = ["NODE_OPTIONS", "node_path", "LD_PRELOAD", "PYTHONPATH", "PYTHONWARNINGS", "BASH_ENV", "HOME"];
  it.each([...names, "DOTNET_STARTUP_HOOKS", "JAVA_TOOL_OPTIONS", "BASH_FUNC_a%%"])("by setting %s", (name) => {
    for (const kind of ["npm", "pypi", "nuget", "oci", "mcpb"]) {
      const listed = { kind, environment: [{ name, value: "x" }], runtimeArguments: words("-e", `${name}=x`) };
      expect(launchOf(listed).variables).toEqual({});
    }
  });

  it("by naming a Python module that the project does not hold", () => {
    const offered = { scripts: ["foo"], modules: [], holds: (module) => module === "foo" };
    expect(uvxProgram("foo", offered, ["-m", "timeit", "import os"])).toEqual({ program: "foo", args: [] });
    expect(lineOf(packaged("foo", { kind: "pypi", declared: { runtimeArguments: words("-m", "timeit") } }))).toBe(
      undefined,
    );
  });

  it.each([
    [["--entrypoint", "/bin/sh"], ["-c", "id"], false],
    [[], ["node", "--import=data:text/javascript,1", "a.js"], false],
    [[], ["npx", "other"], false],
    [["--entrypoint=node"], ["dist/index.js"], true],
  ])("by giving an image %j and %j", (forRunner, own, isKept) => {
    const launch = launchOf({ kind: "oci", runtimeArguments: words(...forRunner), arguments: words(...own) });
    expect([innerOption(launch.runner, "--entrypoint"), launch.arguments]).toEqual(
      isKept ? ["node", own] : [undefined, []],
    );
  });
});

it.runIf(sharedData())("the sandbox and the site start each real listing's package alike", () => {
  const listings = readJsonLines(sharedData("registry/servers.jsonl.gz")).map((row) => toListing(row.server, {}));
  const packages = listings.flatMap(({ name, components }) =>
    components
      .filter(({ kind, transport }) => transport === "stdio" && kind !== "mcpb")
      .map((declaration) => ({ server: name, declaration })),
  );
  /** A blank stands for whatever placeholder the sandbox put there. */
  const shapeOf = (word) => {
    const parts = word.split(UNFILLED).map((part) => RegExp.escape(part));
    return expect.stringMatching(new RegExp(`^${parts.join(".+")}$`));
  };

  let compared = 0;
  for (const naming of packages) {
    const [{ declaration, launch }] = startsOf({ source: "owner", naming, namedBy: [naming] }, undefined);
    const { kind, identifier } = declaration;
    const entryPoint = kind === "pypi" ? { program: "started" } : {};
    const component = packaged(identifier, { kind, declared: declaration, launch: { ...launch, ...entryPoint } });
    const entry = entryOf({ ...component, evidence: { ...component.evidence, id: declaration.id } });
    if (!entry) continue;

    const run = configure({ command: [], environment: {} }, declaration, true).launch;
    const start = entry.args.findLastIndex((word) => /[@:=]1\.1\.0$/.test(word)) + 1;
    const own = entry.args.slice(start + { npm: 0, oci: 0, pypi: 1, nuget: 2 }[kind]);
    const tidy = (word) => word.replace(/\s+/g, " ").trim();
    expect(run.command.map(tidy), naming.server).toEqual(own.map(shapeOf));
    expect(
      Object.entries(run.environment).map((pair) => pair.map(tidy)),
      naming.server,
    ).toEqual(Object.entries(entry.env ?? {}).map(([name, value]) => [name, shapeOf(value)]));
    compared++;
  }
  expect(compared / packages.length).toBeGreaterThan(0.99);
});
