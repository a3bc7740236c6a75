import type { Claim } from "../../scoring/evidence.ts";
import {
  type Findings,
  type FindingWithId,
  finding,
  isUnverified,
  type Unverified,
} from "../../scoring/findings/index.ts";

/** What was learned of one claim file. A token is unknown when trouble, whoever's it is, kept it from being read. */
export interface CheckedClaim {
  proof: Claim["proof"];
  token: "published" | "absent" | "unknown";
  hasCredential: boolean;
}

export interface ClaimFacts {
  claims: CheckedClaim[];
  /** Why the first proven credential could not be opened, if it could not. */
  unusable?: FindingWithId<"note.credential-unusable">["details"]["cause"];
}

/** The repository that a package declares, or why that is not known. */
export function declaredRepository(findings: Findings): string | Unverified | undefined {
  const found = findings["provenance.repository"] ?? finding("unverified.not-checked");
  if (isUnverified(found)) return found;
  return found.id === "repository.reachable" || found.id === "repository.archived"
    ? found.details.repository
    : undefined;
}
