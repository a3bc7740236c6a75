import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { fieldsOf, isRecord } from "../../checks/facts/served.ts";
import type { Lapse } from "../../scoring/capture.ts";

/** What one session has forgiven so far. */
export type Lapses = Set<Lapse>;

/** The JSON-RPC message in a parsed value, on any transport. It is `value` itself unless that had to be mended. */
export function messageOf(value: unknown, lapses: Lapses): JSONRPCMessage | undefined {
  const { jsonrpc, id, method, result, error, ...others } = fieldsOf(value);
  if (jsonrpc !== "2.0") return undefined;
  if (typeof method === "string") return value as JSONRPCMessage;
  if (!error && typeof result !== "object") return undefined;

  // Some servers send both members, one of them null.
  const isExact = error ? result === undefined : error === undefined && isRecord(result);
  if (isExact && method === undefined && Object.keys(others).length === 0) return value as JSONRPCMessage;
  lapses.add("bad-envelope");
  return { jsonrpc, id, ...(error ? { error } : { result: fieldsOf(result) }) } as JSONRPCMessage;
}
