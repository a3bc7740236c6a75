import type { JSONRPCMessage, JSONRPCRequest, Transport } from "@modelcontextprotocol/client";
import { z } from "zod";
import { type Failure, METHOD_NOT_FOUND } from "../../checks/facts/exchange.ts";
import { Failed, rpcErrorIn } from "./failure.ts";

const MAX_SERVER_REQUESTS = 16;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** A result can arrive on one connection just before its request is acknowledged on another. */
const ACKNOWLEDGEMENT_MS = 200;

export type Answer =
  { result: Record<string, unknown>; failure?: undefined } | { result?: undefined; failure: Failure };

/**
 * Requests and their answers over an SDK transport. The SDK's Client is not used, because it validates results and
 * so loses a whole list to one malformed tool.
 */
export class Rpc {
  onNotification?: (method: string) => void;
  readonly #transport: Transport;
  readonly #pausedUntil: () => number;
  readonly #pending = new Map<unknown, (answer: Answer) => void>();
  #nextId = 1;
  #serverRequests = 0;
  #ended: Failure | undefined;

  constructor(transport: Transport, pausedUntil: () => number = () => 0) {
    this.#transport = transport;
    this.#pausedUntil = pausedUntil;
    transport.onmessage = (message) => this.#receive(message);
    transport.onclose = () => this.#end({ kind: "closed" });
    transport.onerror = (error) => {
      if (!(error instanceof Failed) || error.strands === undefined) return;
      if (error.strands === "all") this.#end(error.failure);
      else this.#pending.get(error.strands)?.({ failure: error.failure });
    };
  }

  get ended(): boolean {
    return this.#ended !== undefined;
  }

  async start(timeoutMs: number): Promise<Failure | undefined> {
    const started = this.#transport.start().then(
      () => ({ failure: undefined }),
      (error) => ({ failure: this.#ended ?? failureOf(error) }),
    );
    return ((await this.within(started, timeoutMs)) ?? { failure: { kind: "silent" } as const }).failure;
  }

  async request(method: string, params: Record<string, unknown>, timeoutMs: number): Promise<Answer> {
    if (this.#ended) return { failure: this.#ended };
    const id = this.#nextId++;
    const { promise, resolve } = Promise.withResolvers<Answer>();
    const done = new AbortController();
    this.#pending.set(id, resolve);
    const sent = this.#transport
      .send(
        { jsonrpc: "2.0", id, method, params },
        { requestSignal: done.signal, onRequestStreamEnd: () => resolve({ failure: { kind: "refused" } }) },
      )
      .catch((error) => resolve({ failure: failureOf(error) }));

    const answer = await this.within(promise, timeoutMs);
    this.#pending.delete(id);
    done.abort(null);
    await this.within(sent, ACKNOWLEDGEMENT_MS);
    return answer ?? { failure: { kind: "silent" } };
  }

  /** Servers acknowledge notifications in every way imaginable, so only the next request shows whether it mattered. */
  async notify(method: string, timeoutMs: number): Promise<void> {
    await this.within(this.#tell({ jsonrpc: "2.0", method }), timeoutMs);
  }

  /** Stops waiting for whatever is still unanswered. */
  abandon(): void {
    for (const settle of this.#pending.values()) settle({ failure: { kind: "silent" } });
  }

  /** The promise's value, or undefined after `ms`. A pause that the host asked for does not count. */
  within<Value>(promise: Promise<Value>, ms: number): Promise<Value | undefined> {
    const { promise: expired, resolve } = Promise.withResolvers<undefined>();
    const expire = () => {
      const left = this.#pausedUntil() + ms - Date.now();
      if (left > 0 && !this.#ended) timer = setTimeout(expire, Math.min(left, ms));
      else resolve(undefined);
    };
    let timer = setTimeout(expire, Math.min(ms, MAX_TIMER_MS));
    return Promise.race([promise, expired]).finally(() => clearTimeout(timer));
  }

  #tell(message: JSONRPCMessage): Promise<void> {
    return this.#transport.send(message).catch(() => {});
  }

  #receive(message: JSONRPCMessage): void {
    if ("method" in message) {
      if ("id" in message) this.#answerServer(message);
      else this.onNotification?.(message.method);
    } else if ("result" in message) {
      this.#pending.get(message.id)?.({ result: message.result });
    } else {
      // An error without an id can only be about the oldest request still open.
      const settle = message.id == null ? this.#pending.values().next().value : this.#pending.get(message.id);
      settle?.({ failure: { kind: "refused", rpcError: rpcErrorIn(message) } });
    }
  }

  /** A server may hold its reply until its own request has one. */
  #answerServer({ id, method }: JSONRPCRequest): void {
    if (++this.#serverRequests > MAX_SERVER_REQUESTS) return;
    const outcome =
      method === "ping" ? { result: {} } : { error: { code: METHOD_NOT_FOUND, message: "Method not found" } };
    void this.#tell({ jsonrpc: "2.0", id, ...outcome });
  }

  #end(failure: Failure): void {
    this.#ended ??= failure;
    for (const settle of this.#pending.values()) settle({ failure });
  }
}

function failureOf(error: unknown): Failure {
  if (error instanceof Failed) return error.failure;
  return error instanceof z.ZodError ? { kind: "refused" } : { kind: "closed" };
}
