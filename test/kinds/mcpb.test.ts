import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import which from "which";
import { Manifest } from "../../crawler/kinds/mcpb/manifest.ts";
import { configuredStart } from "../../crawler/kinds/mcpb/settings.ts";
import { signedBuildOf } from "../support/judged.ts";
import { hasPrograms } from "../support/programs.ts";
import { sharedData } from "../support/shared-data.ts";
import { pythonServer, shellServer } from "../world/canned-server.ts";
import { certify, PURPOSE } from "../world/code-signing.ts";
import { flawless } from "../world/definitions.ts";
import { bundle, signBundle, startBundleHost, variable } from "../world/mcpb.ts";
import { startNpmRegistry } from "../world/npm-registry.ts";
import { startPypi } from "../world/pypi.ts";
import {
  attestOnGitHub,
  DECLARED,
  found,
  invalid,
  newContext,
  packagesOf,
  pathsOf,
  REPOSITORY,
  reason,
  supply,
  TROUBLES,
  trust,
  unknown,
  untilTheEnd,
  verified,
} from "./support.ts";

const [host, npm, pypi] = (await Promise.all([startBundleHost(supply), startNpmRegistry(), startPypi()])).map(
  untilTheEnd,
);
const packages = packagesOf("mcpb", { mcpb: host.url, npm: npm.url, pypi: pypi.url });
const server = { name: "tides", version: "1.0.0", served: flawless() };

let count = 0;
/** Releases bytes, or a bundle's description, and returns the arguments for looking at it. */
async function release(content) {
  const bytes = Buffer.isBuffer(content) ? content : await bundle({ ...server, ...content });
  const { identifier, fileSha256 } = host.release({
    repository: `tides-test/project${count++}`,
    version: "1.0.0",
    bytes,
  });
  return [identifier, { fileSha256 }];
}
const startedBy = (type, entry_point, mcp_config = undefined) => ({ server: { type, entry_point, mcp_config } });
const packageJson = (name, version, more = {}) => JSON.stringify({ name, version, ...more });

describe("a release", () => {
  test("has the history and downloads of the same asset in its project's releases", async () => {
    const bytes = await bundle({
      ...server,
      manifest: { license: "MIT", repository: { url: "https://github.com/famous-test/other" } },
    });
    const first = host.release({
      repository: "tides-test/server",
      version: "1.0.0",
      bytes,
      published: "2026-11-03",
      downloads: 500,
    });
    const second = host.release({
      repository: "tides-test/server",
      version: "1.1.0",
      bytes,
      published: "2026-12-01",
      downloads: 100,
    });
    supply.github.rest
      .get("/repos/tides-test/server/releases")[0]
      .assets.push({ browser_download_url: `${second.identifier}.txt`, download_count: 9000 });

    const opened = await packages.open(second.identifier);
    expect(opened.release).toMatchObject({
      version: "1.1.0",
      published: "2026-12-01",
      license: "MIT",
      repository: { url: REPOSITORY },
      integrity: `sha256:${second.fileSha256}`,
    });
    expect(found(await opened.history())).toMatchObject([
      { version: "1.0.0", identifier: first.identifier },
      { version: "1.1.0" },
    ]);
    expect(found(await opened.monthlyDownloads())).toBe(300);
  });

  test("is gone on a 404 after redirects", async () => {
    expect(await packages.lookUp("https://github.com/a/b/releases/download/v1/never.mcpb")).toEqual({ status: "gone" });
    expect(await packages.lookUp("file:///etc/passwd")).toEqual(unknown("invalid-name"));
  });

  test.each(TROUBLES)("is unknown when its host answers %s", async (trouble) => {
    host.trouble = trouble;
    expect(await packages.lookUp(...(await release({})))).toEqual(unknown("service-failed", { service: "mcpb" }));
  });

  test("is not fetched from a private address that a listing names", async () => {
    expect(
      await packages.lookUp(`${host.url}/private.mcpb`, {}, newContext({ mcpb: "default", endpoints: "default" })),
    ).toEqual(unknown("private-address"));
    expect(host.requests.filter(({ url }) => url.pathname === "/private.mcpb")).toEqual([]);
  });

  test("that does not match its listed hash is alive, invalid and never run", async () => {
    const [identifier] = await release({});
    const listed = [identifier, { fileSha256: "0".repeat(64) }];
    expect(await packages.signedBuild(...listed)).toEqual(invalid("file-hash"));
    expect(await packages.install(...listed)).toEqual(unknown("integrity-mismatch"));
  });

  test.each([
    ["a Windows program", Buffer.from("MZ…"), reason("not-a-bundle")],
    ["a zip without a server", { manifest: { server: undefined } }, reason("not-a-bundle")],
    ["a cut-off zip", Buffer.from("PK\x03\x04…"), reason("unsafe-archive", { fault: "corrupt" })],
    ["an escaping path", { files: { "../outside": "x" } }, reason("unsafe-archive", { fault: "escaping-path" })],
    [
      "a link that leads out",
      { files: { key: { linkTo: "/etc/passwd" } } },
      reason("unsafe-archive", { fault: "link" }),
    ],
    [
      "huge expansion",
      { files: { zeros: Buffer.alloc(70 * 2 ** 20) } },
      reason("unsafe-archive", { fault: "expansion" }),
    ],
  ])("with %s gets a finding, and is neither clean nor run", async (_, content, expected) => {
    const opened = await packages.open(...(await release(content)));
    expect(found(await opened.tree()).incomplete).toEqual(expected);
    expect((await opened.install()).reason).toEqual(expected);
  });
});

