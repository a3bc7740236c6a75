import { X509Certificate } from "node:crypto";
import { Certificate, ContentInfo, SignedData, TSTInfo } from "pkijs";
import type { CodeSignature } from "../../../checks/facts/provenance.ts";
import type { Context } from "../../context.ts";
import { isTrusted, trustedRoots } from "./certificate-chain.ts";

const CODE_SIGNING = "1.3.6.1.5.5.7.3.3";
const TIME_STAMPING = "1.3.6.1.5.5.7.3.8";
const TIMESTAMP_TOKEN = "1.2.840.113549.1.9.16.2.14";
const COMMON_NAME = /^CN=(.*)$/m;
const MAX_CERTIFICATES = 20;

/** A PKCS#7 signature, or undefined when the bytes are not one. */
export function parseSignature(der: Uint8Array): SignedData | undefined {
  try {
    const signature = new SignedData({ schema: ContentInfo.fromBER(new Uint8Array(der)).content });
    return (signature.certificates?.length ?? 0) <= MAX_CERTIFICATES ? signature : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Checks an author's signature over its own content, or over `detached`, and that its certificate was one for code
 * signing under a trusted root: at the time of a trusted timestamp, or else today. Revocation is not looked up.
 */
export async function verifySignature(
  signature: SignedData,
  context: Context,
  detached?: Uint8Array,
): Promise<CodeSignature> {
  const checked = { form: "code-signature", coversBytes: true } as const;
  const signer = await verifiedSigner(signature, detached);
  if (!signer) return checked;

  const roots = await trustedRoots(context);
  const signedAt = (await trustedTime(signature, roots.timestamps)) ?? new Date(`${context.today}T12:00:00Z`);
  return {
    ...checked,
    signer: {
      name: (COMMON_NAME.exec(signer.subject)?.[1] ?? signer.subject).slice(0, 100),
      isSelfSigned: signer.subject === signer.issuer,
      isTrusted: await isTrusted(signer, certificatesOf(signature), roots.code, CODE_SIGNING, signedAt),
      rootsAreComplete: roots.complete,
    },
  };
}

const toX509 = (certificate: Certificate) => new X509Certificate(Buffer.from(certificate.toSchema().toBER()));

function certificatesOf(signature: SignedData): X509Certificate[] {
  return (signature.certificates ?? []).filter((item) => item instanceof Certificate).map(toX509);
}

async function verifiedSigner(signature: SignedData, data?: Uint8Array): Promise<X509Certificate | undefined> {
  try {
    const result = await signature.verify({ signer: 0, data: data && new Uint8Array(data).buffer, extendedMode: true });
    return result.signatureVerified && result.signerCertificate ? toX509(result.signerCertificate) : undefined;
  } catch {
    return undefined;
  }
}

/** The time at which a trusted RFC 3161 authority saw the signature. */
async function trustedTime(signature: SignedData, roots: X509Certificate[]): Promise<Date | undefined> {
  const [signerInfo] = signature.signerInfos;
  const attribute = signerInfo?.unsignedAttrs?.attributes.find(({ type }) => type === TIMESTAMP_TOKEN);
  const token = attribute?.values[0] && parseSignature(new Uint8Array(attribute.values[0].toBER()));
  // Only for this type does verification compare the token with the signature that it stamps.
  if (!signerInfo || token?.encapContentInfo.eContentType !== "1.2.840.113549.1.9.16.1.4") return undefined;

  const authority = await verifiedSigner(token, signerInfo.signature.valueBlock.valueHexView);
  if (!authority) return undefined;
  const { genTime } = TSTInfo.fromBER(token.encapContentInfo.eContent.getValue());
  return (await isTrusted(authority, certificatesOf(token), roots, TIME_STAMPING, genTime)) ? genTime : undefined;
}
