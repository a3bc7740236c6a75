import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Tree } from "../../../checks/facts/package.ts";
import type { Attestation, CodeSignature, Provenance } from "../../../checks/facts/provenance.ts";
import { because } from "../../../scoring/findings/index.ts";
import type { Declaration, RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { attempt, existing, obstructed, orReason, serviceFailed } from "../../net/attempt.ts";
import { PYTHON, UV } from "../pypi/python.ts";
import { ownNode, SYFT, scan, treeOfContents, unknownContents } from "../shared/contents.ts";
import { datedHistory, monthlyAverage } from "../shared/documents.ts";
import { readStart, sha256OfFile } from "../shared/files.ts";
import { configuredRegistry, isThere, type OpenPackage, type PackageGatherer } from "../shared/gatherer.ts";
import { attestedOnGitHub } from "../shared/github-attestations.ts";
import { openBundle } from "./bundle.ts";
import { bundleLaunch } from "./launch.ts";
import { releasedBundles } from "./releases.ts";
import { splitSignature } from "./signature-block.ts";
import { bundleTree } from "./tree.ts";

const serviceOf = ({ network }: Context) => network.service("mcpb", { baseUrl: "https://github.com" });

export const gatherer: PackageGatherer = {
  requirements: [UV, PYTHON, SYFT],
  async registryOf({ identifier }, context) {
    const registry = configuredRegistry("mcpb", URL.parse(identifier)?.origin ?? identifier, context);
    return { ...registry, answers: async () => isThere(await serviceOf(context).request(`${registry.url}/`)) };
  },
  open: (declaration, scratch, context) => attempt(() => open(declaration, scratch, context)),
};

async function open(declaration: Declaration, scratch: string, context: Context): Promise<OpenPackage> {
  const url = URL.parse(declaration.identifier);
  if (!url || !/^https?:$/.test(url.protocol)) throw obstructed(because("unverified.invalid-name"));
  const { file, zipFile, sha256 } = await download(url, scratch, context);
  const isAsListed = sha256 === (declaration.fileSha256?.toLowerCase() ?? sha256);

  // A file that is no bundle still has a hash, a repository and perhaps an attestation.
  const opened = await attempt(() => openBundle(zipFile, scratch));
  const manifest = opened.status === "found" ? opened.value.manifest : undefined;
  const name = (manifest?.name ?? url.pathname.split("/").at(-1) ?? "").slice(0, 100);
  const version = declaration.version ?? manifest?.version.slice(0, 100) ?? sha256.slice(0, 12);
  const released = await attempt(() => releasedBundles(declaration, version, context));
  const project = /^https:\/\/(github|gitlab)\.com\/.+?(?=(\/-)?\/releases\/)/.exec(url.href)?.[0];

  async function tree(): Promise<Tree> {
    const own = ownNode(name, version);
    const found = await orReason(async () => {
      // Go and some Rust executables list what they were built from.
      const isExecutable = !manifest && (await readStart(file)).toString("latin1").startsWith("\x7fELF");
      return isExecutable
        ? treeOfContents(own, await scan("file", file, scratch))
        : bundleTree(existing(opened), own, scratch, context);
    });
    return "nodes" in found ? found : unknownContents(own, found);
  }

  async function provenance(declared: RepositoryLink | undefined): Promise<Provenance> {
    if (!isAsListed) return { attestations: [{ form: "not-as-listed" }] };
    return {
      attestations: [
        ...(await attestedOnGitHub(sha256, declared, context)),
        ...(await appendedSignature(file, context)),
      ],
    };
  }

  async function monthlyDownloads(): Promise<number> {
    const bundles = existing(released);
    const since = bundles.flatMap(({ published }) => published ?? []).sort()[0];
    if (!since) throw obstructed(because("unverified.no-download-counts"));
    return monthlyAverage(
      bundles.reduce((total, { downloads }) => total + downloads, 0),
      since,
      context.today,
    );
  }

  return {
    release: {
      name,
      version,
      integrity: `sha256:${sha256}`,
      published:
        released.status === "found"
          ? released.value.find((bundle) => bundle.version === version)?.published
          : undefined,
      markers: [],
      license: manifest?.license,
      // Where it is released is a fact, and the manifest only a claim.
      repository: project ? { url: project } : manifest?.repository,
    },
    differsFromListing: !isAsListed,
    history: () => attempt(async () => datedHistory(existing(released))),
    tree: () => attempt(tree),
    provenance,
    monthlyDownloads: () => attempt(monthlyDownloads),
    install: () =>
      attempt(async () => {
        if (!isAsListed) throw obstructed(because("unverified.integrity-mismatch"));
        return bundleLaunch(existing(opened), scratch, context);
      }),
  };
}

/** A 404 after redirects is gone. A URL that the operator gives for the service stands in for every host. */
async function download(url: URL, scratch: string, context: Context) {
  const standIn = context.config.services.mcpb;
  const source = URL.canParse(standIn) ? standIn.replace(/\/$/, "") + url.pathname + url.search : url.href;
  const file = join(scratch, "download");
  if (existing(await serviceOf(context).download(source, file)).bytes === 0) throw serviceFailed("mcpb");

  const signed = await splitSignature(file);
  const zipFile = signed ? join(scratch, "bundle.zip") : file;
  if (signed) await writeFile(zipFile, signed.zip);
  return { file, zipFile, sha256: await sha256OfFile(file) };
}

async function appendedSignature(file: string, context: Context): Promise<Attestation[]> {
  const signed = await splitSignature(file);
  if (!signed) return [];
  const { parseSignature, verifySignature } = await import("../shared/code-signature.ts");
  const signature = parseSignature(signed.signature);
  // Content of its own would be verified in place of the bytes that it is meant to cover.
  if (!signature || signature.encapContentInfo.eContent) return [{ form: "malformed" }];
  const results = await Promise.all(signed.covered.map((bytes) => verifySignature(signature, context, bytes)));
  return [results.find(({ signer }) => signer) ?? (results[0] as CodeSignature)];
}