describe("provenance", async () => {
  const root = await certify("Test Root");
  trust(root);
  const author = await certify("Tides Ltd", { issuer: root, purpose: PURPOSE.code });
  const bytes = await bundle({ ...server, files: { code: { stored: "honest" } } });
  const judge = async (signed) => packages.signedBuild(...(await release(signed)));

  test.each([false, true])(
    "from an appended signature counts (declared as the zip's comment: %s)",
    async (asComment) => {
      const signed = await signBundle(bytes, author, { asComment });
      expect(await judge(signed)).toEqual({ id: "build.author-signed", details: { signer: "Tides Ltd" } });
      expect((await packages.install(...(await release(signed)))).status).toBe("found");
      signed.write("hostil", signed.indexOf("honest"));
      expect(await judge(signed)).toEqual(invalid("signature"));
    },
  );

  test("earns nothing when absent, self-signed, or signed over content of its own", async () => {
    expect((await judge(bytes)).id).toBe("build.absent");
    expect(await judge(await signBundle(bytes, await certify("Tides Ltd", { purpose: PURPOSE.code })))).toEqual(
      invalid("certificate"),
    );
    expect(await judge(await signBundle(bytes, author, { detached: false }))).toEqual(invalid("malformed"));
  });

  test("that is weaker stands without GitHub, unless it would replace a verified build", async () => {
    const context = newContext({ mcpb: host.url, github: "off" });
    const opened = await packages.open(...(await release(await signBundle(bytes, author))), context);
    expect((await signedBuildOf(opened, DECLARED)).id).toBe("build.author-signed");
    expect(await signedBuildOf(opened, DECLARED, { id: "build.verified" })).toEqual(
      reason("service-off", { service: "github" }),
    );
  });

  test("from GitHub ties it to the repository, and is unknown while GitHub is down", async () => {
    const listed = await release({ name: "attested" });
    await attestOnGitHub(listed[1].fileSha256);
    expect(await packages.signedBuild(...listed)).toEqual(verified);
    supply.github.trouble = 503;
    const verdict = await packages.signedBuild(...listed);
    supply.github.trouble = undefined;
    expect(verdict).toEqual(reason("service-failed", { service: "github" }));
  });
});

