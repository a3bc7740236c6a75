import { resolve } from "node:path";
import { isRecord } from "../../checks/facts/served.ts";
import { InputError } from "../../scoring/input-error.ts";
import { hasVariable } from "../../scoring/kinds/runner.ts";
import { judgeEntry } from "../entry/index.ts";
import type { Launch } from "../lock.ts";
import { lockedLaunch } from "../lock-launch.ts";
import type { Violation } from "../report.ts";
import { type Document, parseDocument } from "./document.ts";
import { Entry, isEntry } from "./entry.ts";
import { readCommand } from "./launch.ts";
import { projectOf } from "./locations.ts";
import { settingsOfVariables } from "./settings.ts";
import { remoteUse, type Use, unknownUse } from "./use.ts";

const MAX_SERVERS = 5000;

/** One entry of a client's configuration. */
export interface ConfiguredServer {
  name: string;
  file: string;
  line?: number;
  disabled?: boolean;
  /** Whose server it is, as `clientFinder` says. */
  client: string[];
  /** Where its command would be started. */
  folder: string;
  /** Never empty. */
  uses: Use[];
  /** What is wrong with the entry itself. */
  faults: Violation[];
  /** A function, because it is slow and only a lock needs it. */
  launch(): Launch;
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
/** Those of opencode and Goose, whose names other clients use for other things. */
const SHARED_SECTIONS = ["mcp", "extensions"];

interface Found {
  name: string;
  path: string[];
  value: unknown;
}

interface Reading {
  client?: string[];
  /** Set for a file that nobody named, and that may have nothing to do with MCP. */
  isGuess?: boolean;
}

/** The servers in one file, or undefined if it has no place for any. A broken file or entry is an InputError. */
export async function parseConfiguration(
  content: string,
  file: string,
  { client = [file], isGuess = false }: Reading = {},
): Promise<ConfiguredServer[] | undefined> {
  const document = await parseDocument(content, file);
  const entries = entriesOf(document, file, isGuess);
  if (!entries) return undefined;
  if (entries.length > MAX_SERVERS) throw new InputError(`more than the limit of ${MAX_SERVERS} servers`, { file });

  const servers: ConfiguredServer[] = [];
  for (const { name, path, value } of entries) {
    const { data: entry, error } = Entry.safeParse(value);
    if (error) throw fault(document, file, [...path, ...(error.issues[0]?.path ?? [])], error.issues[0]?.message);
    const project = path[0] === "projects" ? path.slice(1, 2) : [];
    const folder = resolve(projectOf(file), ...project, entry.cwd && !hasVariable(entry.cwd) ? entry.cwd : "");

    const { uses: run, words } = readCommand(entry.argv, entry.variables, folder);
    const headers = settingsOfVariables(entry.headers);
    const uses = [...entry.urls.map((url) => remoteUse(url, headers, entry.isSse ? "sse" : undefined)), ...run];
    if (uses.length === 0) {
      // Zed's extensions, Continue's blocks and Goose's inline code are listed with no command.
      const isProvided = path[0] === "context_servers" || isEntry(value) || (isRecord(value) && "uses" in value);
      if (!isProvided) throw fault(document, file, path, "has neither a command nor a url");
      uses.push(unknownUse("extension"));
    }
    const line = document.lineOf(path);
    const faults = await judgeEntry({ entry, words, uses }, (text) =>
      document.lineOf([...path, ...pathTo(text, value)]),
    );
    const launch = () => lockedLaunch({ entry, words, uses });
    servers.push({
      name,
      file,
      line,
      disabled: entry.disabled,
      client: [...client, ...project],
      folder,
      uses,
      faults,
      launch,
    });
  }
  return servers;
}

function entriesOf(document: Document, file: string, isGuess: boolean): Found[] | undefined {
  const root = document.value;
  const sections = SECTIONS.flatMap((pattern) => matches(root, pattern, [])).flatMap(({ path, value }) => {
    if (isRecord(value)) {
      const found = membersOf(value, path);
      // Many programs have a table of servers with URLs.
      const isOthers =
        isGuess && path.join() === "servers" && !found.some((one) => isRecord(one.value) && isMcpLike(one.value));
      return isOthers ? [] : [found];
    }
    // Continue keeps a list, in which each has a name.
    const isList =
      path.join() === "mcpServers" && /\.ya?ml$/i.test(file) && Array.isArray(value) && value.every(isRecord);
    if (isList)
      return [
        membersOf(value, path).map((one, at) => ({ ...one, name: String(value[at]?.name ?? value[at]?.uses ?? at) })),
      ];
    if (isGuess) return [];
    throw fault(document, file, path, "must be a table of servers by name");
  });
  const shared = SHARED_SECTIONS.flatMap((key) =>
    isRecord(root) && isRecord(root[key]) ? membersOf(root[key], [key]) : [],
  ).filter(({ value }) => isEntry(value) && (!isGuess || isMcpLike(value)));
  if (sections.length > 0 || shared.length > 0) return [...sections.flat(), ...shared];

  // A plugin's .mcp.json names its servers at the top level.
  const bare = isRecord(root) && !isGuess ? membersOf(root, []) : [];
  return bare.length > 0 && bare.every(({ value }) => isEntry(value)) ? bare : undefined;
}

const isMcpLike = (entry: Record<string, unknown>) =>
  "command" in entry || "cmd" in entry || /^(https?|sse|remote|streamable.?http)$/i.test(String(entry.type));

function membersOf(table: object, path: string[]): Found[] {
  return Object.entries(table).map(([name, value]) => ({ name, value, path: [...path, name] }));
}

function matches(value: unknown, [step, ...rest]: string[], path: string[]): { path: string[]; value: unknown }[] {
  if (step === undefined) return value === undefined || value === null ? [] : [{ path, value }];
  if (!isRecord(value)) return [];
  return (step === "*" ? Object.keys(value) : [step]).flatMap((key) => matches(value[key], rest, [...path, key]));
}

/** The way to the key or value that is `text`, or else to the first value that holds it. */
function pathTo(text: string, entry: unknown): string[] {
  const leaves = (value: unknown, path: string[]): Found[] =>
    typeof value === "object" && value !== null && path.length < 3
      ? membersOf(value, path).flatMap((one) => [one, ...leaves(one.value, one.path)])
      : [];
  const all = leaves(entry, []);
  const found =
    all.find(({ name, value }) => name === text || value === text) ??
    all.find(({ value }) => typeof value === "string" && value.includes(text));
  return found?.path ?? [];
}

function fault(document: Document, file: string, path: PropertyKey[], cause = "is not valid"): InputError {
  return new InputError(`${path.join(".")}: ${cause}`, { file, line: document.lineOf(path) });
}
