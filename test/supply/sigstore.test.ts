import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { verifySignatures } from "../../crawler/services/sigstore/index.ts";
import { finding } from "../../scoring/findings/index.ts";
import { buildFinding } from "../support/judged.ts";
import { sharedData } from "../support/shared-data.ts";
import { startSigstore } from "../world/sigstore.ts";
import { failed, useWorld } from "./harness.ts";

const world = useWorld();
const REPOSITORY = "https://github.com/acme-test/app";
const NAME = "pkg:npm/%40acme/app@1.0.0";
const HEX = hash("sha512", "the tarball");
const verified = finding("build.verified", { repository: REPOSITORY });
const invalid = (cause) => finding("build.invalid", { cause });

const attest = (fields = {}, sigstore = world.sigstore) =>
  sigstore.attest({ name: NAME, digest: { sha512: HEX }, repository: REPOSITORY, ...fields });

async function verify(bundles, build = {}, context = world.context()) {
  const signatures = [bundles].flat().map((bundle) => ({ bundle }));
  const digest = { algorithm: "sha512", hex: HEX };
  const whole = { signatures, digest, name: NAME, declared: { url: REPOSITORY }, ...build };
  return buildFinding({ attestations: await verifySignatures(whole, context) }, whole.declared);
}

/** A copy in which one byte near the end of a base64 field is changed. */
function altered(bundle, path) {
  const copy = structuredClone(bundle);
  const keys = path.split(".");
  const holder = keys.slice(0, -1).reduce((value, key) => value[key], copy);
  const bytes = Buffer.from(holder[keys.at(-1)], "base64");
  bytes[bytes.length - 5] ^= 1;
  holder[keys.at(-1)] = bytes.toString("base64");
  return copy;
}

describe("a bundle", () => {
  it("verifies against the keys that TUF serves, which are fetched once a run", async () => {
    const [bundle, context] = [await attest(), world.context()];
    expect(await Promise.all([verify(bundle, {}, context), verify(bundle, {}, context)])).toEqual([verified, verified]);
    expect(world.sigstore.requests.filter(({ url }) => url.pathname === "/timestamp.json")).toHaveLength(1);
  });

  it("is absent when there is none, and nothing is fetched", async () => {
    expect(await verify([])).toEqual(finding("build.absent"));
    expect(world.sigstore.requests).toEqual([]);
  });

  it.each([
    ["dsseEnvelope.payload", "signature"],
    ["dsseEnvelope.signatures.0.sig", "signature"],
    ["verificationMaterial.certificate.rawBytes", "certificate"],
    ["verificationMaterial.tlogEntries.0.inclusionPromise.signedEntryTimestamp", "log"],
  ])("is invalid once a byte of %s is altered", async (path, cause) => {
    expect(await verify(altered(await attest(), path))).toEqual(invalid(cause));
  });

  it("must be about these bytes and this package", async () => {
    expect(await verify(await attest({ digest: { sha512: hash("sha512", "other") } }))).toEqual(invalid("digest"));
    expect(await verify(await attest({ digest: { sha256: HEX } }))).toEqual(invalid("digest"));
    expect(await verify(await attest({ name: "pkg:npm/other@1.0.0" }))).toEqual(invalid("subject"));
    expect(await verify(await attest(), { name: "pkg:npm/@acme/app@1.0.0" })).toEqual(verified);
  });

  it("may be cosign's signature of an image, by either of its digests", async () => {
    const [index, manifest] = [hash("sha256", "index"), hash("sha256", "manifest")];
    const payload = Buffer.from(
      JSON.stringify({ critical: { image: { "docker-manifest-digest": `sha256:${index}` } } }),
    );
    const bundle = await world.sigstore.signMessage({ payload, repository: REPOSITORY });
    const image = (hex, signed = payload) =>
      verify([], { signatures: [{ bundle, payload: signed }], digest: { algorithm: "sha256", hex }, name: undefined });
    expect(await image([manifest, index])).toEqual(verified);
    expect(await image(manifest)).toEqual(invalid("digest"));
    expect(await image(manifest, Buffer.from(String(payload).replace(index, manifest)))).toEqual(invalid("signature"));
  });

  it("is the best of several", async () => {
    const [good, foreign] = [await attest(), await attest({ repository: "https://gitlab.com/else/where" })];
    const broken = altered(good, "dsseEnvelope.payload");
    expect(await verify([broken, foreign, good])).toEqual(verified);
    expect((await verify([broken, foreign])).id).toBe("build.other-repository");
    expect((await verify([broken, { mediaType: "a later format" }])).id).toBe("unverified.signature-format");
  });
});

