import type { OAuthFault } from "../../scoring/findings/endpoint-security.ts";
import { type Finding, finding, type Unverified } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import { shownUrl } from "../facts/http.ts";
import { issuerFault, issuersIn, type OAuthDocuments } from "../facts/oauth-metadata.ts";
import type { Outcome } from "../facts/outcome.ts";
import { isProvablyReadOnly } from "../powers/annotations.ts";

/** How the search for OAuth metadata ended. */
type Discovery = { issuer: URL } | { fault: OAuthFault } | { reason: Unverified };

export const authorization = {
  // From the anonymous attempt alone, so that a claim cannot change it.
  "endpoint.authorization": check(["anonymous", "oauth", "stored"], ({ anonymous, oauth, stored }) =>
    judgeAuthorization(
      anonymous,
      oauth ? discoveryIn(oauth, anonymous.landing) : undefined,
      stored.findings["endpoint.authorization"],
    ),
  ),
} satisfies Checks;

function judgeAuthorization(anonymous: Outcome, discovery: Discovery | undefined, stored?: Finding): Finding {
  if (discovery && "issuer" in discovery) {
    return finding("authorization.oauth", { issuer: shownUrl(discovery.issuer).replace(/\/$/, "") });
  }
  const unread = discovery && "reason" in discovery ? discovery.reason : undefined;
  const fault = discovery && "fault" in discovery ? discovery.fault : undefined;
  if (anonymous.obstacle) {
    const { reason } = anonymous.obstacle;
    return (
      unread ?? (fault && reason.id === "unverified.auth-wall" ? finding("authorization.gated", { fault }) : reason)
    );
  }
  // Many open servers fail on any path but their own, so that matters only where there was metadata before.
  if (unread && stored?.id === "authorization.oauth") return unread;

  const { tools, lists } = anonymous.capture;
  if (!tools.every(isProvablyReadOnly)) return finding("unverified.open-endpoint");
  if (lists.tools === "over-limit") return finding("unverified.over-limit", { limit: "list of tools" });
  if (lists.tools === "failed") return finding("unverified.incomplete-list", { list: "tools" });
  return finding("authorization.open-read-only");
}

/** A document that went unread might have been the valid one, so it outranks a fault. */
export function discoveryIn({ resource, issuers }: OAuthDocuments, endpoint: URL): Discovery {
  if (!resource) return { fault: "insecure" };
  const named = resource.metadata ? issuersIn(resource.metadata, endpoint) : "no-metadata";
  if (typeof named === "string") return resource.reason ? { reason: resource.reason } : { fault: named };

  const results = named.map((issuer, index): Discovery => {
    const { metadata, reason } = issuers[index] ?? {};
    const fault = metadata ? issuerFault(metadata, issuer, endpoint) : "no-issuer-metadata";
    return fault ? (reason ? { reason } : { fault }) : { issuer };
  });
  const firstWith = (key: "issuer" | "reason" | "fault") => results.find((result) => key in result);
  return firstWith("issuer") ?? firstWith("reason") ?? firstWith("fault") ?? { fault: "no-issuer" };
}
