import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { isDeprecated } from "../../crawler/kinds/npm/index.ts";
import { npmRegistry } from "../../crawler/kinds/npm/registry.ts";
import { signedBuildOf } from "../support/judged.ts";
import { scratch } from "../support/scratch.ts";
import { startSigstore } from "../world/sigstore.ts";
import { newContext, unknown, useRegistry } from "./support.ts";

const sigstore = await startSigstore();
const { registry, context, lookUp, open } = await useRegistry({ sigstore });
const mirror = await useRegistry({ mirror: true });

await registry.publish({ name: "@acme/tides", version: "1.0.0", published: "2026-02-01" });
await registry.publish({
  name: "@acme/tides",
  version: "1.1.0",
  published: "2026-03-01",
  mcpName: "test.acme/tides",
  license: { type: "MIT" },
  repository: { url: "git+https://github.com/acme/sea.git", directory: "tides" },
});

describe("finding a release", () => {
  test("describes the latest, and lists every version by date", async () => {
    const opened = await open("@acme/tides");
    expect(opened.release).toEqual({
      name: "@acme/tides",
      version: "1.1.0",
      latest: "1.1.0",
      integrity: expect.stringMatching(/^sha512-/),
      published: "2026-03-01",
      markers: ["test.acme/tides"],
      license: "MIT",
      repository: { url: "git+https://github.com/acme/sea.git", subfolder: "tides" },
    });
    expect((await opened.history()).value).toEqual([
      { version: "1.0.0", published: "2026-02-01" },
      { version: "1.1.0", published: "2026-03-01" },
    ]);
  });

  test.each(["1.0.0", "v1.0.0", "~1.0"])("takes %s to mean 1.0.0", async (version) => {
    expect((await open("@acme/tides", { version })).release).toMatchObject({ version: "1.0.0", latest: "1.1.0" });
  });

  test.each(["9.9.9", "constructor", "../x"])("a live package without version %s is not gone", async (version) => {
    expect(await lookUp("@acme/tides", { version })).toEqual(unknown("version-missing", { version }));
  });

  test("a 404, an unpublish and a security holder are gone", async () => {
    await registry.publish({ name: "withdrawn" });
    registry.unpublish("withdrawn");
    await registry.publish({ name: "held", version: "0.0.1-security" });
    expect(await lookUp("never-there")).toEqual({ status: "gone" });
    for (const name of ["withdrawn", "held"]) expect(await lookUp(name)).toEqual({ status: "gone", isOnRecord: true });
  });

  test.each([429, 500, 403, 200])("a %i with no versions is the registry's trouble", async (status) => {
    registry.intercept = () => status;
    const run = context({ network: { retries: 0, maxPauseSeconds: 0.01 } });
    expect(await lookUp("@acme/tides", {}, run)).toEqual(unknown("service-failed", { service: "npm" }));
  });

  test.each(["../etc", "-/all", "a/b", "a?b", "a b", "@a/..", "https://x.test/a.tgz", ".a", "x".repeat(215)])(
    "asks nothing about the invalid name %s",
    async (name) => {
      expect(await lookUp(name)).toEqual(unknown("invalid-name"));
      expect(registry.requests).toEqual([]);
    },
  );

  test("tells whether a version is deprecated", async () => {
    registry.deprecate("@acme/tides", "1.0.0", "Use 1.1");
    const ask = (version) => isDeprecated("@acme/tides", version, context());
    expect(await Promise.all(["1.0.0", "1.1.0", "2.0.0"].map(ask))).toEqual([
      { status: "found", value: true },
      { status: "found", value: false },
      { status: "gone" },
    ]);
  });

  test("reads monthly downloads", async () => {
    registry.downloads.set("@acme/tides", 1234);
    expect(await (await open("@acme/tides")).monthlyDownloads()).toEqual({ status: "found", value: 1234 });
  });

  test("a private registry's package names are not sent to the public download counts", async () => {
    const opened = await open("@acme/tides", {}, context({ services: { downloads: "default" } }));
    expect(await opened.monthlyDownloads()).toEqual(unknown("no-download-counts"));
  });
});

describe("provenance", () => {
  const source = { url: "https://github.com/acme/sea" };
  const trusting = () => context({ services: { sigstore: sigstore.url }, sigstore: { root: sigstore.rootFile } });

  test("ties a signed build to the tarball and the declared repository", async () => {
    await registry.publish({ name: "@acme/signed", builtFrom: source.url });
    const opened = await open("@acme/signed", {}, trusting());
    expect((await signedBuildOf(opened, source)).id).toBe("build.verified");
    expect((await signedBuildOf(opened, { url: "https://github.com/acme/other" })).id).not.toBe("build.verified");
  });

  test("is absent on a registry that signs, and unknown on one that does not", async () => {
    await mirror.registry.publish({ name: "mirrored" });
    expect((await signedBuildOf(await open("@acme/tides"), source)).id).toBe("build.absent");
    expect((await signedBuildOf(await mirror.open("mirrored"), source)).id).toBe("unverified.mirror-lacks-provenance");
  });

  test("is unknown when the attestations cannot be fetched", async () => {
    await registry.publish({ name: "flaky", builtFrom: source.url });
    registry.intercept = (path) => path.includes("attestations") && 503;
    expect((await signedBuildOf(await open("flaky", {}, trusting()), source)).id).toBe("unverified.service-failed");
  });
});

test("what a partial mirror lacks is not held against the package, nor taken for a sole release", async () => {
  await mirror.registry.publish({ name: "partial", version: "2.0.0", dependencies: { uncached: "1" } });
  const opened = await mirror.open("partial");
  const lacks = (name) => unknown("mirror-lacks-package", { packages: [name] });
  expect(await opened.history()).toEqual(unknown("no-release-history"));
  expect(await opened.install()).toEqual(lacks("uncached"));
  expect(await mirror.lookUp("partial", { version: "1.0.0" })).toEqual(lacks("partial@1.0.0"));
});

describe("the default registry", () => {
  afterEach(() => vi.unstubAllEnvs());

  test("gives way to a private scope's, except in a crawl that anyone can list a package for", async () => {
    vi.stubEnv("npm_config_@acme:registry", registry.url);
    const run = () => newContext({ services: { npm: mirror.registry.url, registry: "default" } });
    expect((await open("@acme/tides", {}, run())).release.version).toBe("1.1.0");
    expect(await lookUp("@acme/tides", {}, { ...run(), publishes: true })).toEqual(
      unknown("private-package", { packages: ["@acme/tides"] }),
    );
  });

  test("is the one in npm's configuration, with its token", async () => {
    const folder = scratch({ npmrc: `registry=${registry.url}/\n${registry.url.slice(5)}/:_authToken=sesame\n` });
    for (const name of Object.keys(process.env)) if (/^npm_config_/i.test(name)) vi.stubEnv(name, undefined);
    vi.stubEnv("npm_config_userconfig", join(folder, "npmrc"));
    const run = newContext({ services: { npm: "default" } });
    expect((await npmRegistry("tides", run)).headers).toEqual({ authorization: "Bearer sesame" });
    expect((await open("@acme/tides", {}, run)).release.version).toBe("1.1.0");
  });
});
