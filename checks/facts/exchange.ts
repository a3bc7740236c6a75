import { z } from "zod";
import type { NetworkFailure } from "../../crawler/net/failure.ts";
import { redirectOf } from "../../crawler/net/redirects.ts";
import type { ReplyHeaders } from "../../crawler/net/types.ts";
import { isBotWall } from "./http.ts";

export const METHOD_NOT_FOUND = -32601;

const RpcError = z.object({ code: z.number(), message: z.string().catch(""), data: z.unknown().optional() });
export type RpcError = z.infer<typeof RpcError>;
const ErrorMessage = z.object({ jsonrpc: z.literal("2.0"), error: RpcError });

/** Whatever its id: servers that cannot parse a request answer with a null one. */
export function rpcErrorIn(message: unknown): RpcError | undefined {
  return ErrorMessage.safeParse(message).data?.error;
}

/** An HTTP reply that did not hold the result that was asked for. */
export interface HttpReply {
  url: URL;
  status: number;
  headers: ReplyHeaders;
  /** The start of its body. */
  text: string;
  /** It is one redirect too many. */
  looped?: boolean;
}

/** Why a request has no result. */
export type Failure =
  /** The server answered, with something else. */
  | { kind: "refused"; rpcError?: RpcError; reply?: HttpReply }
  | { kind: "silent" }
  | { kind: "closed" }
  | { kind: "network"; cause: NetworkFailure };

/** Carries a Failure through the SDK's transports, which pass errors on untouched. */
export class Failed extends Error {
  readonly failure: Failure;
  /** For a stream that broke: the request that it was to answer, or "all". */
  readonly strands?: string | number;

  constructor(failure: Failure, strands?: string | number) {
    super(failure.kind);
    this.failure = failure;
    this.strands = strands;
  }
}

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
