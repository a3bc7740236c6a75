import { z } from "zod";
import { type Failure, isBarrier, METHOD_NOT_FOUND, rpcErrorOf } from "../../checks/facts/exchange.ts";
import manifest from "../../package.json" with { type: "json" };
import type { Answer, Rpc } from "./rpc.ts";

const MODERN = "2026-07-28";
/** Newest first. */
const LEGACY = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"] as const;
const UNSUPPORTED_VERSION = -32022;
/** A server that was asleep answers both handshakes at about the same moment. */
const LATE_DISCOVERY_MS = 1000;

const clientInfo = { name: manifest.name, version: manifest.version };
const ENVELOPE = {
  _meta: {
    "io.modelcontextprotocol/protocolVersion": MODERN,
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": clientInfo,
  },
};

const text = z.string().optional().catch(undefined);
const ServerInfo = z.object({ name: text, title: text, version: text }).catch({});
const described = { capabilities: z.record(z.string(), z.unknown()).catch({}), instructions: text };
const Initialized = z.object({ ...described, protocolVersion: z.string(), serverInfo: ServerInfo });
const Discovered = z.object({
  ...described,
  supportedVersions: z.array(z.unknown()).refine((versions) => versions.includes(MODERN)),
  _meta: z.object({ "io.modelcontextprotocol/serverInfo": ServerInfo }).optional().catch(undefined),
  // Where drafts of this revision put it.
  serverInfo: ServerInfo,
});

export interface Greeting extends z.infer<typeof Initialized> {
  /** What every later request carries in its params. */
  envelope: Record<string, unknown>;
  /** The revision of a legacy session, which HTTP repeats in a header. */
  sessionVersion?: string;
  /** It has already shown that it refuses a method that it does not know. */
  refusedUnknown?: boolean;
}

export type Handshake = Greeting | { failure: Failure };

export interface HandshakeOptions {
  requestMs: number;
  /** For a question that some working servers never answer. */
  silenceMs: number;
  /** Skips `server/discover`, which some older servers do not survive. */
  legacyOnly?: boolean;
}

export function initializeParams(protocolVersion: string = LEGACY[0]) {
  return { protocolVersion, capabilities: {}, clientInfo };
}

/** Tries the stateless era first. Older servers refuse it in many ways, so anything but a modern reply means legacy. */
export async function handshake(rpc: Rpc, { requestMs, silenceMs, legacyOnly }: HandshakeOptions): Promise<Handshake> {
  if (legacyOnly) return initialize(rpc, requestMs);

  const discovery = rpc.request("server/discover", ENVELOPE, requestMs);
  const prompt = await rpc.within(discovery, silenceMs);
  const modern = greetingOf(prompt);
  if (modern) return modern;
  if (prompt?.failure && isBarrier(prompt.failure)) return { failure: prompt.failure };

  const legacy = await initialize(rpc, requestMs);
  if ("failure" in legacy) {
    const last = await discovery;
    const wantsModern = rpcErrorOf(legacy.failure)?.code === UNSUPPORTED_VERSION;
    return greetingOf(last) ?? (wantsModern && last.failure ? { failure: last.failure } : legacy);
  }
  const last = prompt ?? (await rpc.within(discovery, Math.min(silenceMs, LATE_DISCOVERY_MS)));
  rpc.abandon();
  return {
    ...legacy,
    protocolVersion: greetingOf(last) ? MODERN : legacy.protocolVersion,
    refusedUnknown: rpcErrorOf(last?.failure)?.code === METHOD_NOT_FOUND,
  };
}

function greetingOf(answer: Answer | undefined): Greeting | undefined {
  const found = answer?.result && Discovered.safeParse(answer.result).data;
  if (!found) return undefined;
  const serverInfo = found._meta?.["io.modelcontextprotocol/serverInfo"] ?? {};
  return {
    protocolVersion: MODERN,
    capabilities: found.capabilities,
    instructions: found.instructions,
    serverInfo: { ...found.serverInfo, ...serverInfo },
    envelope: ENVELOPE,
  };
}

async function initialize(rpc: Rpc, requestMs: number): Promise<Handshake> {
  let first: Failure | undefined;
  for (const proposed of LEGACY) {
    const { result, failure } = await rpc.request("initialize", initializeParams(proposed), requestMs);
    const found = Initialized.safeParse(result).data;
    if (found) {
      // The stateless revision has no `initialize`, so naming it here does not show that the server speaks it.
      const protocolVersion = found.protocolVersion === MODERN ? proposed : found.protocolVersion;
      const sessionVersion = /^[!-~]{1,40}$/.test(protocolVersion) ? protocolVersion : proposed;
      return { ...found, protocolVersion, sessionVersion, envelope: {} };
    }
    if (failure && isBarrier(failure)) return { failure };
    first ??= failure;
    // Some servers refuse a revision that they do not know, where they should name their own.
    const error = rpcErrorOf(failure);
    if (!error || error.code === UNSUPPORTED_VERSION || !/version/i.test(error.message)) break;
  }
  return { failure: first ?? { kind: "refused" } };
}
