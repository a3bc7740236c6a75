import type { PlainAnswer } from "../../../checks/facts/endpoint.ts";
import { type HttpTransport, replyOf } from "../../../checks/facts/exchange.ts";
import { firstHeader } from "../../../checks/facts/http.ts";
import { networkReason } from "../../../checks/facts/obstacle.ts";
import { type Context, oncePerRun } from "../../context.ts";
import { Failed } from "../../mcp/failure.ts";
import { initializeParams } from "../../mcp/handshake.ts";
import { refusalIn, SESSION_HEADER, Wire } from "../../mcp/wire.ts";
import { asFailure } from "../../net/body.ts";
import { failedWith } from "../../net/failure.ts";
import type { OpenOptions, Visit } from "../../net/types.ts";

const OPENINGS: Record<HttpTransport, OpenOptions> = {
  "streamable-http": {
    method: "POST",
    headers: { accept: "application/json, text/event-stream", "content-type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: initializeParams() }),
  },
  sse: { headers: { accept: "text/event-stream" } },
};

type Closed = Extract<PlainAnswer, string>;

/** Whether a port is closed is the same for every path, unlike what is served on it. */
const closedPortsOf = oncePerRun(() => new Map<string, Promise<Closed | undefined>>());

/** Sends the first message of a handshake without TLS: to port 80, or to the URL's own port if it names one. */
export async function askOverPlainHttp(
  secure: URL,
  transport: HttpTransport,
  visit: Visit,
  context: Context,
): Promise<PlainAnswer> {
  const url = new URL(secure.href.replace(/^https/, "http"));
  const closedPorts = closedPortsOf(context);
  const closed = closedPorts.get(url.origin) ?? howClosed(url, visit);
  closedPorts.set(url.origin, closed);
  const how = await closed;
  if (how) return how;

  const timeoutMs = context.config.network.silenceSeconds * 1000;
  try {
    const wire = new Wire(visit, url);
    const { reply } = await refusalIn(await wire.open(url, { ...OPENINGS[transport], timeoutMs }));
    const session = firstHeader(reply.headers, SESSION_HEADER);
    if (session) {
      const ending = { method: "DELETE", headers: { [SESSION_HEADER]: session }, timeoutMs };
      await wire.open(url, ending).then(refusalIn, () => {});
    }
    return { reply };
  } catch (error) {
    const reply = error instanceof Failed && replyOf(error.failure);
    if (reply) return { reply };
    // A TLS port hangs up on plain text, or waits for the rest of a handshake.
    const hungUp = failedWith(error, "lost", "refused") || (secure.port !== "" && failedWith(error, "stalled"));
    return hungUp ? "no-answer" : { reason: networkReason(asFailure(error)) };
  }
}

/** The answer stands for every endpoint of the host, so one lost connection is not enough. */
async function howClosed(url: URL, visit: Visit, timeoutsNeeded = 2): Promise<Closed | undefined> {
  try {
    await visit.connect(url, { brief: true });
    return undefined;
  } catch (error) {
    if (!failedWith(error, "connect-timeout")) return failedWith(error, "refused") ? "refused" : undefined;
    return timeoutsNeeded === 1 ? "no-answer" : howClosed(url, visit, timeoutsNeeded - 1);
  }
}
