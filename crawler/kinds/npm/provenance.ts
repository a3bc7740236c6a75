import { z } from "zod";
import { type Finding, finding } from "../../../scoring/findings/index.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { expected } from "../../net/attempt.ts";
import { verifyBuild } from "../../services/sigstore/index.ts";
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

export async function signedBuild(
  manifest: Manifest,
  signing: Signing,
  declared: RepositoryLink | undefined,
  context: Context,
): Promise<Finding> {
  // The public registry signs every version, so one that does not has left things out.
  if (!signing.attestations) {
    return finding(signing.signatures?.length ? "build.absent" : "unverified.mirror-lacks-provenance");
  }
  const { service, headers } = await npmRegistry(context);
  const path = `-/npm/v1/attestations/${manifest.name.replace("/", "%2f")}@${encodeURIComponent(manifest.version)}`;
  const reply = await service.json(path, Attestations, { headers });
  if (reply.status === "gone") return finding("unverified.mirror-lacks-provenance");

  // The other kind is the registry's own statement that it published the package.
  const provenance = expected(reply, "npm").attestations.filter(({ predicateType }) =>
    predicateType.startsWith("https://slsa.dev/provenance/"),
  );
  const { sha512 } = await fetchTarball(manifest, context);
  return verifyBuild(
    {
      signatures: provenance.map(({ bundle }) => ({ bundle })),
      digest: { algorithm: "sha512", hex: sha512 },
      name: `pkg:npm/${labelOf(manifest).replace(/^@/, "%40")}`,
      declared,
    },
    context,
  );
}
