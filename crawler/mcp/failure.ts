import { z } from "zod";
import type { Failure, RpcError } from "../../checks/facts/exchange.ts";

const ErrorMessage = z.object({
  jsonrpc: z.literal("2.0"),
  error: z.object({ code: z.number(), message: z.string().catch(""), data: z.unknown().optional() }),
});

/** Whatever its id: servers that cannot parse a request answer with a null one. */
export function rpcErrorIn(message: unknown): RpcError | undefined {
  return ErrorMessage.safeParse(message).data?.error;
}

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