describe("the tie to the repository", () => {
  const OLD = "https://github.com/acme-test/old-name";

  it("ignores case and the spelling of the link, and asks nobody", async () => {
    const bundle = await attest({ repository: "https://github.com/Acme-Test/App" });
    expect(await verify(bundle, { declared: { url: "git+ssh://git@github.com/acme-test/app.git" } })).toEqual(verified);
    expect(world.github.requests).toEqual([]);
  });

  it("holds on GitLab", async () => {
    const url = "https://gitlab.com/acme-test/tools/app";
    expect(await verify(await attest({ repository: url }), { declared: { url } })).toEqual(
      finding("build.verified", { repository: url }),
    );
  });

  it("follows a rename, by the repository's number or by its old name", async () => {
    world.github.repositories.set("acme-test/app", { id: 7 });
    expect(await verify(await attest({ repository: OLD, repositoryId: 7 }))).toEqual(verified);
    const unnumbered = await attest({ repository: OLD });
    expect((await verify(unnumbered)).id).toBe("build.other-repository");
    world.github.repositories.set("acme-test/old-name", { movedTo: "acme-test/app" });
    expect(await verify(unnumbered)).toEqual(verified);
  });

  it("fails for another repository, even one that ran a workflow of the declared one", async () => {
    world.github.repositories.set("acme-test/app", { id: 7 });
    const signer = `${REPOSITORY}/.github/workflows/reusable.yml@refs/heads/main`;
    expect(await verify(await attest({ repository: OLD, repositoryId: 8, signer }))).toEqual(
      finding("build.other-repository", { repository: OLD, declared: REPOSITORY }),
    );
  });

  it("is unverified while a rename cannot be ruled out", async () => {
    world.github.trouble = 500;
    expect(await verify(await attest({ repository: OLD, repositoryId: 7 }))).toEqual(failed("github"));
  });

  it("needs a declared repository", async () => {
    expect(await verify(await attest(), { declared: undefined })).toEqual(
      finding("build.other-repository", { repository: REPOSITORY }),
    );
  });

  it("is only an author's signature when the host's own CI did not vouch for it", async () => {
    const signer = "https://ci.test/pipeline";
    const expected = finding("build.author-signed", { signer });
    expect(await verify(await attest({ issuer: "https://ci.test", signer }))).toEqual(expected);
    expect(await verify(await attest({ repository: undefined, signer }))).toEqual(expected);
  });
});

describe("a failure that may be ours is never invalid", () => {
  it.each([429, 500, "empty"])("TUF answers %s", async (trouble) => {
    world.sigstore.trouble = trouble;
    expect(await verify(await attest())).toEqual(finding("unverified.trust-root-stale"));
  });

  it("the keys are served by someone whom our TUF root does not name", async () => {
    const stranger = await startSigstore();
    const bundle = await attest({}, stranger);
    const results = [
      await verify(bundle, {}, world.context({ services: { sigstore: stranger.url } })),
      await verify(bundle),
    ];
    await stranger.close();
    expect(results.map(({ id }) => id)).toEqual(["unverified.trust-root-stale", "unverified.signer-unknown"]);
  });

  it("the configured TUF root is missing", async () => {
    const context = world.context({ sigstore: { root: `${world.sigstore.rootFile}.absent` } });
    expect(await verify(await attest(), {}, context)).toEqual(finding("unverified.trust-root-stale"));
  });

  it("it is signed with the publisher's own key", async () => {
    const bundle = await attest();
    bundle.verificationMaterial = {
      publicKey: { hint: "theirs" },
      tlogEntries: bundle.verificationMaterial.tlogEntries,
    };
    expect(await verify(bundle)).toEqual(finding("unverified.signer-unknown"));
  });

  it.each([null, "text", {}])("it is %j", async (bundle) => {
    expect(await verify([bundle])).toEqual(finding("unverified.signature-format"));
  });
});

describe.runIf(sharedData())("real npm attestations, with the built-in keys", () => {
  const BUILT_FROM = {
    "gundam-visor-cli-v1-tag.json": "ramonpetgrave64/gundam-visor",
    "provenance-npm-test-cli-v02-prega.json": "laurentsimon/provenance-npm-test",
    "provenance-npm-test-cli-v1-prega.json": "sigstore/sigstore-js",
    // Signed by a reusable workflow of another repository.
    "provenance-npm-test-ossf.json": "laurentsimon/provenance-npm-test",
    "sigstore.json": "sigstore/sigstore-js",
    "supreme-googles-cli-v02-tag.json": "trishankatdatadog/supreme-goggles",
  };

  it("are all covered", () => {
    expect(readdirSync(sharedData("replies/npm/attestations")).sort()).toEqual(Object.keys(BUILT_FROM));
  });

  it.each(Object.entries(BUILT_FROM))("%s verifies, and fails once a byte is altered", async (file, path) => {
    const { attestations } = JSON.parse(readFileSync(sharedData(`replies/npm/attestations/${file}`), "utf8"));
    const { bundle } = attestations.find(({ predicateType }) => predicateType.includes("slsa.dev"));
    const [{ name, digest }] = JSON.parse(atob(bundle.dsseEnvelope.payload)).subject;
    const url = `https://github.com/${path}`;
    const build = { name, digest: { algorithm: "sha512", hex: digest.sha512 }, declared: { url } };
    const offline = world.context({ services: { sigstore: "off" }, sigstore: {} });

    expect(await verify(bundle, build, offline)).toEqual(finding("build.verified", { repository: url }));
    expect(await verify(altered(bundle, "dsseEnvelope.payload"), build, offline)).toEqual(invalid("signature"));
    expect(await verify(altered(bundle, "dsseEnvelope.signatures.0.sig"), build, offline)).toEqual(
      invalid("signature"),
    );
    expect(await verify(bundle, { ...build, digest: { algorithm: "sha512", hex: HEX } }, offline)).toEqual(
      invalid("digest"),
    );
    expect((await verify(bundle, { ...build, declared: { url: REPOSITORY } }, offline)).id).toBe(
      "build.other-repository",
    );
  });
});
