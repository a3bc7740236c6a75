import "reflect-metadata";
import { hash, randomBytes } from "node:crypto";
import * as x509 from "@peculiar/x509";
import * as asn1 from "asn1js";
import * as pkijs from "pkijs";

export const PURPOSE = { code: "1.3.6.1.5.5.7.3.3", tls: "1.3.6.1.5.5.7.3.1", timestamps: "1.3.6.1.5.5.7.3.8" };
const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const [DATA, SIGNED_DATA, TST_INFO] = ["1.2.840.113549.1.7.1", "1.2.840.113549.1.7.2", "1.2.840.113549.1.9.16.1.4"];

/**
 * A certificate and its key: an authority's unless it has a `purpose`, and self-signed unless it has an `issuer`.
 * It certifies the same key as `again`, if that is given.
 */
export async function certify(
  name,
  { issuer = undefined, purpose = undefined, until = "2099-01-01", ca = !purpose, again = undefined } = {},
) {
  const keys = again?.keys ?? (await crypto.subtle.generateKey(ALGORITHM, false, ["sign", "verify"]));
  const certificate = await x509.X509CertificateGenerator.create({
    serialNumber: `01${randomBytes(8).toString("hex")}`,
    subject: `CN=${name}`,
    issuer: issuer?.certificate.subject ?? `CN=${name}`,
    notBefore: new Date("2020-01-01"),
    notAfter: new Date(until),
    publicKey: keys.publicKey,
    signingKey: issuer?.key ?? keys.privateKey,
    signingAlgorithm: ALGORITHM,
    extensions: [
      new x509.BasicConstraintsExtension(ca),
      ...(purpose ? [new x509.ExtendedKeyUsageExtension([purpose])] : []),
    ],
  });
  return {
    certificate,
    keys,
    key: keys.privateKey,
    chain: [certificate, ...(issuer?.chain ?? [])],
    pem: certificate.toString("pem"),
  };
}

/** A DER PKCS#7 signature. `commitment` is NuGet's OID for who signs; `stamp` is { authority, time }. */
export async function signPkcs7(
  content,
  signer,
  { detached = false, commitment = undefined, stamp = undefined, type = DATA } = {},
) {
  const certificates = signer.chain.map(({ rawData }) => pkijs.Certificate.fromBER(rawData));
  const attribute = (oid, value) => new pkijs.Attribute({ type: oid, values: [value] });
  const oid = (value) => new asn1.ObjectIdentifier({ value });
  const attributes = [
    attribute("1.2.840.113549.1.9.3", oid(type)),
    attribute("1.2.840.113549.1.9.4", new asn1.OctetString({ valueHex: hash("sha256", content, "buffer") })),
    ...(commitment ? [attribute("1.2.840.113549.1.9.16.2.16", new asn1.Sequence({ value: [oid(commitment)] }))] : []),
  ];
  const signerInfo = new pkijs.SignerInfo({
    version: 1,
    sid: new pkijs.IssuerAndSerialNumber({
      issuer: certificates[0].issuer,
      serialNumber: certificates[0].serialNumber,
    }),
    signedAttrs: new pkijs.SignedAndUnsignedAttributes({ type: 0, attributes }),
  });
  const encapContentInfo = new pkijs.EncapsulatedContentInfo({
    eContentType: type,
    ...(!detached && { eContent: new asn1.OctetString({ valueHex: content }) }),
  });
  const signed = new pkijs.SignedData({ version: 1, encapContentInfo, certificates, signerInfos: [signerInfo] });
  await signed.sign(signer.key, 0, "SHA-256");

  if (stamp) {
    const token = await timestamp(signerInfo.signature.valueBlock.valueHexView, stamp);
    const unsigned = [attribute("1.2.840.113549.1.9.16.2.14", asn1.fromBER(token).result)];
    signerInfo.unsignedAttrs = new pkijs.SignedAndUnsignedAttributes({ type: 1, attributes: unsigned });
  }
  return Buffer.from(
    new pkijs.ContentInfo({ contentType: SIGNED_DATA, content: signed.toSchema(true) }).toSchema().toBER(),
  );
}

function timestamp(signature, { authority, time }) {
  const messageImprint = new pkijs.MessageImprint({
    hashAlgorithm: new pkijs.AlgorithmIdentifier({ algorithmId: "2.16.840.1.101.3.4.2.1" }),
    hashedMessage: new asn1.OctetString({ valueHex: hash("sha256", signature, "buffer") }),
  });
  const serialNumber = new asn1.Integer({ value: 1 });
  const info = new pkijs.TSTInfo({
    version: 1,
    policy: "1.2.3",
    messageImprint,
    serialNumber,
    genTime: new Date(time),
  });
  return signPkcs7(Buffer.from(info.toSchema().toBER()), authority, { type: TST_INFO });
}
