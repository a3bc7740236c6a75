import type { Readable, Writable } from "node:stream";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import type { Session } from "../../checks/facts/exchange.ts";
import { parseJson } from "../net/body.ts";
import { NetworkFailure } from "../net/failure.ts";
import { Failed } from "./failure.ts";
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
      message = messageIn(line);
      if (!message) {
        this.heardNoise = true;
        message = messageIn(line.replace(NOISE_BEFORE, ""));
      }
    } catch (cause) {
      if (cause instanceof NetworkFailure) this.onerror?.(new Failed({ kind: "network", cause }, "all"));
    }
    if (message) this.onmessage?.(message);
  }
}

function messageIn(line: string): JSONRPCMessage | undefined {
  if (!/^\s*\{/.test(line) || !line.includes('"jsonrpc"')) return undefined;
  const { jsonrpc, method, result, error, ...rest } = (parseJson(line) ?? {}) as Record<string, unknown>;
  if (jsonrpc !== "2.0") return undefined;
  if (typeof method === "string") return { jsonrpc, method, ...rest } as JSONRPCMessage;
  // Some servers send both members, one of them null.
  if (error) return { jsonrpc, error, ...rest } as JSONRPCMessage;
  return typeof result === "object" ? ({ jsonrpc, result: result ?? {}, ...rest } as JSONRPCMessage) : undefined;
}

/** `idleSeconds` is how long the server may sleep on a request. The caller bounds its output, and stops it. */
export async function captureStdio(server: StdioServer, idleSeconds: number, legacyOnly: boolean): Promise<Session> {
  const transport = new LineTransport(server);
  const requestMs = idleSeconds * 1000;
  const silenceMs = Math.min(SILENCE_MS, requestMs);
  const session = await captureSession(transport, { requestMs, silenceMs, legacyOnly, pausedUntil: server.busyUntil });
  if (session.capture) session.capture.stdoutNoise = transport.heardNoise;
  return session;
}
