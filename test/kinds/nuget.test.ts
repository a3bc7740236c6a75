import { globSync, readFileSync, realpathSync } from "node:fs";
import { arch } from "node:os";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { normaliseVersion } from "../../crawler/kinds/nuget/feed.ts";
import { attestationsOf } from "../../crawler/kinds/nuget/signature.ts";
import { buildFinding } from "../support/judged.ts";
import { hasPrograms } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { sharedData } from "../support/shared-data.ts";
import { cannedResults } from "../world/canned-server.ts";
import { certify, PURPOSE } from "../world/code-signing.ts";
import { flawless } from "../world/definitions.ts";
import { startNuget, toolFiles } from "../world/nuget.ts";
import { buildTool } from "../world/nuget-tool.ts";
import { zip } from "../world/zip.ts";
import {
  attestOnGitHub,
  found,
  invalid,
  newContext,
  packagesOf,
  pathsOf,
  REPOSITORY,
  reason,
  TROUBLES,
  trust,
  unknown,
  untilTheEnd,
  verified,
  withoutPrograms,
} from "./support.ts";

const judgeFile = async (file) => buildFinding({ attestations: await attestationsOf(file, undefined, newContext({})) });
const nuget = untilTheEnd(await startNuget());
const packages = packagesOf("nuget", { nuget: nuget.url });
const failed = ["service-failed", { service: "nuget" }];

const root = await certify("Test Root");
trust(root);
const intermediate = await certify("Test Signing", { issuer: root });
const author = await certify("Tides Ltd", { issuer: intermediate, purpose: PURPOSE.code });
const authorSigned = { id: "build.author-signed", details: { signer: "Tides Ltd" } };

const settings = (body) => `<DotNetCliTool Version="2"><Commands><Command Name="server" ${body}</DotNetCliTool>`;
const pointer = (platforms) => ({
  "tools/any/any/DotnetToolSettings.xml": settings(
    `/></Commands><RuntimeIdentifierPackages>${Object.entries(platforms)
      .map(([runtime, id]) => `<RuntimeIdentifierPackage RuntimeIdentifier="${runtime}" Id="${id}" />`)
      .join("")}</RuntimeIdentifierPackages>`,
  ),
});
const LINUX = `linux-${arch()}`;

