import type { Capture, ListName } from "../../scoring/capture.ts";
import { type HttpReply, isBotWall, redirectOf } from "./http.ts";

export const METHOD_NOT_FOUND = -32601;
export const UNSUPPORTED_VERSION = -32022;

export type HttpTransport = "streamable-http" | "sse";

export type FailureKind =
  /** Nothing was sent, because listed URLs are switched off. */
  | "off"
  /** Nothing was sent, because the guard refused every address. */
  | "private-address"
  /** Nothing was sent, because the host asked for a longer pause than we wait. */
  | "paused"
  /** Our resolver, routes or file descriptors. */
  | "our-network"
  /** A proxy stood between us and the answer, and may be its cause. */
  | "proxy"
  | "no-such-name"
  | "refused"
  | "connect-timeout"
  /** The certificate did not verify. */
  | "certificate"
  /** The peer broke off the TLS handshake with an alert, or does not speak a version that we do. */
  | "tls"
  /** The connection broke, or what came over it was not HTTP. */
  | "lost"
  | "stalled"
  | "over-limit";

/** `detail` is an error code or the name of a limit, and never a server's text. */
export interface NetworkFault {
  kind: FailureKind;
  detail: string;
}

export interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

/** Why a request has no result. */
export type Failure =
  /** The server answered, with something else. */
  | { kind: "refused"; rpcError?: RpcError; reply?: HttpReply }
  | { kind: "silent" }
  | { kind: "closed" }
  | { kind: "network"; cause: NetworkFault };

export function rpcErrorOf(failure: Failure | undefined): RpcError | undefined {
  return failure?.kind === "refused" ? failure.rpcError : undefined;
}

export function replyOf(failure: Failure | undefined): HttpReply | undefined {
  return failure?.kind === "refused" ? failure.reply : undefined;
}

/** Whether the request never got as far as the MCP server, so that asking in another way would be futile or rude. */
export function isBarrier(failure: Failure): boolean {
  if (failure.kind === "network") return failure.cause.kind !== "lost" && failure.cause.kind !== "stalled";
  const reply = replyOf(failure);
  return !!reply && (reply.status === 429 || !!redirectOf(reply) || isBotWall(reply.headers, reply.text));
}

export type Session =
  /** `failures` has the cause for each list that did not answer. `greetedAt` is when the handshake ended. */
  | { capture: Capture; failures: Partial<Record<ListName, Failure>>; greetedAt: number; failure?: undefined }
  | { capture?: undefined; failure: Failure };
