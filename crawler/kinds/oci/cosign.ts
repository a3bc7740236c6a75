import { z } from "zod";
import type { Attestation } from "../../../checks/facts/provenance.ts";
import { because } from "../../../scoring/findings/index.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { readJson } from "../../net/json.ts";
import type { Signature } from "../../services/sigstore/bundle.ts";
import { verifySignatures } from "../../services/sigstore/index.ts";
import { type Descriptor, hexOf, type Repository } from "./client.ts";
import type { Image } from "./image.ts";

const BUNDLE_TYPE = "application/vnd.dev.sigstore.bundle";
const MAX_OF_EACH = 5;

/** The Sigstore signatures that the registry holds for the image or for its index. */
export async function cosignSignatures(
  repository: Repository,
  image: Image,
  declared: RepositoryLink | undefined,
  context: Context,
): Promise<Attestation[]> {
  const digests = [...new Set([image.top.digest, image.manifest.digest])];
  const found: (Signature | undefined)[] = [];
  for (const digest of digests)
    found.push(...(await referringBundles(repository, digest)), ...(await taggedSignatures(repository, digest)));

  const signatures = found.filter((signature) => signature !== undefined);
  const verified = await verifySignatures(
    { signatures, digest: { algorithm: "sha256", hex: digests.map(hexOf) }, declared },
    context,
  );
  if (signatures.length === found.length) return verified;
  return [...verified, { form: "unread", reason: because("unverified.signer-unknown") }];
}

async function referringBundles(repository: Repository, digest: string): Promise<Signature[]> {
  // Some registries give an artifact's empty config as its type.
  const referrers = (await repository.referrers(digest)).filter(
    ({ artifactType = "" }) =>
      artifactType.startsWith(BUNDLE_TYPE) || artifactType === "application/vnd.oci.empty.v1+json",
  );
  const signatures = [];
  for (const referrer of referrers.slice(-MAX_OF_EACH)) {
    const layer = (await repository.child(referrer)).layers.find(({ mediaType }) => mediaType.startsWith(BUNDLE_TYPE));
    if (layer) signatures.push({ bundle: readJson((await repository.blob(layer)).toString(), z.unknown()) });
  }
  return signatures;
}

/** What cosign wrote before version 3. One made with the publisher's own key, or left out of the log, is undefined. */
async function taggedSignatures(repository: Repository, digest: string): Promise<(Signature | undefined)[]> {
  const signatures = [];
  for (const suffix of ["sig", "att"]) {
    const layers = (await repository.manifest(`${digest.replace(":", "-")}.${suffix}`))?.layers ?? [];
    for (const layer of layers.slice(-MAX_OF_EACH)) signatures.push(toSignature(layer, await repository.blob(layer)));
  }
  return signatures;
}

const LogEntry = z.object({
  SignedEntryTimestamp: z.string(),
  Payload: z.object({ body: z.string(), integratedTime: z.number(), logIndex: z.number(), logID: z.string() }),
});
const LoggedBody = z.object({ kind: z.string(), apiVersion: z.string() });
const hexToBase64 = (hex: string) => Buffer.from(hex, "hex").toString("base64");

/** The annotations hold the parts of a Sigstore bundle. */
function toSignature({ annotations, mediaType, digest }: Descriptor, payload: Buffer): Signature | undefined {
  const certificate = annotations?.["dev.sigstore.cosign/certificate"]
    ?.match(/-\s([\w+/=\s]+)-/)?.[1]
    ?.replace(/\s/g, "");
  const logged = readJson(annotations?.["dev.sigstore.cosign/bundle"], LogEntry);
  if (!certificate || !logged) return undefined;

  const { body, integratedTime, logIndex, logID } = logged.Payload;
  const { kind, apiVersion } = readJson(Buffer.from(body, "base64").toString(), LoggedBody) ?? {};
  const entry = {
    logIndex: String(logIndex),
    logId: { keyId: hexToBase64(logID) },
    kindVersion: { kind, version: apiVersion },
    integratedTime: String(integratedTime),
    inclusionPromise: { signedEntryTimestamp: logged.SignedEntryTimestamp },
    canonicalizedBody: body,
  };
  const material = {
    mediaType: `${BUNDLE_TYPE}+json;version=0.1`,
    verificationMaterial: { x509CertificateChain: { certificates: [{ rawBytes: certificate }] }, tlogEntries: [entry] },
  };
  if (mediaType.includes("dsse"))
    return { bundle: { ...material, dsseEnvelope: readJson(payload.toString(), z.unknown()) } };
  const messageDigest = { algorithm: "SHA2_256", digest: hexToBase64(hexOf(digest)) };
  const signature = annotations?.["dev.cosignproject.cosign/signature"];
  return { bundle: { ...material, messageSignature: { messageDigest, signature } }, payload };
}
