import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseJsonDocument } from "../../audit/clients/document.ts";
import { usualLocations } from "../../audit/clients/locations.ts";
import { parseConfiguration } from "../../audit/clients/read.ts";
import { InputError } from "../../scoring/input-error.ts";
import { hostileText } from "../support/arbitraries.ts";

const local = '{ "command": "npx", "args": ["-y", "tides"], "env": { "KEY": "opensesame" } }';
const pair = (urlKey = "url") => `{\n"tides": ${local},\n"docs": { "${urlKey}": "https://docs.test/mcp" }\n}`;

const FILES = {
  "claude_desktop_config.json": `{ "globalShortcut": "", "mcpServers": ${pair()} }`,
  ".claude.json": `{ "mcpServers": {}, "projects": { "/empty": {}, "/work": { "history": [], "mcpServers": ${pair()} } } }`,
  "vscode-mcp.json": `/* mine */ { "inputs": [{ "id": "key" },], "servers": ${pair()}, // two\n}`,
  "vscode-settings.json": `{ "editor.tabSize": 2, "mcp": { "servers": ${pair()} } }`,
  "devcontainer.json": `{ "customizations": { "vscode": { "mcp": { "servers": ${pair()} } } } }`,
  "windsurf.json": `{ "mcpServers": ${pair("serverUrl")} }`,
  "zed.json": `{ "context_servers": ${pair()} }`,
  "older-zed.json": `{ "context_servers": {\n"tides": { "command": { "path": "npx", "args": ["tides"], "env": null } },\n"docs": { "url": "https://docs.test/mcp" } } }`,
  "plugin.json": pair(),
  "config.toml": `model = "m"\n[mcp_servers.tides]\ncommand = "npx"\nargs = [\n  "-y", "tides", # pinned later\n]\n[mcp_servers.tides.env]\nKEY = "opensesame"\n\n[mcp_servers."docs"]\nurl = 'https://docs.test/mcp'\nbearer_token_env_var = "T"\n`,
};

describe("every client's file gives the same servers", () => {
  test.each(Object.entries(FILES))("%s", async (file, text) => {
    for (const saved of [text, text.replaceAll("\n", "\r\n")]) {
      const servers = await parseConfiguration(saved, file);
      expect(servers.map(({ name, line, uses }) => [name, line, uses[0].declaration.id])).toEqual([
        ["tides", 2, "npm:tides"],
        ["docs", file.endsWith(".toml") ? 10 : 3, "https://docs.test/mcp"],
      ]);
      expect(JSON.stringify(servers)).not.toContain("opensesame");
    }
  });
});

test.each([
  [
    "a.json",
    '{ "mcpServers": {\n"a": { "env": { "K": "opensesame" }\n"command": "x" } } }',
    "a.json:3: not valid JSON: comma expected",
  ],
  ["a.json", '{ "mcpServers": {\n"a": { "url": "opensesame', "a.json:2: not valid JSON: unexpected end of string"],
  ["a.json", '{ "mcpServers": {} }\n{}', "a.json:2: not valid JSON: end of file expected"],
  ["a.json", '{\n"mcpServers": [] }', "a.json:2: mcpServers: must be a table of servers by name"],
  [
    "a.json",
    '{ "servers": { "a": {\n"command": "x",\n"args": "opensesame" } } }',
    "a.json:3: servers.a.args: must be a list",
  ],
  ["a.json", '{ "servers": {\n"a": { "comand": "x" } } }', "a.json:2: servers.a: has neither a command nor a url"],
  ["a.json", "[".repeat(100_000), "a.json:1: nested more than 200 levels deep"],
  ["a.toml", '[mcp_servers.a]\ncommand = "x"\nenv = { K = opensesame }', "a.toml:3: not valid TOML"],
  ["a.toml", '[mcp_servers.a]\ncommand = "x"\n\nargs = 3', "a.toml:4: mcp_servers.a.args: must be a list"],
])("a broken file is an error with its line, which quotes no value (%#)", async (file, text, message) => {
  const error = await parseConfiguration(text, file).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain("opensesame");
});

test("no entry can hide: a repeated name, __proto__, a disabled one, or a command beside a URL", async () => {
  const text = `{ "mcpServers": {
    "twice": { "url": "https://first.test/" }, "twice": { "url": "https://last.test/" },
    "__proto__": { "url": "https://proto.test/" },
    "off": { "url": "https://off.test/", "disabled": true },
    "both": { "url": "https://both.test/", "command": "npx", "args": ["other"] } } }`;
  const servers = await parseConfiguration(text, "a.json");
  expect(servers.map(({ name, disabled, uses }) => [name, disabled, ...uses.map((use) => use.declaration.id)])).toEqual(
    [
      ["twice", undefined, "https://last.test/"],
      ["__proto__", undefined, "https://proto.test/"],
      ["off", true, "https://off.test/"],
      ["both", undefined, "https://both.test/", "npm:other"],
    ],
  );
});

test("a server of a Zed extension is there, but unidentified", async () => {
  const [server] = await parseConfiguration(
    '{ "context_servers": { "pg": { "source": "extension", "settings": {} } } }',
    "s.json",
  );
  expect(server.uses).toEqual([{ role: "server", unidentified: "extension" }]);
});

test("the JSON reader agrees with JSON.parse", async () => {
  await fc.assert(
    fc.property(
      fc.json({ stringUnit: "binary" }),
      (text) => JSON.stringify(parseJsonDocument(text, "f").value) === JSON.stringify(JSON.parse(text)),
    ),
  );
});

test("a mutated file gives servers or an InputError, and nothing else", async () => {
  const insertion = fc.oneof(
    hostileText,
    fc.constantFrom("null", "[]", "{}", "1", '"', "[[", "/*", "\n[mcp_servers]\n", "1979-05-27"),
  );
  const mutation = fc.tuple(fc.constantFrom(...Object.entries(FILES)), fc.nat(250), fc.nat(30), insertion);
  await fc.assert(
    fc.asyncProperty(mutation, async ([[file, text], at, length, inserted]) => {
      const result = await parseConfiguration(text.slice(0, at) + inserted + text.slice(at + length), file).catch(
        (error) => error,
      );
      return result === undefined || result instanceof InputError || result.every(({ uses }) => uses.length > 0);
    }),
    { numRuns: 3000 },
  );
});

test.each([
  ["darwin", {}, ["/h/Library/Application Support/Claude/claude_desktop_config.json", "/h/.config/zed/settings.json"]],
  [
    "win32",
    { APPDATA: "/r" },
    ["/r/Claude/claude_desktop_config.json", "/r/Code/User/mcp.json", "/r/Zed/settings.json"],
  ],
  ["linux", { XDG_CONFIG_HOME: "/x", CODEX_HOME: "/c" }, ["/x/Code/User/mcp.json", "/c/config.toml", "/p/.mcp.json"]],
])("the usual places on %s", (platform, environment, expected) => {
  expect(usualLocations({ platform, home: "/h", folder: "/p", environment })).toEqual(expect.arrayContaining(expected));
});
