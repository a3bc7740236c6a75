import { z } from "zod";
import type { Attestation } from "../../../checks/facts/provenance.ts";
import { because } from "../../../scoring/findings/index.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { expected, obstructed, optional } from "../../net/attempt.ts";
import { verifySignatures } from "../../services/sigstore/index.ts";
import { type Distribution, pypiService } from "./api.ts";

const Pep740 = z.object({
  envelope: z.object({ statement: z.string(), signature: z.string() }),
  verification_material: z.object({ certificate: z.string(), transparency_entries: z.array(z.unknown()) }),
});
const Integrity = z.object({
  attestation_bundles: z.array(z.object({ attestations: z.array(Pep740).min(1) })).min(1),
});

/** A PEP 740 attestation is a Sigstore bundle with other names for its fields. */
function toBundle({ envelope, verification_material: material }: z.infer<typeof Pep740>) {
  return {
    mediaType: "application/vnd.dev.sigstore.bundle.v0.3+json",
    verificationMaterial: {
      certificate: { rawBytes: material.certificate },
      tlogEntries: material.transparency_entries,
    },
    dsseEnvelope: {
      payload: envelope.statement,
      payloadType: "application/vnd.in-toto+json",
      signatures: [{ sig: envelope.signature }],
    },
  };
}

/** The attestations of the one file that an installer takes, whose hash it checks in turn. */
export async function attestationsOf(
  release: { name: string; version: string; file: Distribution },
  declared: RepositoryLink | undefined,
  context: Context,
): Promise<Attestation[]> {
  const { name, version, file } = release;
  if (file.provenance === null) return [];

  const path = `integrity/${name}/${encodeURIComponent(version)}/${encodeURIComponent(file.filename)}/provenance`;
  const headers = { accept: "application/vnd.pypi.integrity.v1+json" };
  const lookup = await pypiService(context).json(path, Integrity, { headers });
  const provenance = file.provenance ? expected(lookup, "pypi") : optional(lookup);
  if (!provenance) throw obstructed(because("unverified.mirror-lacks-provenance"));

  const attestations = provenance.attestation_bundles.flatMap((bundle) => bundle.attestations);
  const signatures = attestations.map((attestation) => ({ bundle: toBundle(attestation) }));
  return verifySignatures({ signatures, digest: { algorithm: "sha256", hex: file.sha256 }, declared }, context);
}
