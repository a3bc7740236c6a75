import { z } from "zod";
import type { Attestation } from "../../../checks/facts/provenance.ts";
import { because } from "../../../scoring/findings/index.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { expected, obstructed } from "../../net/attempt.ts";
import { verifySignatures } from "../../services/sigstore/index.ts";
import { labelOf, type Manifest } from "./manifest.ts";
import { npmRegistry } from "./registry.ts";
import { fetchTarball } from "./tarball.ts";

const Attestations = z.object({
  attestations: z.array(z.object({ predicateType: z.string(), bundle: z.unknown() })).min(1),
});

/** What the registry's `dist` says of a version. */
export interface Signing {
  signatures?: unknown[];
  attestations?: unknown;
}

export async function attestationsOf(
  manifest: Manifest,
  signing: Signing,
  declared: RepositoryLink | undefined,
  context: Context,
): Promise<Attestation[]> {
  // The public registry signs every version, so one that does not has left things out.
  if (!signing.attestations && signing.signatures?.length) return [];
  const leftOut = () => obstructed(because("unverified.mirror-lacks-provenance"));
  if (!signing.attestations) throw leftOut();
  const { service, headers } = await npmRegistry(manifest.name, context);
  const path = `-/npm/v1/attestations/${manifest.name.replace("/", "%2f")}@${encodeURIComponent(manifest.version)}`;
  const reply = await service.json(path, Attestations, { headers });
  if (reply.status === "gone") throw leftOut();

  // The other kind is the registry's own statement that it published the package.
  const provenance = expected(reply, "npm").attestations.filter(({ predicateType }) =>
    predicateType.startsWith("https://slsa.dev/provenance/"),
  );
  const { sha512 } = await fetchTarball(manifest, context);
  return verifySignatures(
    {
      signatures: provenance.map(({ bundle }) => ({ bundle })),
      digest: { algorithm: "sha512", hex: sha512 },
      name: `pkg:npm/${labelOf(manifest).replace(/^@/, "%40")}`,
      declared,
    },
    context,
  );
}
