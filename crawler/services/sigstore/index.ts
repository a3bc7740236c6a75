import querystring from "node:querystring";
import { type Finding, finding, isUnverified } from "../../../scoring/findings/index.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import type { Context } from "../../context.ts";
import { parseRepository, repositoryId } from "../repository.ts";
import type { Proof, Signature } from "./bundle.ts";

const MAX_SIGNATURES = 32;
/** Best first. A signature that could not be checked might have passed, so it outranks those that fail. */
const RANKING = ["build.verified", "build.author-signed", "unverified", "build.other-repository", "build.invalid"];

export interface Build {
  signatures: Signature[];
  /** Of the published bytes. An image has two that may be signed: its index's and its manifest's. */
  digest: { algorithm: "sha256" | "sha512"; hex: string | string[] };
  /** The name that the signed statement must give those bytes, such as an npm package's purl. */
  name?: string;
  declared: RepositoryLink | undefined;
}

/** The finding for provenance.signed-build: the best that any of the signatures proves. */
export async function verifyBuild(build: Build, context: Context): Promise<Finding> {
  if (build.signatures.length === 0) return finding("build.absent");
  // Most packages are unsigned, and these libraries are slow to load.
  const [{ verifyBundle }, { trustOf }] = await Promise.all([import("./bundle.ts"), import("./root.ts")]);
  const trust = await trustOf(context);

  const results: Finding[] = [];
  for (const signature of build.signatures.slice(0, MAX_SIGNATURES)) {
    const proof = verifyBundle(signature, trust);
    const result = "id" in proof ? proof : (mismatch(proof, build) ?? (await tie(proof, build.declared, context)));
    if (result.id === "build.verified") return result;
    results.push(result);
  }
  if (build.signatures.length > MAX_SIGNATURES) {
    results.push(finding("unverified.over-limit", { limit: `${MAX_SIGNATURES} signatures` }));
  }
  const rank = (found: Finding) => RANKING.indexOf(isUnverified(found) ? "unverified" : found.id);
  return results.reduce((best, next) => (rank(next) < rank(best) ? next : best));
}

function mismatch({ subjects }: Proof, { digest, name }: Build): Finding | undefined {
  const wanted = [digest.hex].flat().map((hex) => hex.toLowerCase());
  const ours = subjects.filter((subject) => wanted.includes(subject.digest[digest.algorithm]?.toLowerCase() ?? ""));
  if (ours.length === 0) return finding("build.invalid", { cause: "digest" });
  const named =
    name === undefined ||
    ours.some((subject) => querystring.unescape(subject.name ?? "") === querystring.unescape(name));
  return named ? undefined : finding("build.invalid", { cause: "subject" });
}

async function tie(
  { signer, repository }: Proof,
  link: RepositoryLink | undefined,
  context: Context,
): Promise<Finding> {
  const built = repository && parseRepository(repository);
  if (!built) return finding("build.author-signed", { signer: visibleLine(signer, 200) });
  const declared = link && parseRepository(link);
  if (!declared) return finding("build.other-repository", { repository: built.url });

  const verified = finding("build.verified", { repository: declared.url });
  const other = finding("build.other-repository", { repository: built.url, declared: declared.url });
  if (built.url.toLowerCase() === declared.url.toLowerCase()) return verified;
  if (built.host !== declared.host) return other;

  // The names differ, but the repository may have been renamed or transferred. Its number stays the same.
  const declaredId = await repositoryId(declared, context);
  const builtId = repository.id
    ? ({ status: "found", value: repository.id } as const)
    : await repositoryId(built, context);
  if (declaredId.status === "unknown") return declaredId.reason;
  if (builtId.status === "unknown") return builtId.reason;
  return declaredId.status === "found" && builtId.status === "found" && declaredId.value === builtId.value
    ? verified
    : other;
}
