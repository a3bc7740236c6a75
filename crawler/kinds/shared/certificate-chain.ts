import { X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import { rootCertificates } from "node:tls";
import { BasicConstraints, Certificate, CertificateChainValidationEngine, Extension, id_BasicConstraints } from "pkijs";
import { oncePerRun } from "../../context.ts";
import { signingRootFiles } from "./dotnet.ts";

/** The .NET SDK ships the roots trusted for signing. Without it we have only Node's roots for TLS, which lack some. */
export const trustedRoots = oncePerRun(async () => {
  const sdk = await signingRootFiles();
  const extra = await readPem(process.env.NODE_EXTRA_CA_CERTS);
  const roots = async (file?: string) =>
    [...extra, ...(file ? await readPem(file) : rootCertificates)].map((pem) => new X509Certificate(pem));
  return { complete: sdk !== undefined, code: await roots(sdk?.code), timestamps: await roots(sdk?.timestamps) };
});

async function readPem(file: string | undefined): Promise<string[]> {
  const text = file ? await readFile(file, "utf8").catch(() => "") : "";
  return text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
}

/** Whether `leaf` was a certificate for `purpose` at that time, under one of `roots` by way of the `carried` ones. */
export async function isTrusted(
  leaf: X509Certificate,
  carried: X509Certificate[],
  roots: X509Certificate[],
  purpose: string,
  at: Date,
): Promise<boolean> {
  // The engine ignores extended key usage, and judges only one path, so it is offered no issuer that would spoil one.
  if (!leaf.keyUsage?.includes(purpose)) return false;
  const isCurrent = ({ validFromDate, validToDate }: X509Certificate) => validFromDate <= at && at <= validToDate;
  const authorities = carried.filter((one) => one.ca && isCurrent(one) && (one.keyUsage?.includes(purpose) ?? true));
  // pkijs takes a millisecond to parse a root, and there are hundreds.
  const named = roots.filter((root) => isCurrent(root) && [leaf, ...authorities].some((one) => one.checkIssued(root)));

  const start = parse(leaf);
  const anchors = new Map(named.map((root) => [asAnchor(root), root]));
  const issuers = new Map([...anchors, ...authorities.map((one) => [parse(one), one] as const)]);
  const unvisited = new Map([...issuers, [start, leaf]]);
  const engine = new CertificateChainValidationEngine({
    certs: [start],
    trustedCerts: [...anchors.keys()],
    checkDate: at,
    // The engine's own search never leaves a loop of cross-signed certificates, and gives up at its first dead end.
    async findIssuer(certificate) {
      const subject = unvisited.get(certificate);
      unvisited.delete(certificate);
      const found = [...issuers].filter(([, one]) => subject?.checkIssued(one) && subject.verify(one.publicKey));
      // As its own issuer, a certificate ends only this branch.
      return found.length > 0 ? found.map(([issuer]) => issuer) : [certificate];
    },
  });
  return (await engine.verify()).result;
}

const parse = ({ raw }: X509Certificate) => Certificate.fromBER(new Uint8Array(raw));

/** The engine wants a root to say that it is an authority, which the SDK's oldest ones do not. */
function asAnchor(root: X509Certificate): Certificate {
  const extnValue = new BasicConstraints({ cA: true }).toSchema().toBER();
  return Object.assign(parse(root), { extensions: [new Extension({ extnID: id_BasicConstraints, extnValue })] });
}
