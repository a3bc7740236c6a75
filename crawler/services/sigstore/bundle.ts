import { type Bundle, bundleFromJSON } from "@sigstore/bundle";
import { type SignedEntity, toSignedEntity, VerificationError, Verifier } from "@sigstore/verify";
import { z } from "zod";
import { type Finding, finding } from "../../../scoring/findings/index.ts";
import type { Trust } from "./root.ts";

// https://github.com/sigstore/fulcio/blob/main/docs/oid-info.md
const FULCIO = "1.3.6.1.4.1.57264.1";
const [LEGACY_GITHUB_REPOSITORY, SOURCE_REPOSITORY, SOURCE_REPOSITORY_ID] = [5, 12, 15];
/** Only a host's own CI can vouch for the repository that a build ran in. Other issuers repeat what they are told. */
const HOST_ISSUERS: [issuer: RegExp, host: string][] = [
  [/^https:\/\/token\.actions\.githubusercontent\.com(\/[\w-]+)?$/, "https://github.com/"],
  [/^https:\/\/gitlab\.com$/, "https://gitlab.com/"],
];

const Statement = z.object({
  subject: z.array(z.object({ name: z.string().optional(), digest: z.record(z.string(), z.string()) })),
});
const SimpleSigning = z.object({ critical: z.object({ image: z.object({ "docker-manifest-digest": z.string() }) }) });

export interface Signature {
  /** A Sigstore bundle in its JSON form. */
  bundle: unknown;
  /** What a message signature signs: cosign's simple-signing JSON. */
  payload?: Buffer;
}

/** What a bundle that verifies has proved. */
export interface Proof {
  subjects: z.output<typeof Statement>["subject"];
  signer: string;
  repository?: { url: string; id?: string };
}

/** Checks the signature, the certificate and the transparency log. Gives the proof, or the finding that says why not. */
export function verifyBundle({ bundle: json, payload }: Signature, trust: Trust): Proof | Finding {
  let entity: SignedEntity;
  try {
    const bundle = bundleFromJSON(json);
    entity = toSignedEntity(bundle, payload);
    if (entity.key.$case !== "certificate") return finding("unverified.signer-unknown");
    if (bundle.content.$case === "messageSignature" && !payload) return finding("unverified.signature-format");
    const { identity } = new Verifier(trust.material).verify(entity);
    return {
      subjects: subjectsOf(bundle, payload),
      signer: identity?.subjectAlternativeName ?? "an unnamed signer",
      repository: sourceOf(entity.key.certificate, identity?.extensions?.issuer ?? ""),
    };
  } catch (error) {
    // Anything else is a form that this version of the library cannot read, which may well be our fault.
    if (!(error instanceof VerificationError)) return finding("unverified.signature-format");
    return failure(error, json, trust);
  }
}

function failure({ code, message }: VerificationError, json: unknown, { material, current }: Trust): Finding {
  if (message.startsWith("unsupported")) return finding("unverified.signature-format");
  // These two compare parts of the bundle with each other, so no key of ours is involved.
  if (code === "SIGNATURE_ERROR" || code === "TLOG_BODY_ERROR") return finding("build.invalid", { cause: "signature" });
  if (!current) return finding("unverified.trust-root-stale");

  // Another Sigstore, such as GitHub's for private repositories, has logs and timestamp authorities of its own.
  const { tlogEntries } = bundleFromJSON(json).verificationMaterial;
  const isOurs = tlogEntries.some(({ logId }) =>
    material.tlogs.some(({ logID }) => logId && logID.equals(logId.keyId)),
  );
  if (!isOurs || code === "TIMESTAMP_ERROR") return finding("unverified.signer-unknown");
  return finding("build.invalid", { cause: code === "CERTIFICATE_ERROR" ? "certificate" : "log" });
}

function subjectsOf({ content }: Bundle, payload: Buffer | undefined): Proof["subjects"] {
  if (content.$case === "dsseEnvelope")
    return Statement.parse(JSON.parse(content.dsseEnvelope.payload.toString())).subject;
  const digest = SimpleSigning.parse(JSON.parse(String(payload))).critical.image["docker-manifest-digest"];
  return [{ digest: Object.fromEntries([digest.split(":")]) }];
}

type Certificate = Extract<SignedEntity["key"], { $case: "certificate" }>["certificate"];

/** The signer's name can be a reusable workflow in another repository, so the source is read from the extensions. */
function sourceOf(certificate: Certificate, issuer: string): Proof["repository"] {
  const text = (number: number) => certificate.extension(`${FULCIO}.${number}`)?.valueObj.subs[0]?.value.toString();
  const legacy = certificate.extension(`${FULCIO}.${LEGACY_GITHUB_REPOSITORY}`)?.value.toString();
  const url = text(SOURCE_REPOSITORY) ?? (legacy && `https://github.com/${legacy}`);
  const vouched = url && HOST_ISSUERS.some(([pattern, host]) => pattern.test(issuer) && url.startsWith(host));
  return vouched ? { url, id: text(SOURCE_REPOSITORY_ID) } : undefined;
}
