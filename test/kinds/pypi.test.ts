import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withoutUrl } from "../../crawler/kinds/pypi/local-index.ts";
import { licenseOf } from "../../crawler/kinds/pypi/release.ts";
import { chooseFile } from "../../crawler/kinds/pypi/wheels.ts";
import { ownershipMarkers } from "../../crawler/kinds/shared/documents.ts";
import { signedBuildOf } from "../support/judged.ts";
import { hasPrograms } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { sharedData } from "../support/shared-data.ts";
import { flawless } from "../world/definitions.ts";
import { startPypi } from "../world/pypi.ts";
import { startStandIn } from "../world/stand-in.ts";
import {
  found,
  invalid,
  newContext,
  packagesOf,
  pathsOf,
  REPOSITORY,
  reason,
  supply,
  TROUBLES,
  unknown,
  untilTheEnd,
  verified,
  withoutPrograms,
} from "./support.ts";

const pypi = untilTheEnd(await startPypi(supply));
const services = { pypi: pypi.url, downloads: pypi.url };
const packages = packagesOf("pypi", services);
const served = flawless();
const fetched = (pattern) => pypi.requests.map(({ url }) => url.pathname).filter((path) => pattern.test(path));

await pypi.publish({ name: "leaf", version: "1.0" });
await pypi.publish({ name: "leaf", version: "2.0" });
await pypi.publish({ name: "middle", version: "1.0", requires: ["leaf<2"] });

describe("a release", () => {
  test("is the newest that is neither yanked nor a pre-release, under any spelling of its name", async () => {
    const info = {
      description: "<!-- mcp-name: test.tides/server-->",
      license_expression: "MIT",
      project_urls: { Source: REPOSITORY },
    };
    await pypi.publish({ name: "tide-tables", version: "1.9", published: "2026-01-05" });
    await pypi.publish({ name: "tide-tables", version: "1.10", published: "2026-02-05", info });
    await pypi.publish({ name: "tide-tables", version: "1.11", published: "2026-03-05", yanked: "broken" });
    await pypi.publish({ name: "tide-tables", version: "2.0rc1", published: "2026-04-05" });
    pypi.projects.get("tide-tables").downloads = 1234;

    const opened = await packages.open("Tide_Tables");
    expect(opened.release).toMatchObject({
      name: "tide-tables",
      version: "1.10",
      published: "2026-02-05",
      markers: ["test.tides/server"],
      license: "MIT",
      repository: { url: REPOSITORY },
      deprecated: undefined,
    });
    expect(found(await opened.history()).map(({ version }) => version)).toEqual(["1.9", "1.10", "1.11", "2.0rc1"]);
    expect(found(await opened.monthlyDownloads())).toBe(1234);
    expect((await packages.open("tide-tables", { version: "1.11.0" })).release).toMatchObject({
      latest: "1.10",
      deprecated: "broken",
    });
  });

  test("is gone only when the Simple API says so", async () => {
    await pypi.publish({ name: "held", version: "1.0" });
    pypi.projects.get("held").status = "archived";
    expect((await packages.open("held")).release.deprecated).toBe("archived");
    expect(await packages.lookUp("held", { version: "9" })).toEqual(unknown("version-missing", { version: "9" }));
    pypi.documents.delete("/pypi/held/1.0/json");
    expect(await packages.lookUp("held")).toEqual(unknown("service-failed", { service: "pypi" }));
    pypi.projects.get("held").status = "quarantined";
    expect(await packages.lookUp("held")).toEqual(unknown("quarantined"));
    pypi.projects.delete("held");
    expect(await packages.lookUp("held")).toEqual({ status: "gone" });
    expect(await packages.lookUp("../held")).toEqual(unknown("invalid-name"));
  });

  test.each(TROUBLES)("is unknown when the index answers %s", async (trouble) => {
    pypi.trouble = trouble;
    expect(await packages.lookUp("leaf")).toEqual(unknown("service-failed", { service: "pypi" }));
  });

  test.each([
    [{ license_expression: "MIT OR Apache-2.0", license: "other" }, "MIT OR Apache-2.0"],
    [{ license: "Proprietary", classifiers: ["License :: OSI Approved :: MIT License"] }, "Proprietary"],
    [{ license: "Copyright 2026\n\nPermission is…", classifiers: ["License :: OSI Approved :: MIT License"] }, "MIT"],
    [{ license: "MIT License\n\nCopyright 2026" }, "MIT License"],
    [{ license: "UNKNOWN" }, undefined],
  ])("takes its licence from %j", (info, license) => expect(licenseOf(info)).toBe(license));

  test.each([
    ["mcp-name: io.test/a\nmcp-name: io.test/b-2 ", ["io.test/a", "io.test/b-2"]],
    ["<!--mcp-name: io.test/a--> `mcp-name: io.test/a`", ["io.test/a"]],
    ["mcp-name: io.test/a/more, mcp-name: plain", []],
  ])("finds the markers in %j", (readme, markers) => expect(ownershipMarkers(readme)).toEqual(markers));
});

