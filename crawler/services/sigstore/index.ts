import type { Attestation, SignedStatement, Subject, Verification } from "../../../checks/facts/provenance.ts";
import { parseRepository } from "../../../checks/facts/repository.ts";
import { because } from "../../../scoring/findings/index.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { repositoryId } from "../repository.ts";
import type { Signature } from "./bundle.ts";

const MAX_SIGNATURES = 32;

export interface Build extends Subject {
  signatures: Signature[];
  declared: RepositoryLink | undefined;
}

/** What each of the signatures proves. Empty when there are none. */
export async function verifySignatures(
  { signatures, declared, ...subject }: Build,
  context: Context,
): Promise<Attestation[]> {
  if (signatures.length === 0) return [];
  // Most packages are unsigned, and these libraries are slow to load.
  const [{ verifyBundle }, { trustOf }] = await Promise.all([import("./bundle.ts"), import("./root.ts")]);
  const trust = await trustOf(context);

  const verifications: Verification[] = [];
  for (const signature of signatures.slice(0, MAX_SIGNATURES)) {
    const result = verifyBundle(signature, trust);
    verifications.push("subjects" in result ? { ...result, ids: await idsOf(result, declared, context) } : result);
  }
  if (signatures.length > MAX_SIGNATURES) {
    verifications.push({ reason: because("unverified.over-limit", { limit: `${MAX_SIGNATURES} signatures` }) });
  }
  return [{ form: "sigstore", ...subject, verifications }];
}

/** A repository may have been renamed or transferred since the build. Its number stays the same. */
async function idsOf(
  { repository }: SignedStatement,
  link: RepositoryLink | undefined,
  context: Context,
): Promise<SignedStatement["ids"]> {
  const [built, declared] = [repository, link].map((one) => one && parseRepository(one));
  if (!built || built.host !== declared?.host || built.url.toLowerCase() === declared.url.toLowerCase())
    return undefined;
  return {
    declared: await repositoryId(declared, context),
    built: repository?.id ? { status: "found", value: repository.id } : await repositoryId(built, context),
  };
}
