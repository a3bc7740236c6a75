import type { CheckedClaim, ClaimFacts } from "../../checks/facts/claims.ts";
import type { Unverified } from "../../scoring/findings/index.ts";
import type { Context } from "../context.ts";
import type { ClaimFile } from "./claim-file.ts";
import { checkProof } from "./proof.ts";

/** Every file is checked, so that one from a stranger cannot stand in the way of the owner's. */
export async function gatherClaims(
  files: ClaimFile[],
  context: Context,
  repository?: string | Unverified,
): Promise<ClaimFacts & { credential?: Record<string, string> }> {
  const claims: CheckedClaim[] = [];
  for (const file of files) {
    const { status } = await checkProof(file, context, repository);
    claims.push({ proof: file.proof, token: status, hasCredential: !!file.credential });
  }
  const sealed = files.find(({ credential }, index) => credential && claims[index]?.token === "published");
  if (!sealed?.credential) return { claims };

  const { unseal } = await import("./seal.ts");
  const opened = await unseal(sealed.credential, sealed.component);
  return "headers" in opened ? { claims, credential: opened.headers } : { claims, unusable: opened.cause };
}
