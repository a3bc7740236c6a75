import type { Socket } from "node:net";
import type { HttpTransport, Session } from "../../checks/facts/exchange.ts";
import { Connections } from "../net/connections.ts";
import { Pauses } from "../net/pauses.ts";
import type { NetworkSettings } from "../net/settings.ts";
import { MEGABYTE } from "../read-input.ts";
import { captureOver, otherTransport, suggestsOtherTransport } from "./http.ts";
import { Wire } from "./wire.ts";

/** Captures a server that is reached only through `connect`, such as one that listens inside the sandbox. */
export async function captureLocalHttp(
  url: URL,
  declared: HttpTransport,
  connect: () => Promise<Socket>,
  settings: NetworkSettings,
): Promise<Session & { transport: HttpTransport }> {
  const visit = new Connections(
    { settings, userAgent: "mcp-trust", connector: connect, pauses: new Pauses(0) },
    { trusts: () => true, retriesFor: () => 0, longPausesToShut: 1, maxBytes: settings.replyMegabytes * MEGABYTE },
  );
  const deadline = setTimeout(() => visit.close(), settings.probeSeconds * 1000);
  const attempt = async (transport: HttpTransport) => ({
    ...(await captureOver(transport, new Wire(visit, url), settings)),
    transport,
  });
  try {
    const first = await attempt(declared);
    if (!first.failure || !suggestsOtherTransport(declared, first.failure)) return first;
    const second = await attempt(otherTransport(declared));
    return second.capture ? second : first;
  } finally {
    clearTimeout(deadline);
    await visit.close();
  }
}
