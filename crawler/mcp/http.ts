import { SSEClientTransport, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { type Failure, type HttpTransport, isBarrier, replyOf, type Session } from "../../checks/facts/exchange.ts";
import type { NetworkSettings } from "../net/settings.ts";
import type { Failed } from "./failure.ts";
import { boundedFetch } from "./fetch.ts";
import type { Lapses } from "./message.ts";
import { captureSession } from "./session.ts";
import type { Wire } from "./wire.ts";

/** One session over one transport, closed again. */
export async function captureOver(kind: HttpTransport, wire: Wire, settings: NetworkSettings): Promise<Session> {
  const legacy = kind === "sse";
  const report = (failed: Failed) => transport.onerror?.(failed);
  const lapses: Lapses = new Set();
  const { fetch, idle } = boundedFetch({ wire, settings, legacy, lapses, report });
  const transport: Transport = new (legacy ? SSEClientTransport : StreamableHTTPClientTransport)(wire.url, { fetch });
  try {
    const session = await captureSession(transport, {
      requestMs: settings.requestSeconds * 1000,
      silenceMs: settings.silenceSeconds * 1000,
      legacyOnly: legacy,
      isDuplex: legacy,
      lapses,
      pausedUntil: () => wire.visit.pausedUntil(wire.url),
    });
    // A server need not let its sessions be ended.
    if (transport instanceof StreamableHTTPClientTransport) await transport.terminateSession().catch(() => {});
    return session;
  } finally {
    await transport.close();
    await idle();
  }
}

export function otherTransport(kind: HttpTransport): HttpTransport {
  return kind === "sse" ? "streamable-http" : "sse";
}

/** Whether a handshake that failed in this way might succeed over the other transport. */
export function suggestsOtherTransport(tried: HttpTransport, failure: Failure): boolean {
  if (isBarrier(failure)) return false;
  // A streamable server may answer a GET with a stream that stays empty.
  if (failure.kind !== "refused") return tried === "sse";
  const status = replyOf(failure)?.status ?? 200;
  return status !== 401 && status !== 402 && status < 502;
}
