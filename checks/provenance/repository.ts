import type { Lookup } from "../../crawler/net/types.ts";
import type { RepositoryFacts } from "../../crawler/services/forge.ts";
import { type Findings, finding, sameFinding } from "../../scoring/findings/index.ts";

/** What is known of the repository that a package declares. */
export type Source = (Lookup<RepositoryFacts> & { url: string }) | { status: "undeclared" };

export function repositoryFindings(source: Source): Findings {
  if (source.status === "unknown") {
    return sameFinding(["provenance.repository", "provenance.security-policy"], source.reason);
  }
  if (source.status !== "found") {
    return {
      "provenance.repository":
        source.status === "gone"
          ? finding("repository.missing", { repository: source.url })
          : finding("repository.undeclared"),
      "provenance.security-policy": finding("security-policy.absent"),
    };
  }
  const { archived, securityPolicy } = source.value;
  return {
    "provenance.repository": finding(archived ? "repository.archived" : "repository.reachable", {
      repository: source.url,
    }),
    "provenance.security-policy":
      typeof securityPolicy === "boolean"
        ? finding(securityPolicy ? "security-policy.present" : "security-policy.absent")
        : securityPolicy,
  };
}
