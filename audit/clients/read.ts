import { homedir } from "node:os";
import { z } from "zod";
import { isRecord } from "../../checks/facts/served.ts";
import { MEGABYTE, readInput } from "../../crawler/read-input.ts";
import { InputError } from "../../scoring/input-error.ts";
import { type Document, parseJsonDocument, parseTomlDocument } from "./document.ts";
import { usesOfCommand } from "./launch.ts";
import { findConfigurations, projectOf } from "./locations.ts";
import { remoteUse, type Use, unknownUse } from "./use.ts";

/** Claude Code keeps its history in the same file as its servers. */
const MAX_BYTES = 64 * MEGABYTE;
const MAX_SERVERS = 5000;

/** One entry of a client's configuration. */
export interface ConfiguredServer {
  name: string;
  file: string;
  line?: number;
  disabled?: boolean;
  /** Where its command would be started. */
  folder: string;
  /** Never empty. */
  uses: Use[];
}

/** Where each client keeps its table of servers. A star is every key. */
const SECTIONS = [
  ["mcpServers"],
  ["projects", "*", "mcpServers"],
  ["servers"],
  ["mcp", "servers"],
  ["mcp.servers"],
  ["settings", "mcp", "servers"],
  ["customizations", "vscode", "mcp", "servers"],
  ["context_servers"],
  ["mcp_servers"],
];

const text = z.string("must be text");
const words = z.array(z.union([text, z.number(), z.boolean()], "must be text").transform(String), "must be a list");
const variables = z.record(z.string(), z.unknown(), "must be a table of variables");
const Entry = z.object(
  {
    command: z
      .union([text, z.object({ path: text, args: words.nullish(), env: variables.nullish() })], "must be text")
      .nullish(),
    args: words.nullish(),
    env: variables.nullish(),
    env_vars: z.array(z.unknown(), "must be a list").nullish(),
    url: text.nullish(),
    serverUrl: text.nullish(),
    httpUrl: text.nullish(),
    type: z.unknown().optional(),
    transport: z.unknown().optional(),
    disabled: z.unknown().optional(),
    enabled: z.unknown().optional(),
  },
  "must be a table with a command or a url",
);

/** The servers in one file, or undefined if it has no place for any. A broken file or entry is an InputError. */
export async function readConfiguration(file: string): Promise<ConfiguredServer[] | undefined> {
  return parseConfiguration(readInput(file, MAX_BYTES), file);
}

export async function parseConfiguration(content: string, file: string): Promise<ConfiguredServer[] | undefined> {
  const isToml = /\.toml$/i.test(file) || /^\[mcp_servers[.\]]/m.test(content);
  const document = isToml ? await parseTomlDocument(content, file) : parseJsonDocument(content, file);
  const sections = SECTIONS.flatMap((pattern) => matches(document.value, pattern, []));
  if (sections.length === 0 && isBareTable(document.value)) sections.push({ path: [], value: document.value });
  if (sections.length === 0) return undefined;

  const entries = sections.flatMap(({ path, value }) => {
    if (!isRecord(value)) throw fault(document, file, path, "must be a table of servers by name");
    return Object.entries(value).map(([name, entry]) => ({ name, entry, path: [...path, name] }));
  });
  if (entries.length > MAX_SERVERS) throw new InputError(`more than the limit of ${MAX_SERVERS} servers`, { file });

  return entries.map(({ name, entry, path }) => {
    const { data, error } = Entry.safeParse(entry);
    if (error) throw fault(document, file, [...path, ...(error.issues[0]?.path ?? [])], error.issues[0]?.message);
    const uses = usesOf(data);
    // Zed lists the servers of its extensions with only their settings.
    if (uses.length === 0 && path[0] === "context_servers") uses.push(unknownUse("extension"));
    if (uses.length === 0) throw fault(document, file, path, "has neither a command nor a url");
    const disabled = data.disabled === true || data.enabled === false || undefined;
    return { name, file, line: document.lineOf(path), disabled, folder: projectOf(file), uses };
  });
}

/** Clients disagree on which wins when an entry has both a command and a URL, so all of them count. */
function usesOf(entry: z.infer<typeof Entry>): Use[] {
  const transport = (entry.type ?? entry.transport) === "sse" ? "sse" : undefined;
  const urls = new Set([entry.url, entry.serverUrl, entry.httpUrl]);
  const remotes = [...urls].flatMap((url) => (url ? [remoteUse(url, transport)] : []));
  if (!entry.command) return remotes;

  const { path, args, env } = typeof entry.command === "string" ? { ...entry, path: entry.command } : entry.command;
  const forwarded = (entry.env_vars ?? []).filter((name) => typeof name === "string");
  const set = Object.entries(env ?? {}).map(([name, value]) => [
    name,
    isRecord(value) ? undefined : String(value ?? ""),
  ]);
  const variables = Object.fromEntries([...forwarded.map((name) => [name, undefined]), ...set]);
  return [...remotes, ...usesOfCommand(path, args ?? [], variables)];
}

function matches(value: unknown, [step, ...rest]: string[], path: string[]): { path: string[]; value: unknown }[] {
  if (step === undefined) return value === undefined || value === null ? [] : [{ path, value }];
  if (!isRecord(value)) return [];
  return (step === "*" ? Object.keys(value) : [step]).flatMap((key) => matches(value[key], rest, [...path, key]));
}

/** A plugin's .mcp.json names its servers at the top level. */
function isBareTable(value: unknown): boolean {
  const entries = isRecord(value) ? Object.values(value) : [];
  return entries.length > 0 && entries.every((entry) => isRecord(entry) && ("command" in entry || "url" in entry));
}

function fault(document: Document, file: string, path: PropertyKey[], cause = "is not valid"): InputError {
  return new InputError(`${path.join(".")}: ${cause}`, { file, line: document.lineOf(path) });
}

/** The servers of the named files or, with none named, of those in the usual places. */
export async function readServers(named: string[]): Promise<ConfiguredServer[]> {
  const machine = { platform: process.platform, home: homedir(), folder: process.cwd(), environment: process.env };
  const files = named.length > 0 ? [...new Set(named)] : findConfigurations(machine);
  const tables: ConfiguredServer[][] = [];
  for (const file of files) {
    const servers = await readConfiguration(file);
    if (servers) tables.push(servers);
    else if (named.length > 0) {
      throw new InputError("has no mcpServers, servers, context_servers or mcp_servers", { file, line: 1 });
    }
  }
  if (tables.length === 0) throw new InputError("found no MCP client configuration in the usual places; name a file");
  return tables.flat();
}
