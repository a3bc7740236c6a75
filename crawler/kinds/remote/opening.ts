import type { HttpTransport } from "../../../checks/facts/exchange.ts";
import { firstHeader } from "../../../checks/facts/http.ts";
import { initializeParams } from "../../mcp/handshake.ts";
import { refusalIn, SESSION_HEADER, type Wire } from "../../mcp/wire.ts";
import type { OpenOptions } from "../../net/types.ts";

const OPENINGS: Record<HttpTransport, OpenOptions> = {
  "streamable-http": {
    method: "POST",
    headers: { accept: "application/json, text/event-stream", "content-type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: initializeParams() }),
  },
  sse: { headers: { accept: "text/event-stream" } },
};

/** Sends only the first message of a handshake, and ends any session that it opens. */
export async function sendOpening(wire: Wire, transport: HttpTransport, timeoutMs: number) {
  const answer = await refusalIn(await wire.open(wire.url, { ...OPENINGS[transport], timeoutMs }));
  const session = firstHeader(answer.reply.headers, SESSION_HEADER);
  if (session) {
    const ending = { method: "DELETE", headers: { [SESSION_HEADER]: session }, timeoutMs };
    await wire.open(wire.url, ending).then(refusalIn, () => {});
  }
  return answer;
}
