import type { Readable, Writable } from "node:stream";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import type { Session } from "../../checks/facts/exchange.ts";
import { parseJson } from "../net/body.ts";
import { NetworkFailure } from "../net/failure.ts";
import { Failed } from "./failure.ts";
import { type Lapses, messageOf } from "./message.ts";
import { captureSession } from "./session.ts";

/** For the two questions that a working server may never answer. */
const SILENCE_MS = 3000;
/** Whatever was printed ahead of a message without ending its line. */
const NOISE_BEFORE = /^.*?(?=\{\s*"(?:jsonrpc|id|result|error|method)")/s;

/** A server that is already running. */
interface StdioServer {
  stdin: Writable;
  stdout: Readable;
  /** Settles once it has gone and all its output has been read. */
  ended: Promise<unknown>;
  busyUntil(): number;
}

/** The SDK's stdio transport starts the process itself, and reports noise and a malformed message as the same error. */
class LineTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: Transport["onclose"];
  onerror?: Transport["onerror"];
  heardNoise = false;
  readonly lapses: Lapses = new Set();
  readonly #server: StdioServer;
  #unfinished = "";

  constructor(server: StdioServer) {
    this.#server = server;
  }

  async start(): Promise<void> {
    const decoder = new TextDecoder();
    this.#server.stdout.on("data", (chunk: Buffer) => {
      const [first, ...rest] = decoder.decode(chunk, { stream: true }).split("\n");
      const lines = [this.#unfinished + first, ...rest];
      this.#unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.trim()) this.#receive(line);
    });
    void this.#server.ended.then(() => this.close());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#server.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  #receive(line: string): void {
    let message: JSONRPCMessage | undefined;
    try {
      message = messageIn(line, this.lapses);
      if (!message) {
        this.heardNoise = true;
        message = messageIn(line.replace(NOISE_BEFORE, ""), this.lapses);
      }
    } catch (cause) {
      if (cause instanceof NetworkFailure) this.onerror?.(new Failed({ kind: "network", cause }, "all"));
    }
    if (message) this.onmessage?.(message);
  }
}

function messageIn(line: string, lapses: Lapses): JSONRPCMessage | undefined {
  return /^\s*\{/.test(line) && line.includes('"jsonrpc"') ? messageOf(parseJson(line), lapses) : undefined;
}

/**
 * `idleSeconds` is how long the server may sleep on a request. `legacyOnly` is for a second start, after one that did
 * not survive `server/discover`. The caller bounds its output, and stops it.
 */
export async function captureStdio(server: StdioServer, idleSeconds: number, legacyOnly: boolean): Promise<Session> {
  const transport = new LineTransport(server);
  const requestMs = idleSeconds * 1000;
  const silenceMs = Math.min(SILENCE_MS, requestMs);
  const { lapses } = transport;
  if (legacyOnly) lapses.add("initialize-first");
  const session = await captureSession(transport, {
    requestMs,
    silenceMs,
    legacyOnly,
    lapses,
    isDuplex: true,
    pausedUntil: server.busyUntil,
  });
  if (session.capture) session.capture.stdoutNoise = transport.heardNoise;
  return session;
}