describe("a Node bundle", () => {
  test("has the tree that it carries, without what only its development needs", async () => {
    await npm.publish({ name: "direct", version: "1.0.0" });
    npm.deprecate("direct", "1.0.0", "use another");
    const files = {
      "package.json": packageJson("own", "1.0.0", {
        dependencies: { direct: "^1", forked: "github:a/b" },
        devDependencies: { linter: "1" },
      }),
      "node_modules/direct/package.json": packageJson("direct", "1.0.0", { dependencies: { "@deep/lib": "2" } }),
      "node_modules/direct/node_modules/@deep/lib/package.json": packageJson("@deep/lib", "2.0.0"),
      "node_modules/direct/test/package.json": packageJson("a-fixture", "1.0.0"),
      "node_modules/forked/package.json": packageJson("forked", "1.0.0"),
      "node_modules/linter/package.json": packageJson("linter", "1.0.0"),
      "node_modules/undeclared/package.json": packageJson("undeclared", "3.0.0"),
    };
    const tree = await packages.tree(...(await release({ files })));
    expect(
      pathsOf(tree)
        .map((path) => path.replace("tides@1.0.0", ""))
        .sort(),
    ).toEqual(["", " > direct@1.0.0", " > direct@1.0.0 > @deep/lib@2.0.0", " > forked@1.0.0", " > undeclared@3.0.0"]);
    expect(tree.direct).toEqual([
      { name: "direct", fault: "deprecated" },
      { name: "forked", fault: "not-from-registry" },
    ]);
    expect(tree.incomplete).toBeUndefined();

    delete files["node_modules/forked/package.json"];
    expect((await packages.tree(...(await release({ files })))).incomplete).toEqual(reason("contents-unknown"));
  });

  test.runIf(hasPrograms("syft"))("in one file has unknown contents", async () => {
    expect((await packages.tree(...(await release({})))).incomplete).toEqual(reason("contents-unknown"));
  });

  test("that fetches its server has unknown contents, and one for macOS is not run", async () => {
    const fetching = await release({
      manifest: startedBy("node", "server/index.js", { command: "npx", args: ["other"] }),
    });
    expect((await packages.tree(...fetching)).incomplete).toEqual(reason("contents-unknown"));
    expect(await packages.install(...fetching)).toEqual(unknown("sandbox-lacks", { need: "program" }));
    expect(
      await packages.install(...(await release({ manifest: { compatibility: { platforms: ["darwin"] } } }))),
    ).toEqual(unknown("other-platform"));
  });

  test.runIf(hasPrograms("bwrap"))("that needs a required setting is captured with a placeholder", async () => {
    const manifest = {
      ...startedBy("node", "server/index.js", {
        command: "node",
        args: ["server/index.js"],
        env: { KEY: variable("user_config.key") },
      }),
      user_config: { key: { type: "string", required: true } },
    };
    const listed = await release({ manifest, prelude: "if (!process.env.KEY) process.exit(1)" });
    expect((await packages.capture(...listed)).tools).toEqual(server.served.tools);
  });
});

test("settings take their defaults, a placeholder when required, and are otherwise left out", () => {
  const setting = (key) => variable(`user_config.${key}`);
  const args = [
    "--dirs",
    setting("folders"),
    `--limit=${setting("limit")}`,
    "--file",
    setting("file"),
    setting("root"),
  ];
  const env = { KEY: `Bearer ${setting("key")}`, FILE: setting("file"), ROOT: setting("root"), MODE: "general" };
  const manifest = Manifest.parse({
    ...server,
    ...startedBy("binary", "serve", {
      command: "serve.exe",
      args,
      env,
      platform_overrides: { linux: { command: variable("__dirname/serve"), env: { MODE: "linux" } } },
    }),
    user_config: {
      folders: { type: "directory", default: [variable("HOME/a"), "/b"] },
      limit: { type: "number", default: 0 },
      file: { type: "file" },
      root: { type: "directory", required: true },
      key: { type: "string", required: true },
    },
  });
  expect(configuredStart(manifest)).toEqual({
    command: "/opt/bundle/serve",
    args: ["--dirs", "/sandbox/a", "/b", "--limit=0", "/tmp"],
    environment: { ROOT: "/tmp", MODE: "linux" },
    required: [{ name: "KEY", required: true }],
  });
});

