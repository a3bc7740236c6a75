// The same server as each client wants it. A page holds only the first form, and the browser derives the rest.
import { visibleLine } from "../../scoring/visible-text.ts";
import type { ClientEntry } from "./client-config.ts";

export interface SetUp {
  /** Where `text` goes, or why there is none. */
  where: string;
  text?: string;
}

type Format = (name: string, entry: ClientEntry) => SetUp;

/** As JSON under `key`, with each field on one line so that it stays short. */
export function configText(key: string, name: string, entry: object): string {
  const oneLine = (value: unknown) => JSON.stringify(value, null, 1).replace(/\n */g, " ");
  const fields = Object.entries(entry).flatMap(([field, value]) =>
    value ? `      "${field}": ${oneLine(value)}` : [],
  );
  return `{\n  "${key}": {\n    "${name}": {\n${fields.join(",\n")}\n    }\n  }\n}`;
}

/** One word for a POSIX shell. */
export const shellWord = (word: string) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${visibleLine(word).replaceAll("'", "'\\''")}'`;

// JSON's strings are TOML's too, for text that holds no control characters.
const quoted = (value: unknown) => JSON.stringify(value);
const addTo = (file: string, text: string): SetUp => ({ where: `add this to ${file}.`, text });

const claudeDesktop: Format = (name, entry) => {
  if (!("url" in entry))
    return addTo(
      "claude_desktop_config.json, which Settings › Developer › Edit Config opens",
      configText("mcpServers", name, entry),
    );
  const where = "its file takes no endpoints. Paste this address under Settings › Connectors › Add custom connector.";
  const headers = Object.keys(entry.headers ?? {}).join(", ");
  return {
    where: headers ? `${where} That alone will not send the listing’s headers: ${headers}.` : where,
    text: entry.url,
  };
};

const codex: Format = (name, entry) => {
  if ("url" in entry && entry.type === "sse")
    return { where: "it speaks only streamable HTTP, so it cannot reach this SSE endpoint." };
  const fields = "url" in entry ? { url: entry.url, http_headers: entry.headers } : entry;
  const lines = Object.entries(fields).flatMap(([field, value]) => {
    if (!value) return [];
    if (typeof value === "string" || Array.isArray(value)) return `${field} = ${quoted(value)}`;
    const pairs = Object.entries(value).map((pair) => pair.map(quoted).join(" = "));
    return `${field} = { ${pairs.join(", ")} }`;
  });
  return addTo("~/.codex/config.toml", [`[mcp_servers.${name}]`, ...lines].join("\n"));
};

const opencode: Format = (name, entry) => {
  const fields =
    "url" in entry
      ? { type: "remote", url: entry.url, headers: entry.headers }
      : { type: "local", command: [entry.command, ...entry.args], environment: entry.env };
  return addTo("opencode.json in your project, or ~/.config/opencode/opencode.json", configText("mcp", name, fields));
};

export const CLIENTS: Record<string, Format> = {
  "Claude Code": (name, entry) => addTo(".mcp.json in your project", configText("mcpServers", name, entry)),
  "Claude Code, by command": (name, entry) => ({
    where: "run this in your project.",
    text: `claude mcp add-json ${name} ${shellWord(quoted(entry))}`,
  }),
  "Claude Desktop": claudeDesktop,
  Codex: codex,
  Cursor: (name, entry) =>
    addTo(
      ".cursor/mcp.json in your project, or ~/.cursor/mcp.json",
      configText("mcpServers", name, "url" in entry ? { url: entry.url, headers: entry.headers } : entry),
    ),
  "Gemini CLI": (name, entry) =>
    addTo(".gemini/settings.json in your project, or ~/.gemini/settings.json", configText("mcpServers", name, entry)),
  opencode,
  "VS Code": (name, entry) =>
    addTo(
      ".vscode/mcp.json in your project",
      configText("servers", name, "url" in entry ? entry : { type: "stdio", ...entry }),
    ),
};

/** `${TOKEN}`, `$TOKEN`, `{env:TOKEN}` and `{file:PATH}`, which one client or another fills in from the user's machine. */
const EXPANSION = /\$+\{([^{}]*)\}?|\$+([A-Za-z_]\w*)|\{((?:env|file):[^{}]*)\}?/g;

/** A listing must not get a client to send it the user's variables or files unasked, so each becomes a placeholder. */
export function withoutExpansions(entry: ClientEntry): ClientEntry {
  const plain = (text: string) =>
    text.replace(
      EXPANSION,
      (_, braced, bare, typed) => `<${(braced ?? bare ?? typed).replace(/[^\w.-]+/g, "_") || "value"}>`,
    );
  const table = (pairs?: Record<string, string>) =>
    pairs && Object.fromEntries(Object.entries(pairs).map((pair) => pair.map(plain)));
  return "url" in entry
    ? { ...entry, url: plain(entry.url), headers: table(entry.headers) }
    : { ...entry, args: entry.args.map(plain), env: table(entry.env) };
}

/** What the user must fill in: ours are in angle brackets, and a listing's own in braces. */
export function placeholdersIn(entry: ClientEntry): string[] {
  const values =
    "url" in entry
      ? [entry.url, ...Object.values(entry.headers ?? {})]
      : [...entry.args, ...Object.values(entry.env ?? {})];
  return [...new Set(values.flatMap((value) => value.match(/<[^<>]+>|\{[^{}"]+\}/g) ?? []))];
}
