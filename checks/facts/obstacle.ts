import type { Access } from "../../scoring/evidence.ts";
import { finding, type Unverified } from "../../scoring/findings/index.ts";
import { type Failure, METHOD_NOT_FOUND, type NetworkFault, type RpcError } from "./exchange.ts";
import { firstHeader, type HttpReply, isBotWall, mediaTypeOf, redirectOf } from "./http.ts";

const ASKS_FOR_CREDENTIAL =
  /unauthori[sz]ed|unauthenticated|authenticat|authorization|api[ _-]?key|(access|auth|invalid|missing)[ _-]token|bearer|credential/i;
/** A refusal is short. In a longer text, such as an API's description of itself, those words prove nothing. */
const MAX_REFUSAL_LENGTH = 1000;

/** What a failed request says about an endpoint. */
export interface Obstacle {
  reason: Unverified;
  access?: Access;
  reply?: HttpReply;
}

const NOT_MCP: Obstacle = { reason: finding("unverified.not-mcp"), access: "not-mcp" };
const GATED: Obstacle = { reason: finding("unverified.auth-wall"), access: "gated" };

/** `needsHeaders` is whether the listing declares required headers, which the crawler does not send. */
export function obstacleOf(failure: Failure, needsHeaders = false): Obstacle {
  if (failure.kind === "silent") return { reason: finding("unverified.stalled") };
  if (failure.kind === "closed") return { reason: finding("unverified.connection-lost") };
  if (failure.kind === "network") return { reason: networkReason(failure.cause) };
  const { reply, rpcError } = failure;
  return { ...((reply && statusObstacle(reply, rpcError)) ?? contentObstacle(reply, rpcError, needsHeaders)), reply };
}

export function networkReason({ kind, detail }: NetworkFault): Unverified {
  switch (kind) {
    case "off":
      return finding("unverified.service-off", { service: "endpoints" });
    case "private-address":
      return finding("unverified.private-address");
    case "paused":
      return finding("unverified.rate-limited");
    case "our-network":
      return finding("unverified.our-network");
    case "proxy":
      return finding("unverified.proxy", detail ? { cause: detail } : {});
    case "over-limit":
      return finding("unverified.over-limit", { limit: detail });
    case "stalled":
      return finding("unverified.stalled");
    case "tls":
      return finding("unverified.tls-refused", { code: detail });
    default:
      return finding("unverified.connection-lost");
  }
}

/** A reply that says nothing of the endpoint but that it cannot be asked now. */
export function passingTrouble({ status, headers, text }: HttpReply): Obstacle | undefined {
  if (isBotWall(headers, text)) return { reason: finding("unverified.bot-wall"), access: "blocked" };
  if (status === 429) return { reason: finding("unverified.rate-limited") };
  if (status === 408) return { reason: finding("unverified.stalled") };
  // 501 is how file servers refuse a POST.
  if (status >= 500 && status !== 501) return { reason: finding("unverified.server-error", { status }) };
  return undefined;
}

function statusObstacle(reply: HttpReply, rpcError: RpcError | undefined): Obstacle | undefined {
  const { status, headers } = reply;
  const trouble = passingTrouble(reply);
  if (trouble) return trouble;
  if (reply.looped) return { reason: finding("unverified.redirect-loop") };
  if (redirectOf(reply)) return { reason: finding("unverified.redirected"), access: "not-mcp" };
  if (status === 401) return GATED;
  if (status === 402) return { reason: finding("unverified.payment-required"), access: "gated" };
  if (status !== 403 && status !== 451) return undefined;
  // Amazon's API Gateway answers "Missing Authentication Token" for any route that does not exist.
  if (firstHeader(headers, "x-amzn-errortype")?.startsWith("MissingAuthenticationToken")) return NOT_MCP;
  if ("www-authenticate" in headers || asksForCredential(reply, rpcError)) return GATED;
  return { reason: finding("unverified.forbidden"), access: "blocked" };
}

function contentObstacle(reply: HttpReply | undefined, rpcError: RpcError | undefined, needsHeaders: boolean) {
  const isBadRequest = reply?.status === 400 || reply?.status === 422;
  if (rpcError?.code === METHOD_NOT_FOUND || !(rpcError || isBadRequest)) return NOT_MCP;
  if (asksForCredential(reply, rpcError)) return GATED;
  if (needsHeaders) return { reason: finding("unverified.needs-headers"), access: "gated" } satisfies Obstacle;
  return rpcError ? { reason: finding("unverified.handshake-refused") } : NOT_MCP;
}

function asksForCredential(reply: HttpReply | undefined, rpcError: RpcError | undefined): boolean {
  const isPage = !!reply && mediaTypeOf(reply.headers) === "text/html" && reply.text.includes("<");
  const text = rpcError?.message ?? (isPage ? "" : (reply?.text ?? ""));
  return text.length <= MAX_REFUSAL_LENGTH && ASKS_FOR_CREDENTIAL.test(text);
}
