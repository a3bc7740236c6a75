import type { Document } from "../../audit/clients/document.ts";
import { fieldsOf, isRecord, type Json } from "../../checks/facts/served.ts";
import { Capture, ListName } from "../../scoring/capture.ts";
import { InputError } from "../../scoring/input-error.ts";

/** Reads {"tools": […]}, a bare list of tools, JSON-RPC replies, or a capture from a data folder. */
export function savedTools(document: Document, file: string): Capture {
  // Validators expect ordinary objects, and the reader's have no prototype.
  const saved = structuredClone(document.value);
  const stored = Capture.safeParse(saved);
  if (stored.success) return stored.data;

  const fault = (cause: string, key: string) =>
    new InputError(cause, { file, line: document.lineOf([key]) ?? document.lineOf(["result", key]) ?? 1 });
  const parts = partsOf(saved);
  if (parts.some((part) => "error" in part && "jsonrpc" in part)) throw fault("this is an error reply", "error");

  const capture: Capture = { serverInfo: {}, tools: [], prompts: [], resources: [], resourceTemplates: [], lists: {} };
  for (const list of ListName.options) {
    const pages = parts.filter((part) => part[list] !== undefined && part[list] !== null);
    if (pages.length === 0) continue;
    if (pages.some((page) => !Array.isArray(page[list]))) throw fault(`${list}: must be a list`, list);
    if (pages.at(-1)?.nextCursor)
      throw fault(`more ${list} follow this page; save every page, or join them`, "nextCursor");
    capture[list] = pages.flatMap((page) => page[list]);
    capture.lists[list] = "complete";
  }
  if (Object.keys(capture.lists).length === 0) {
    const isClient = parts.some((part) => "mcpServers" in part || "servers" in part);
    throw fault(isClient ? "this is a client's configuration; use `mcp-trust audit`" : 'expected {"tools": […]}', "");
  }

  const instructions = parts.find((part) => "instructions" in part)?.instructions ?? undefined;
  if (instructions !== undefined && typeof instructions !== "string")
    throw fault("instructions: must be text", "instructions");
  return { ...capture, instructions };
}

function partsOf(saved: unknown): Json[] {
  const isReply = (item: unknown) => isRecord(item) && ("result" in item || "jsonrpc" in item);
  if (Array.isArray(saved) && !saved.some(isReply)) return [{ tools: saved }];
  return [saved].flat().map((item) => fieldsOf(fieldsOf(item).result ?? item));
}