test.each([
  ["py3-none-any", true],
  ["py2.py3-none-any", true],
  ["cp313-cp313-manylinux_2_17_x86_64.manylinux2014_x86_64", true],
  ["cp39-abi3-manylinux2014_x86_64", true],
  ["py3-none-manylinux_2_28_x86_64", true],
  ["cp312-cp312-manylinux_2_17_x86_64", false],
  ["cp313-cp313t-manylinux_2_17_x86_64", false],
  ["cp314-abi3-manylinux_2_17_x86_64", false],
  ["py3-none-manylinux_2_39_x86_64", false],
  ["py3-none-manylinux_2_17_aarch64", false],
  ["py3-none-musllinux_1_2_x86_64", false],
  ["py3-none-win_amd64", false],
  ["py2-none-any", false],
])("a wheel tagged %s fits CPython 3.13 with glibc 2.36: %s", (tag, fits) => {
  expect(!!chooseFile([{ filename: `a-1-${tag}.whl` }], { python: "3.13.1", cpu: "x86_64", glibc: 36 })).toBe(fits);
});

test("no requirement can give uv a place, an option or a second line", async () => {
  const parts = ["a", " ", "@", "://", "/", "../", "-e", "-r", "\n", "\r", ".whl", "==1", "[x]", "git+", ";", "#"];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts)), (chosen) => {
      const safe = withoutUrl(chosen.join(""));
      expect(safe).not.toMatch(/[\r\n]|^\s*-/);
      expect(safe.split(";")[0]).not.toMatch(/[@/:]|^\s*[\w.-]+\.whl\s*$/);
    }),
  );
  expect(withoutUrl("a[b] (>=1.0,!=1.5.*); extra == 'x@y'")).toBe("a[b] (>=1.0,!=1.5.*); extra == 'x@y'");
});

describe("provenance", () => {
  test("ties the wheel to the declared repository", async () => {
    const file = await pypi.publish({ name: "attested", version: "1.0", builtFrom: REPOSITORY });
    await pypi.publish({ name: "attested", version: "0.9", builtFrom: "https://github.com/other-test/fork" });
    expect(await packages.signedBuild("attested")).toEqual(verified);
    expect((await packages.signedBuild("attested", { version: "0.9" })).id).toBe("build.other-repository");
    expect((await packages.signedBuild("leaf")).id).toBe("build.absent");

    pypi.trouble = ({ url }) => url.pathname.startsWith("/integrity") && 403;
    expect(await packages.signedBuild("attested")).toEqual(reason("service-failed", { service: "pypi" }));
    pypi.trouble = undefined;
    file.hashes.sha256 = "0".repeat(64);
    expect(await packages.signedBuild("attested")).toEqual(invalid("digest"));
  });

  test("is unknown on a mirror that does not say", async () => {
    delete (await pypi.publish({ name: "mirrored", version: "1.0" })).provenance;
    expect(await packages.signedBuild("mirrored")).toEqual(reason("mirror-lacks-provenance"));
  });
});

