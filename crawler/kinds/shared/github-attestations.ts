import { z } from "zod";
import type { Attestation } from "../../../checks/facts/provenance.ts";
import { parseRepository } from "../../../checks/facts/repository.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { optional, serviceFailed } from "../../net/attempt.ts";
import { githubRest } from "../../services/github-api.ts";
import { verifySignatures } from "../../services/sigstore/index.ts";
import { orUnread } from "./gatherer.ts";

const Attestations = z.object({ attestations: z.array(z.object({ bundle: z.unknown().optional() })) });

/** The attestations that the declared GitHub repository holds for these bytes. */
export function attestedOnGitHub(
  sha256: string,
  declared: RepositoryLink | undefined,
  context: Context,
): Promise<Attestation[]> {
  return orUnread(async () => {
    const repository = declared && parseRepository(declared);
    if (repository?.forge !== "github") return [];
    const path = `/repos/${repository.path}/attestations/sha256:${sha256}?predicate_type=provenance`;
    const attestations = optional(await githubRest(path, Attestations, context))?.attestations ?? [];
    const signatures = attestations.filter(({ bundle }) => bundle).map(({ bundle }) => ({ bundle }));
    if (signatures.length === 0 && attestations.length > 0) throw serviceFailed("github");
    return verifySignatures({ signatures, digest: { algorithm: "sha256", hex: sha256 }, declared }, context);
  });
}
