import type { OAuthFault } from "../../scoring/findings/endpoint-security.ts";
import { type Finding, finding, type Unverified } from "../../scoring/findings/index.ts";
import type { Outcome } from "../facts/outcome.ts";
import { isProvablyReadOnly } from "../facts/tool-effect.ts";
import { shownUrl } from "./https.ts";

/** How the search for OAuth metadata ended. */
export type Discovery = { issuer: URL } | { fault: OAuthFault } | { reason: Unverified };

/** Whether the endpoint answered in a way that its OAuth metadata could explain or add to. */
export function mayHaveMetadata({ shookHands, obstacle }: Outcome): boolean {
  if (obstacle?.reason.id === "unverified.rate-limited" || obstacle?.access === "blocked") return false;
  return shookHands || obstacle?.access === "gated" || obstacle?.reason.id === "unverified.handshake-refused";
}

/** Judged from the anonymous attempt alone, so that a claim cannot change it. */
export function judgeAuthorization(anonymous: Outcome, discovery: Discovery | undefined, stored?: Finding): Finding {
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