describe("a release", () => {
  test("is the newest listed one that is no pre-release, across pages", async () => {
    const id = "Tides.Server";
    await nuget.publish({ id, version: "1.0.0", published: "2026-01-07", listed: false });
    await nuget.publish({ id, version: "1.9.0", published: "2026-02-01", deprecation: { reasons: ["Legacy"] } });
    await nuget.publish({
      id,
      version: "1.10.0",
      published: "2026-03-01",
      readme: "mcp-name: test.tides/server",
      license: "MIT",
      repository: REPOSITORY,
    });
    await nuget.publish({ id, version: "1.11.0", listed: false });
    await nuget.publish({ id, version: "2.0.0-beta", published: "2026-04-01" });
    nuget.downloads.set("tides.server", 12_000);

    const opened = await packages.open("tides.server");
    expect(opened.release).toMatchObject({
      name: id,
      version: "1.10.0",
      markers: ["test.tides/server"],
      license: "MIT",
      repository: { url: REPOSITORY },
      deprecated: undefined,
    });
    expect(found(await opened.history()).map(({ version }) => version)).toEqual([
      "1.0.0",
      "1.9.0",
      "1.10.0",
      "2.0.0-beta",
    ]);
    expect(found(await opened.monthlyDownloads())).toBe(1000);
    expect((await packages.open(id, { version: "1.9" })).release.deprecated).toBe("Legacy");
    expect((await packages.open(id, { version: "1.11.0" })).release).toMatchObject({
      deprecated: "unlisted",
      published: undefined,
    });
  });

  test("is gone only when its version list is", async () => {
    const { path } = await nuget.publish({ id: "Fading", version: "1.0.0" });
    expect(await packages.lookUp("Fading", { version: "2.0.0" })).toEqual(
      unknown("version-missing", { version: "2.0.0" }),
    );
    for (const part of ["/v3/index.json", "/registration/fading/index.json", path]) {
      nuget.trouble = ({ url }) => url.pathname === part && 404;
      expect(await packages.lookUp("Fading")).toEqual(unknown(...failed));
    }
    expect(await packages.lookUp("Never")).toEqual({ status: "gone" });
    expect(await packages.lookUp("a/../b")).toEqual(unknown("invalid-name"));
  });

  test.each(TROUBLES)("is unknown when any step answers %s", async (trouble) => {
    await nuget.publish({ id: `Troubled${trouble}`, version: "1.0.0" });
    for (const step of [/v3/, /flat.*json/, /registration/, /nupkg/]) {
      nuget.trouble = ({ url }) => step.test(url.pathname) && trouble;
      expect(await packages.lookUp(`Troubled${trouble}`)).toEqual(unknown(...failed));
    }
  });

  test.each([
    ["1.02", "1.2.0"],
    ["1.0.0.0", "1.0.0"],
    ["1.0.0.5", "1.0.0.5"],
    ["1.0.0-RC.1+build", "1.0.0-rc.1"],
  ])("%s is spelled %s", (version, spelled) => expect(normaliseVersion(version)).toBe(spelled));

  test.each([
    ["Library", {}, reason("no-entry-point")],
    ["Windows", pointer({ "win-x64": "Windows.win-x64" }), reason("other-platform")],
    ["Dangling", pointer({ [LINUX]: "Unpublished" }), reason("unresolvable", { packages: ["Unpublished"] })],
  ])("%s has nothing to run or to call clean", async (id, files, expected) => {
    await nuget.publish({ id, version: "1.0.0", files });
    expect(await packages.tree(id)).toMatchObject({ nodes: [{ name: id }], incomplete: expected });
    expect((await packages.install(id)).reason).toEqual(expected);
  });
});