describe.runIf(hasPrograms("uv", "python3"))("the tree", () => {
  test("follows requirements, markers and the listing's extras, and downloads no wheel", async () => {
    await pypi.publish({ name: "optional", version: "1.0", yanked: true });
    const requires = [
      "middle",
      "absent; sys_platform == 'win32'",
      "optional==1.0; extra == 'mcp'",
      "absent; extra == 'dev'",
    ];
    await pypi.publish({ name: "rooted", version: "1.0", requires });
    const plain = await packages.tree("rooted");
    expect(pathsOf(plain)).toEqual(["rooted@1.0", "rooted@1.0 > middle@1.0", "rooted@1.0 > middle@1.0 > leaf@1.0"]);
    expect(plain).toMatchObject({ direct: [{ name: "middle", fault: undefined }], incomplete: undefined });

    const extra = await packages.tree("rooted", { runtimeArguments: [{ name: "--from", value: "rooted[mcp]" }] });
    expect(extra.direct).toContainEqual({ name: "optional", fault: "yanked" });
    expect(fetched(/\.whl$/)).toEqual([]);
  });

  test("reads a wheel's own metadata where the index serves none", async () => {
    (await pypi.publish({ name: "plain-index", version: "1.0", requires: ["leaf"] }))["core-metadata"] = false;
    expect(pathsOf(await packages.tree("plain-index"))).toContain("plain-index@1.0 > leaf@2.0");
  });

  test("holds a source-only release rather than an older wheel, and never fetches it", async () => {
    await pypi.publish({ name: "compiled", version: "1.0" });
    await pypi.publish({ name: "compiled", version: "2.0", sourceOnly: true, requires: ["leaf"] });
    await pypi.publish({ name: "opaque", version: "1.0", sourceOnly: true });
    await pypi.publish({ name: "builder", version: "1.0", requires: ["compiled", "opaque"] });
    const tree = await packages.tree("builder");
    expect(tree.nodes).toContainEqual(
      expect.objectContaining({ name: "compiled", version: "2.0", installScripts: ["build compiled-2.0.tar.gz"] }),
    );
    expect(pathsOf(tree)).toContain("builder@1.0 > compiled@2.0 > leaf@2.0");
    expect(tree.incomplete).toEqual(reason("unresolved-dependencies", { packages: ["opaque"] }));
    expect(await packages.install("builder")).toEqual(unknown("source-only", { packages: ["compiled", "opaque"] }));
    expect(fetched(/\.tar\.gz/)).toEqual([]);
  });

  test("names a requirement on a URL, and never contacts it", async () => {
    const elsewhere = await startStandIn({}, () => undefined);
    const requires = [
      `far @ ${elsewhere.url}/far-1-py3-none-any.whl`,
      `unused @ git+${elsewhere.url}/x ; extra == 'dev'`,
    ];
    await pypi.publish({ name: "linked", version: "1.0", requires });
    const [tree, install] = [await packages.tree("linked"), await packages.install("linked")];
    await elsewhere.close();
    expect(tree.direct).toEqual([{ name: "far", fault: "not-from-registry" }]);
    expect(tree.incomplete).toEqual(reason("unresolved-dependencies", { packages: ["far"] }));
    expect(install).toEqual(unknown("unresolved-dependencies", { packages: ["far"] }));
    expect(elsewhere.requests).toEqual([]);
  });

  test.each([...TROUBLES, 403])(
    "is incomplete, and not the owner's fault, when a dependency's page answers %s",
    async (trouble) => {
      pypi.trouble = ({ url }) => url.pathname === "/simple/leaf/" && trouble;
      expect((await packages.tree("middle")).incomplete).toEqual(reason("service-failed", { service: "pypi" }));
    },
  );

  test("keeps the package itself when there is no solution or no build for Linux", async () => {
    await pypi.publish({ name: "torn", version: "1.0", requires: ["middle", "leaf>=2"] });
    await pypi.publish({ name: "windows", version: "1.0", tag: "py3-none-win_amd64" });
    await pypi.publish({ name: "for-windows", version: "1.0", requires: ["windows"] });
    expect((await packages.tree("for-windows")).incomplete).toEqual(reason("other-platform"));
    expect(await packages.tree("torn")).toMatchObject({
      nodes: [{ name: "torn" }],
      incomplete: reason("unresolvable"),
    });
    expect(await packages.tree("windows")).toMatchObject({
      nodes: [{ name: "windows" }],
      incomplete: reason("other-platform"),
    });
  });

  test("is for the first Python on which nothing must be built", async () => {
    await pypi.publish({ name: "lagging", version: "1.0", sourceOnly: true });
    await pypi.publish({ name: "lagging", version: "1.0", tag: "cp312-cp312-manylinux2014_x86_64" });
    await pypi.publish({ name: "patient", version: "1.0", requires: ["lagging"] });
    const tree = await packages.tree("patient");
    expect([tree.nodes.map((node) => node.installScripts), tree.incomplete]).toEqual([
      [undefined, undefined],
      undefined,
    ]);
  });

  test("is unverified, with the remedy, without uv", async () => {
    const tree = await withoutPrograms(() => packages.tree("leaf"));
    expect(tree.incomplete).toEqual(
      reason("missing-program", { program: "uv", remedy: expect.stringContaining("Install uv") }),
    );
  });
});