describe.runIf(hasPrograms("bwrap"))("a binary bundle", () => {
  test("runs if it is for this machine", async () => {
    const withProgram = (program) =>
      release({ manifest: startedBy("binary", "bin/serve"), files: { "bin/serve": program } });
    expect((await packages.capture(...(await withProgram(shellServer(server))))).tools).toEqual(server.served.tools);
    expect(await packages.install(...(await withProgram(Buffer.from("cffaedfe", "hex"))))).toEqual(
      unknown("other-platform"),
    );
  });

  test.runIf(hasPrograms("syft", "umoci"))(
    "has the Go modules that it was built from, as does a bare executable",
    async () => {
      const program = readFileSync(which.sync("umoci"));
      const bundled = await release({ manifest: startedBy("binary", "serve"), files: { serve: { stored: program } } });
      for (const listed of [bundled, await release(program)]) {
        expect((await packages.tree(...listed)).nodes).toContainEqual(
          expect.objectContaining({ ecosystem: "Go", name: "stdlib" }),
        );
      }
    },
  );
});

describe.runIf(hasPrograms("uv", "python3", "bwrap"))("a Python bundle", async () => {
  await pypi.publish({ name: "library", version: "1.0", yanked: true });
  await pypi.publish({ name: "library", version: "1.5" });
  await pypi.publish({ name: "library", version: "2.0" });
  const program = pythonServer({
    ...server,
    prelude: 'import library\nresults["server/discover"]["instructions"] = library.VERSION',
  });

  test("has the tree that it carries, and runs with it", async () => {
    const config = {
      command: "python",
      args: [variable("__dirname/main.py")],
      env: { PYTHONPATH: variable("__dirname/lib") },
    };
    const files = {
      "main.py": program,
      "lib/library.py": 'VERSION = "bundled"',
      "lib/library-1.0.dist-info/METADATA": "Name: Library\nVersion: 1.0\nRequires-Dist: deep_one>=1\n",
      "lib/deep_one-3.dist-info/METADATA": "Name: deep_one\nVersion: 3\n",
    };
    const listed = await release({
      manifest: { ...startedBy("python", "main.py", config), compatibility: { runtimes: { python: ">=3.8.0 <4" } } },
      files,
    });
    const tree = await packages.tree(...listed);
    expect(pathsOf(tree)).toContain("tides@1.0.0 > library@1.0 > deep-one@3");
    expect(tree.direct).toEqual([{ name: "library", fault: "yanked" }]);
    expect((await packages.capture(...listed)).instructions).toBe("bundled");
  });

  const project = '[project]\nname = "own"\ndependencies = ["library>=1"]\n[project.scripts]\nserve = "own:main"\n';
  test.each([
    ["its entry point", undefined],
    ["a script", { command: "uv", args: ["run", "--directory", variable("__dirname"), "serve"] }],
  ])("for uv gets its locked dependencies, and starts %s", async (_, config) => {
    const files = {
      "src/own.py": program,
      "pyproject.toml": project,
      "uv.lock": '[[package]]\nname = "library"\nversion = "1.5"\n',
    };
    const listed = await release({ manifest: startedBy("uv", "src/own.py", config), files });
    expect(pathsOf(await packages.tree(...listed))).toEqual(["tides@1.0.0", "tides@1.0.0 > library@1.5"]);
    expect((await packages.capture(...listed)).instructions).toBe("1.5");
  });

  test("for uv does not take a dependency from PyPI that has a source of its own", async () => {
    const files = { "pyproject.toml": `${project}[tool.uv.sources]\nlibrary = { git = "https://git.test/library" }\n` };
    const tree = await packages.tree(...(await release({ manifest: startedBy("uv", "own.py"), files })));
    expect(tree.incomplete).toEqual(reason("unresolved-dependencies", { packages: ["library"] }));
  });
});

test.runIf(sharedData())(
  "the official example manifests parse, and leave no variable unfilled (needs the corpus)",
  () => {
    const files = readdirSync(sharedData("replies/mcpb"));
    expect(files).toHaveLength(5);
    for (const file of files) {
      const manifest = Manifest.parse(JSON.parse(readFileSync(sharedData(`replies/mcpb/${file}`), "utf8")));
      const start = configuredStart(manifest);
      expect(start.args[0]).toContain(manifest.server.entry_point);
      expect(JSON.stringify(start)).not.toContain("${");
    }
  },
);