describe("a signature", () => {
  let count = 0;
  const judge = async (signed, alter = (bytes) => bytes) => {
    const id = `Signed${count++}`;
    const { path, bytes } = await nuget.publish({
      id,
      version: "1.0.0",
      signed: { as: "author", ...signed },
      files: { code: { stored: "honest" } },
    });
    nuget.documents.set(path, alter(bytes));
    return packages.signedBuild(id);
  };
  const replacing = (text, by) => (bytes) => Buffer.from(bytes.toString("latin1").replace(text, by), "latin1");

  test("by an author under a trusted root counts", async () =>
    expect(await judge({ signer: author })).toEqual(authorSigned));

  test("by the repository earns nothing", async () => {
    expect((await judge({ signer: author, as: "repository" })).id).toBe("build.absent");
  });

  test("fails once the package or the signature is altered", async () => {
    expect(await judge({ signer: author }, replacing("honest", "hostil"))).toEqual(invalid("digest"));
    expect(await judge({ signer: author }, replacing("Version:1", "Version:2"))).toEqual(invalid("signature"));
  });

  test("that is self-signed earns nothing", async () => {
    expect(await judge({ signer: await certify("Tides Ltd", { purpose: PURPOSE.code }) })).toEqual(
      invalid("certificate"),
    );
  });

  describe.runIf(hasPrograms("dotnet"))("with the SDK's roots", () => {
    test.each([
      ["for TLS", () => certify("Tides Ltd", { issuer: root, purpose: PURPOSE.tls })],
      ["issued by a mere signer", () => certify("Other Ltd", { issuer: author, purpose: PURPOSE.code })],
      [
        "under a root that only shares a trusted name",
        async () => certify("Tides Ltd", { issuer: await certify("Test Root"), purpose: PURPOSE.code }),
      ],
    ])("earns nothing with a certificate %s", async (_, signer) => {
      expect(await judge({ signer: await signer() })).toEqual(invalid("certificate"));
    });

    test("outlives its certificate only with a trusted timestamp from its time", async () => {
      const signer = await certify("Tides Ltd", { issuer: root, purpose: PURPOSE.code, until: "2025-01-01" });
      const authority = await certify("Clock", { issuer: root, purpose: PURPOSE.timestamps });
      const ownClock = await certify("Clock", { purpose: PURPOSE.timestamps });
      expect(await judge({ signer, stamp: { authority, time: "2024-06-01" } })).toEqual(authorSigned);
      for (const stamp of [undefined, { authority, time: "2025-06-01" }, { authority: ownClock, time: "2024-06-01" }]) {
        expect(await judge({ signer, stamp })).toEqual(invalid("certificate"));
      }
    });

    test("on the SDK's own packages verifies, until a byte is altered", async () => {
      const [file] = globSync(join(dirname(realpathSync(which.sync("dotnet"))), "templates/*/*.nupkg"));
      expect(await judgeFile(file)).toEqual({
        id: "build.author-signed",
        details: { signer: "Microsoft Corporation" },
      });
      const bytes = readFileSync(file);
      bytes[100] ^= 1;
      expect(await judgeFile(join(scratch({ altered: bytes }), "altered"))).toEqual(invalid("digest"));
    });
  });

  test("under an unknown root is unverified when the SDK's roots are missing", async () => {
    const signer = await certify("Tides Ltd", { issuer: await certify("Unknown Root"), purpose: PURPOSE.code });
    expect((await withoutPrograms(() => judge({ signer }))).id).toBe("unverified.signer-unknown");
  });

  test("added by the feed does not hide an attestation of the package as it was built", async () => {
    const { sha256 } = await nuget.publish({
      id: "Attested",
      version: "1.0.0",
      signed: { signer: author, as: "repository" },
    });
    await attestOnGitHub(sha256);
    expect(await packages.signedBuild("Attested")).toEqual(verified);
  });

  test("on a pointer counts only if the package that it names is signed too", async () => {
    const signed = { signer: author, as: "author" };
    for (const [version, platformSigned] of [
      ["1.0.0", undefined],
      ["2.0.0", signed],
    ]) {
      await nuget.publish({ id: "Front", version, signed, files: pointer({ any: "Front.any" }) });
      await nuget.publish({ id: "Front.any", version, signed: platformSigned });
    }
    expect((await packages.signedBuild("Front", { version: "1.0.0" })).id).toBe("build.absent");
    expect(await packages.signedBuild("Front", { version: "2.0.0" })).toEqual(authorSigned);
  });
});

