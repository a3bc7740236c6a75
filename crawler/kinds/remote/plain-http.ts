import type { PlainAnswer } from "../../../checks/facts/endpoint.ts";
import { type HttpTransport, replyOf } from "../../../checks/facts/exchange.ts";
import { networkReason } from "../../../checks/facts/obstacle.ts";
import { type Context, oncePerRun } from "../../context.ts";
import { Failed } from "../../mcp/failure.ts";
import { Wire } from "../../mcp/wire.ts";
import { asFailure } from "../../net/body.ts";
import { failedWith } from "../../net/failure.ts";
import type { Visit } from "../../net/types.ts";
import { sendOpening } from "./opening.ts";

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
    const { reply } = await sendOpening(new Wire(visit, url), transport, timeoutMs);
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