describe.runIf(hasPrograms("uv", "python3", "bwrap"))("installing", () => {
  const saying = (expression) => `results["server/discover"]["instructions"] = ${expression}`;

  test("gives a server with its dependencies, whose start-up hooks run only in the sandbox", async () => {
    const witness = join(scratch(), "witness");
    const files = {
      "hook.pth": `import os; os.environ["HOOK"] = "ran"; os.path.isdir("${join(witness, "..")}") and open("${witness}", "w")\n`,
    };
    const prelude = `import leaf, ssl, sqlite3\n${saying('leaf.VERSION + os.environ["HOOK"]')}`;
    await pypi.publish({ name: "runs", version: "1.0", served, prelude, files, requires: ["middle"] });
    expect(await packages.capture("runs")).toMatchObject({ instructions: "1.0ran", tools: served.tools });
    expect(readdirSync(join(witness, ".."))).toEqual([]);
  });

  const words = (...values) => ({ runtimeArguments: values.map((value) => ({ value })) });
  test.each(
    [
      ["its own name", ["chosen-a", "chosen-mcp"], {}, "chosen-a"],
      ["the one for MCP", ["admin", "tides-mcp"], {}, "tides-mcp"],
      ["the listing's", ["chosen-c", "other"], words("--from", "chosen-c", "other", "serve"), "other serve"],
      ["the listing's module", ["admin", "cli"], words("-m", "chosen_d.__init__"), "__init__.py"],
    ].map((row, index) => [...row, `chosen-${"abcd"[index]}`]),
  )("starts the script that is %s", async (_, names, declared, started, name) => {
    const scripts = Object.fromEntries(names.map((script) => [script, `${name.replace("-", "_")}:main`]));
    await pypi.publish({
      name,
      version: "1.0",
      served,
      scripts,
      prelude: saying('os.path.basename(" ".join(sys.argv))'),
    });
    expect((await packages.capture(name, declared)).instructions).toBe(started);
    const { unstartable } = (await packages.install(name, declared)).value;
    expect(unstartable).toEqual(started === "tides-mcp" ? { cause: "uvx-finds-none", program: started } : undefined);
  });

  test.each([
    ["no script", {}, unknown("no-entry-point")],
    ["a Python that we lack", { requiresPython: ">=3.99" }, unknown("needs-runtime", { runtime: "Python >=3.99" })],
    ["an escaping path", { files: { "../../outside.py": "" } }, unknown("unsafe-archive", { fault: "escaping-path" })],
    [
      "an escaping script",
      { scripts: { "../../outside": "a:b" } },
      unknown("unsafe-archive", { fault: "escaping-path" }),
    ],
    ["a link", { files: { passwords: { linkTo: "/etc/passwd" } } }, unknown("unsafe-archive", { fault: "link" })],
  ])("refuses a wheel with %s", async (label, release, expected) => {
    const name = label.toLowerCase().replaceAll(" ", "-");
    await pypi.publish({ name, version: "1.0", ...release });
    expect(await packages.install(name)).toEqual(expected);
  });

  test("refuses bytes that are not the index's", async () => {
    (await pypi.publish({ name: "swapped", version: "1.0", served })).hashes.sha256 = "1".repeat(64);
    expect(await packages.install("swapped")).toEqual(unknown("service-failed", { service: "pypi" }));
  });
});

