import { type Bundle, bundleFromJSON } from "@sigstore/bundle";
import { type SignedEntity, toSignedEntity, VerificationError, Verifier } from "@sigstore/verify";
import { z } from "zod";
import type { SignedStatement, Verification } from "../../../checks/facts/provenance.ts";
import { because } from "../../../scoring/findings/index.ts";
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

/** Checks the signature, the certificate and the transparency log. */
export function verifyBundle({ bundle: json, payload }: Signature, trust: Trust): Verification {
  let entity: SignedEntity;
  try {
    const bundle = bundleFromJSON(json);
    entity = toSignedEntity(bundle, payload);
    if (entity.key.$case !== "certificate") return { reason: because("unverified.signer-unknown") };
    if (bundle.content.$case === "messageSignature" && !payload)
      return { reason: because("unverified.signature-format") };
    const { identity } = new Verifier(trust.material).verify(entity);
    return {
      subjects: subjectsOf(bundle, payload),
      signer: identity?.subjectAlternativeName ?? "an unnamed signer",
      repository: sourceOf(entity.key.certificate, identity?.extensions?.issuer ?? ""),
    };
  } catch (error) {
    // Anything else is a form that this version of the library cannot read, which may well be our fault.
    if (!(error instanceof VerificationError)) return { reason: because("unverified.signature-format") };
    return failure(error, json, trust);
  }
}

const FAILED_PARTS: Partial<Record<VerificationError["code"], "signature" | "certificate" | "timestamp">> = {
  SIGNATURE_ERROR: "signature",
  TLOG_BODY_ERROR: "signature",
  CERTIFICATE_ERROR: "certificate",
  TIMESTAMP_ERROR: "timestamp",
};

function failure({ code, message }: VerificationError, json: unknown, { material, current }: Trust): Verification {
  if (message.startsWith("unsupported")) return { reason: because("unverified.signature-format") };
  const isInKnownLog = bundleFromJSON(json).verificationMaterial.tlogEntries.some(({ logId }) =>
    material.tlogs.some(({ logID }) => logId && logID.equals(logId.keyId)),
  );
  return { failed: FAILED_PARTS[code] ?? "log", keysAreCurrent: current, isInKnownLog };
}

function subjectsOf({ content }: Bundle, payload: Buffer | undefined): SignedStatement["subjects"] {
  if (content.$case === "dsseEnvelope")
    return Statement.parse(JSON.parse(content.dsseEnvelope.payload.toString())).subject;
  const digest = SimpleSigning.parse(JSON.parse(String(payload))).critical.image["docker-manifest-digest"];
  return [{ digest: Object.fromEntries([digest.split(":")]) }];
}

type Certificate = Extract<SignedEntity["key"], { $case: "certificate" }>["certificate"];

/** The signer's name can be a reusable workflow in another repository, so the source is read from the extensions. */
function sourceOf(certificate: Certificate, issuer: string): SignedStatement["repository"] {
  const text = (number: number) => certificate.extension(`${FULCIO}.${number}`)?.valueObj.subs[0]?.value.toString();
  const legacy = certificate.extension(`${FULCIO}.${LEGACY_GITHUB_REPOSITORY}`)?.value.toString();
  const url = text(SOURCE_REPOSITORY) ?? (legacy && `https://github.com/${legacy}`);
  const vouched = url && HOST_ISSUERS.some(([pattern, host]) => pattern.test(issuer) && url.startsWith(host));
  return vouched ? { url, id: text(SOURCE_REPOSITORY_ID) } : undefined;
}
