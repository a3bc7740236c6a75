import { z } from "zod";
import { type Finding, finding, isUnverified, OBSTACLES } from "../../../scoring/findings/index.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { optional, orReason, serviceFailed } from "../../net/attempt.ts";
import { githubRest } from "../../services/github.ts";
import { parseRepository } from "../../services/repository.ts";
import { verifyBuild } from "../../services/sigstore/index.ts";

// A failed look-up may have hidden something better, so it outranks all but the best. Other obstacles outrank only absence.
const RANKING: (Finding["id"] | undefined)[] = [
  "build.verified",
  "unverified.service-failed",
  "build.author-signed",
  "build.other-repository",
  "build.invalid",
  "build.unsigned-statement",
  undefined,
  "build.absent",
];

/** One finding for bytes whose provenance can be kept in several places. `stored` is what they had before. */
export function bestBuild(findings: Finding[], stored?: Finding): Finding {
  // A lapsed token must hold a verified build, not replace it with the weaker proof that is still in sight.
  const lapse = findings.find((found) => isUnverified(found) && OBSTACLES[found.id].transient);
  if (lapse && stored?.id === "build.verified") return findings.find(({ id }) => id === stored.id) ?? lapse;
  const rank = ({ id }: Finding) => RANKING.indexOf(RANKING.includes(id) ? id : undefined);
  return findings.toSorted((a, b) => rank(a) - rank(b))[0] ?? finding("build.absent");
}

const Attestations = z.object({ attestations: z.array(z.object({ bundle: z.unknown().optional() })) });

/** Judges the attestations that the declared GitHub repository holds for these bytes. */
export function attestedOnGitHub(
  sha256: string,
  declared: RepositoryLink | undefined,
  context: Context,
): Promise<Finding> {
  return orReason(async () => {
    const repository = declared && parseRepository(declared);
    if (repository?.forge !== "github") return finding("build.absent");
    const path = `/repos/${repository.path}/attestations/sha256:${sha256}?predicate_type=provenance`;
    const attestations = optional(await githubRest(path, Attestations, context))?.attestations ?? [];
    const signatures = attestations.filter(({ bundle }) => bundle).map(({ bundle }) => ({ bundle }));
    if (signatures.length === 0 && attestations.length > 0) throw serviceFailed("github");
    return verifyBuild({ signatures, digest: { algorithm: "sha256", hex: sha256 }, declared }, context);
  });
}
