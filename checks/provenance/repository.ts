import { finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";

export const repository = {
  "provenance.repository": check(["source"], ({ source }) => {
    if (source.status === "unknown") return source.reason;
    if (source.status === "undeclared") return finding("repository.undeclared");
    if (source.status === "gone") return finding("repository.missing", { repository: source.url });
    return finding(source.value.archived ? "repository.archived" : "repository.reachable", { repository: source.url });
  }),

  "provenance.security-policy": check(["source"], ({ source }) => {
    if (source.status === "unknown") return source.reason;
    const hasPolicy = source.status === "found" && source.value.securityPolicy;
    if (typeof hasPolicy !== "boolean") return hasPolicy;
    return finding(hasPolicy ? "security-policy.present" : "security-policy.absent");
  }),
} satisfies Checks;