describe.runIf(hasPrograms("dotnet", "bwrap"))("a real tool", () => {
  const server = { name: "tides", version: "1.0.0", served: flawless() };
  let tool;
  beforeAll(async () => {
    tool = await buildTool({ singleFile: true });
    await nuget.publish({ id: "Sound", version: "1.0.0" });
    await nuget.publish({ id: "Retired", version: "2.0.0", deprecation: {} });
    const libraries = { "Sound/1.0.0": ["Deep"], "Deep/3.1.0": [], "Retired/2.0.0": [], "Private/1.0.0": [] };
    await nuget.publish({
      id: "Tool",
      version: "1.0.0",
      files: toolFiles(tool.packed, server, { direct: ["Sound", "Retired", "Private"], libraries }),
    });
  });

  test("has the tree that its deps.json lists", async () => {
    const tree = await packages.tree("Tool");
    expect(pathsOf(tree)).toContain("Tool@1.0.0 > Sound@1.0.0 > Deep@3.1.0");
    expect(tree.incomplete).toBeUndefined();
    expect(tree.direct).toEqual([
      { name: "Sound" },
      { name: "Retired", fault: "deprecated" },
      { name: "Private", fault: "not-from-registry" },
    ]);
    nuget.trouble = ({ url }) => url.pathname.includes("retired") && 503;
    expect((await packages.tree("Tool")).direct).toEqual(reason(...failed));
  });

  test("serves its tools in the sandbox", async () => {
    expect((await packages.capture("Tool")).tools).toEqual(server.served.tools);
  });

  async function publishForLinux(id, executable) {
    const files = {
      [`tools/net10.0/${LINUX}/DotnetToolSettings.xml`]: settings(
        'EntryPoint="Server" Runner="executable" /></Commands>',
      ),
      [`tools/net10.0/${LINUX}/Server`]: executable,
      [`tools/net10.0/${LINUX}/results.json`]: JSON.stringify(cannedResults(server)),
    };
    await nuget.publish({ id: `${id}.linux`, version: "1.0.0", files });
    await nuget.publish({
      id,
      version: "1.0.0",
      files: pointer({ "win-x64": `${id}.win`, any: `${id}.any`, [LINUX]: `${id}.linux` }),
    });
  }

  test("is found through a pointer, and read and run as a single file", async () => {
    await publishForLinux("Single", tool.singleFile);
    const tree = await packages.tree("Single");
    expect([pathsOf(tree), tree.incomplete]).toEqual([
      ["Single@1.0.0", "Single@1.0.0 > Single.linux@1.0.0"],
      undefined,
    ]);
    expect((await packages.capture("Single")).tools).toEqual(server.served.tools);
  });

  test("has unknown contents when it is compiled ahead of time", async () => {
    await publishForLinux("Native", readFileSync("/bin/sh"));
    expect((await packages.tree("Native")).incomplete).toEqual(reason("contents-unknown"));
  });

  test("names the runtime or the program that this machine lacks", async () => {
    const config = JSON.stringify({
      runtimeOptions: { framework: { name: "Microsoft.NETCore.App", version: "99.0.0" } },
    });
    await nuget.publish({
      id: "Future",
      version: "1.0.0",
      files: { ...tool.packed, "tools/net10.0/any/Server.runtimeconfig.json": config },
    });
    expect(await packages.install("Future")).toEqual(
      unknown("needs-runtime", { runtime: "Microsoft.NETCore.App 99.0.0" }),
    );
    expect((await withoutPrograms(() => packages.install("Tool"))).reason).toMatchObject(
      reason("missing-program", { program: "dotnet" }),
    );
  });
});

describe.runIf(sharedData())("recorded replies (needs the corpus)", () => {
  const recorded = (path) =>
    readFileSync(sharedData(`replies/nuget/${path}`), "utf8").replaceAll(/https:\/\/[\w.-]+nuget\.org/g, nuget.url);

  test.each([
    ["nlog", "4.7.3", 60, undefined],
    ["nunit", "3.12.0", 30, undefined],
    ["proxykit", "2.3.4", 1, expect.any(String)],
  ])("of %s parse", async (id, version, releases, deprecated) => {
    const registration = recorded(`${id}/v3_registration.json`);
    const replies = {
      "/v3/index.json": recorded("v3_index.json"),
      [`/v3/registration5-gz-semver2/${id}/index.json`]: registration,
      [`/v3-flatcontainer/${id}/index.json`]: { versions: [version] },
      [`/v3-flatcontainer/${id}/${version}/${id}.${version}.nupkg`]: await zip({
        "NUnit.nuspec": recorded("nunit/v3_nuget_org.xml"),
      }),
    };
    for (const [index, page] of JSON.parse(registration).items.entries()) {
      if (!page.items) replies[new URL(page["@id"]).pathname] = recorded(`${id}/v3_catalog_${index + 1}.json`);
    }
    // The corpus lacks the log entries that date unlisted releases.
    for (const [url] of Object.values(replies)
      .join()
      .matchAll(/\/v3\/catalog0\/data\/[^"#]+/g))
      replies[url] = { created: "2019-01-01" };
    for (const [path, reply] of Object.entries(replies)) nuget.documents.set(path, reply);

    const opened = await packages.open(id);
    nuget.documents.delete("/v3/index.json");
    expect(opened.release).toMatchObject({ version, deprecated });
    expect(found(await opened.history()).length).toBeGreaterThanOrEqual(releases);
  });
});
