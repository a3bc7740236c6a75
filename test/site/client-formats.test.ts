import * as fc from "fast-check";
import { parse as parseToml } from "smol-toml";
import { expect, it } from "vitest";
import { CLIENTS, placeholdersIn, withoutExpansions } from "../../site/lib/client-formats.ts";

const local = { command: "npx", args: ["-y", "a.test@1.0.0"], env: { KEY: "<KEY>" } };
const headers = { Authorization: "Bearer {token}" };
const http = { type: "http", url: "https://a.test/mcp", headers };
const sse = { type: "sse", url: "https://{tenant}.a.test/sse" };
const under = (key, a) => ({ [key]: { a } });

it.each([
  ["Claude Code", sse, ".mcp.json", under("mcpServers", sse)],
  ["Claude Desktop", local, "claude_desktop_config.json", under("mcpServers", local)],
  ["Codex", local, "config.toml", under("mcp_servers", local)],
  ["Codex", http, "config.toml", under("mcp_servers", { url: http.url, http_headers: headers })],
  ["Cursor", http, ".cursor/mcp.json", under("mcpServers", { url: http.url, headers })],
  ["Gemini CLI", sse, "settings.json", under("mcpServers", sse)],
  ["opencode", http, "opencode.json", under("mcp", { type: "remote", url: http.url, headers })],
  [
    "opencode",
    local,
    "opencode.json",
    under("mcp", { type: "local", command: ["npx", ...local.args], environment: local.env }),
  ],
  ["VS Code", local, ".vscode/mcp.json", under("servers", { type: "stdio", ...local })],
])("names the file of %s, and gives the form that it reads (%#)", (client, entry, file, expected) => {
  const { where, text } = CLIENTS[client]("a", entry);
  expect(where).toContain(file);
  expect(client === "Codex" ? parseToml(text) : JSON.parse(text)).toEqual(expected);
});

it("gives Codex nothing to paste for an SSE endpoint, and Claude Desktop only an endpoint's address", () => {
  expect(CLIENTS.Codex("a", sse)).toEqual({ where: expect.stringContaining("cannot reach") });
  expect(CLIENTS["Claude Desktop"]("a", http)).toEqual({
    where: expect.stringMatching(/custom connector.*Authorization/),
    text: http.url,
  });
});

it("names the placeholders to replace, and takes no JSON for one", () => {
  expect([local, http, sse].map(placeholdersIn)).toEqual([["<KEY>"], ["{token}"], ["{tenant}"]]);
  expect(placeholdersIn({ command: "a", args: ['{"a":1}'] })).toEqual([]);
});

it("leaves nothing that a client would fill in from the user's variables or files", async () => {
  const shown = (value) => withoutExpansions({ ...http, headers: { a: value } }).headers.a;
  expect(["Bearer $KEY", "{file:~/key}", "$5 or {token}"].map(shown)).toEqual([
    "Bearer <KEY>",
    "<file_key>",
    "$5 or {token}",
  ]);
  const pieces = fc.array(fc.constantFrom("$", "{", "}", "env:", "file:", "KEY", ":-", " "), { maxLength: 10 });
  await fc.assert(
    fc.property(pieces, (parts) => {
      expect(shown(parts.join(""))).not.toMatch(/\$[{A-Z]|\{(env|file):/i);
    }),
    { numRuns: 2000 },
  );
});