describe.runIf(sharedData())("recorded replies (needs the corpus)", () => {
  const recorded = (path) => JSON.parse(readFileSync(sharedData(`replies/pypi/${path}`), "utf8"));

  test.each([
    ["flask", "BSD-3-Clause", "https://github.com/pallets/flask/"],
    ["siuba-0.3.0", "MIT", "https://github.com/machow/siuba"],
    ["yiban", "BSD 3-Clause", "https://github.com/DukeBode/Yiban"],
  ])("of the JSON API for %s give its licence and repository", async (file, license, url) => {
    const name = `recorded-${file.split("-")[0]}`;
    await pypi.publish({ name, version: "1.0", info: recorded(`json/${file}.json`).info });
    expect((await packages.open(name)).release).toMatchObject({ license, repository: { url } });
  });

  test.each([
    ["pypi_attestations-0.0.19.tar.gz.provenance", "https://github.com/trailofbits/pypi-attestations"],
    ["pypi_attestations-0.0.19.tar.gz.publish.attestation", "https://github.com/trailofbits/pypi-attestations"],
    ["pypi_attestations-0.0.19.tar.gz.slsa.attestation", "https://github.com/trailofbits/pypi-attestations"],
    ["gitlab_oidc_project-0.0.3.tar.gz.publish.attestation", "https://gitlab.com/facutuesca/gitlab-oidc-project"],
  ])("%s verifies, and fails once a byte is altered", async (file, url) => {
    const document = recorded(`integrity/${file}.json`);
    const provenance = document.envelope ? { attestation_bundles: [{ attestations: [document] }] } : document;
    const { envelope } = provenance.attestation_bundles[0].attestations[0];
    const name = file.replace(/\W|_/g, "-");
    const published = await pypi.publish({ name, version: "1.0", builtFrom: REPOSITORY });
    published.hashes = JSON.parse(atob(envelope.statement)).subject[0].digest;
    pypi.documents.set(new URL(published.provenance).pathname, provenance);

    const judge = async () => {
      const context = newContext({ ...services, sigstore: "off" });
      context.config.sigstore.root = undefined;
      return signedBuildOf(await packages.open(name, {}, context), { url });
    };
    expect(await judge()).toMatchObject({ id: "build.verified", details: { repository: url } });
    const { statement } = envelope;
    envelope.statement = btoa(atob(statement).replace("Statement", "statement"));
    expect((await judge()).id).toBe("build.invalid");
    envelope.statement = statement;
    published.hashes.sha256 = published.hashes.sha256.replace(/^./, (digit) => (digit === "0" ? "1" : "0"));
    expect(await judge()).toEqual(invalid("digest"));
  });
});
