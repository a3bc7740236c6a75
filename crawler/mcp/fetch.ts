import type { FetchLike } from "@modelcontextprotocol/client";
import type { Failure } from "../../checks/facts/exchange.ts";
import { firstHeader, mediaTypeOf } from "../../checks/facts/http.ts";
import { asFailure, collect, parseJson } from "../net/body.ts";
import { NetworkFailure } from "../net/failure.ts";
import type { NetworkSettings } from "../net/settings.ts";
import type { OpenReply } from "../net/types.ts";
import { MEGABYTE } from "../read-input.ts";
import { wholeEvents } from "./event-stream.ts";
import { Failed } from "./failure.ts";
import { type Lapses, messageOf } from "./message.ts";
import { refusalIn, SESSION_HEADER, type Wire } from "./wire.ts";

/** All the pages of all of a server's lists may add up to this many of the largest single reply. */
const REPLIES_IN_A_CAPTURE = 2;
/** How long a stream that has given its answer may take to end, which lets its connection be used again. */
const LINGER_MS = 100;
const EVENT_STREAM = "text/event-stream";

export interface FetchOptions {
  wire: Wire;
  settings: NetworkSettings;
  /** HTTP+SSE, where one GET stream carries every answer. */
  legacy: boolean;
  lapses: Lapses;
  /** Hears what the SDK's transports would hide or retry: a stream that could not be opened, or that broke. */
  report(failed: Failed): void;
}

/** The `fetch` that the SDK's transports are given, so that all they send is guarded and all they read is bounded. */
export function boundedFetch({ wire, settings, legacy, lapses, report }: FetchOptions) {
  const replyBytes = settings.replyMegabytes * MEGABYTE;
  let bytesLeft = REPLIES_IN_A_CAPTURE * replyBytes;
  let lingering: Promise<void> | undefined;

  async function* counted(body: AsyncIterable<Buffer>) {
    for await (const chunk of body) {
      bytesLeft -= chunk.length;
      if (bytesLeft < 0) throw new NetworkFailure("over-limit", "capture size");
      yield chunk;
    }
  }

  function streamed(reply: OpenReply, signal: AbortSignal | null | undefined, strands: string | number | undefined) {
    const linger = () => {
      const timer = setTimeout(reply.discard, legacy ? 0 : LINGER_MS);
      lingering = reply.finished.then(() => clearTimeout(timer));
    };
    signal?.addEventListener("abort", linger);
    const broke = (failure: Failure) => signal?.aborted || report(new Failed(failure, strands));

    async function pump(stream: ReadableStreamDefaultController<Uint8Array>) {
      try {
        for await (const text of wholeEvents(counted(reply.body), lapses)) {
          // Some HTTP+SSE servers open their stream whatever the method.
          if (!legacy && /^event: ?endpoint$/m.test(text)) broke({ kind: "refused" });
          stream.enqueue(Buffer.from(text));
        }
        // The SDK has yet to read what was just passed on.
        if (legacy) setImmediate(broke, { kind: "network", cause: new NetworkFailure("lost") });
      } catch (error) {
        setImmediate(broke, { kind: "network", cause: asFailure(error) });
        await new Promise(setImmediate);
      }
      signal?.removeEventListener("abort", linger);
      stream.close();
    }
    return new Response(new ReadableStream({ start: (stream) => void pump(stream).catch(() => {}) }), initOf(reply));
  }

  async function exchange(url: URL, { method = "GET", headers, body, signal }: RequestInit): Promise<Response> {
    const sent = typeof body === "string" ? body : undefined;
    const message: { id?: number; method?: string } = JSON.parse(sent ?? "{}");
    const awaitedId = message.method && !legacy ? message.id : undefined;
    const isLegacyStream = legacy && method === "GET";
    await lingering;

    // Once the reply has begun, `streamed` decides when to hang up.
    const unanswered = new AbortController();
    const abort = () => unanswered.abort(null);
    signal?.addEventListener("abort", abort);
    const reply = await wire
      .open(url, {
        method,
        headers: { ...Object.fromEntries(new Headers(headers)), "accept-encoding": "gzip" },
        body: sent,
        signal: unanswered.signal,
        maxBytes: isLegacyStream ? bytesLeft : replyBytes,
        timeoutMs: 1000 * (isLegacyStream ? settings.probeSeconds : timeLimit(method)),
      })
      .finally(() => signal?.removeEventListener("abort", abort));

    const type = reply.status < 300 && reply.status !== 202 && reply.status !== 204 ? mediaTypeOf(reply.headers) : "";
    if (type === EVENT_STREAM && (awaitedId !== undefined || method === "GET")) {
      return streamed(reply, signal, legacy ? "all" : awaitedId);
    }
    if (type === "application/json" && awaitedId !== undefined) {
      const bytes = await collect(counted(reply.body));
      await reply.finished;
      const answer = [parseJson(bytes)]
        .flat()
        .map((part) => messageOf(part, lapses))
        .find((part) => part && "result" in part && part.id === awaitedId);
      if (!answer) throw new Failed(await refusalIn(reply, bytes));
      // It is parsed already, and a Response's body is costly to make.
      return Object.assign(new Response(null, initOf(reply)), { json: async () => answer });
    }
    const refusal = await refusalIn(reply);
    if (reply.status >= 300 || awaitedId !== undefined || method === "GET") throw new Failed(refusal);
    return new Response(null, { status: 200 });
  }

  const timeLimit = (method: string) => (method === "DELETE" ? settings.silenceSeconds : settings.requestSeconds);

  const fetch: FetchLike = async (url, init = {}) => {
    const opensStream = (init.method ?? "GET") === "GET";
    // The stream for unprompted messages would tell us nothing, and would hold a second connection open.
    if (opensStream && !legacy && !new Headers(init.headers).has("last-event-id")) {
      return new Response(null, { status: 405 });
    }
    try {
      return await exchange(new URL(url), init);
    } catch (error) {
      const failure: Failure = error instanceof Failed ? error.failure : { kind: "network", cause: asFailure(error) };
      if (opensStream && legacy) report(new Failed(failure, "all"));
      throw new Failed(failure);
    }
  };
  /** `idle` resolves once the last stream that was given up has closed. */
  return { fetch, idle: () => lingering };
}

/** The only headers that the SDK reads. */
function initOf({ headers }: OpenReply): ResponseInit {
  const session = firstHeader(headers, SESSION_HEADER);
  return { headers: { "content-type": mediaTypeOf(headers), ...(session && { [SESSION_HEADER]: session }) } };
}
