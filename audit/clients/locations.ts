import { existsSync, globSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";

export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  folder: string;
  environment: Record<string, string | undefined>;
}

/** Each client's files within a project. A star is any file in that folder. */
const IN_PROJECT = {
  "Claude Code": [".mcp.json"],
  Cursor: [".cursor/mcp.json"],
  "VS Code": [".vscode/mcp.json", ".vscode/settings.json", ".devcontainer/devcontainer.json"],
  Zed: [".zed/settings.json"],
  Codex: [".codex/config.toml"],
  "Gemini CLI": [".gemini/settings.json"],
  opencode: ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"],
  Continue: [".continue/mcpServers/*"],
};
const PROJECT_FILES = Object.entries(IN_PROJECT).flatMap(([client, paths]) => paths.map((path) => ({ client, path })));

function within(folder: string, pattern: string): string[] {
  const paths = pattern.includes("*")
    ? globSync(pattern.replace(/\/\*$/, "/*.{yaml,yml,json}"), { cwd: folder })
    : [pattern];
  return paths.sort().map((path) => join(folder, path));
}

/** Each client's files for the user and the machine, which apply in every project. */
function forUser({ platform, home, environment }: Machine): Record<string, string[]> {
  const xdgConfig = environment.XDG_CONFIG_HOME || join(home, ".config");
  const on = (windows: string, mac: string, other: string) =>
    platform === "win32" ? windows : platform === "darwin" ? mac : other;
  const roaming = environment.APPDATA || join(home, "AppData", "Roaming");
  const local = environment.LOCALAPPDATA || join(home, "AppData", "Local");
  const applications = on(roaming, join(home, "Library", "Application Support"), xdgConfig);
  const managedClaude = on(
    join(environment.ProgramFiles || "C:\\Program Files", "ClaudeCode"),
    "/Library/Application Support/ClaudeCode",
    "/etc/claude-code",
  );
  const codeEditors = ["Code", "Code - Insiders", "VSCodium"];
  const inEditors = (editors: string[], ...patterns: string[]) =>
    editors.flatMap((editor) => patterns.flatMap((pattern) => within(join(applications, editor, "User"), pattern)));

  return {
    "Claude Desktop": [
      join(applications, "Claude", "claude_desktop_config.json"),
      // Installed as MSIX, it is shown a private copy of the folder above.
      ...within(join(local, "Packages"), "Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json"),
    ],
    "Claude Code": [
      join(environment.CLAUDE_CONFIG_DIR || home, ".claude.json"),
      join(managedClaude, "managed-mcp.json"),
    ],
    Cursor: [join(home, ".cursor", "mcp.json")],
    "VS Code": inEditors(codeEditors, "mcp.json", "settings.json", "profiles/*/mcp.json"),
    Cline: [
      ...inEditors(
        [...codeEditors, "Cursor", "Windsurf"],
        "globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json",
      ),
      join(environment.CLINE_DIR || join(home, ".cline"), "data", "settings", "cline_mcp_settings.json"),
    ],
    Windsurf: [join(home, ".codeium", "windsurf", "mcp_config.json")],
    Zed: [join(on(join(roaming, "Zed"), join(home, ".config", "zed"), join(xdgConfig, "zed")), "settings.json")],
    Codex: [join(environment.CODEX_HOME || join(home, ".codex"), "config.toml")],
    "Gemini CLI": [join(home, ".gemini", "settings.json")],
    opencode: ["opencode.json", "opencode.jsonc"].map((name) => join(xdgConfig, "opencode", name)),
    Continue: ["config.yaml", "mcpServers/*"].flatMap((pattern) => within(join(home, ".continue"), pattern)),
    Goose: [
      join(platform === "win32" ? join(roaming, "Block", "goose", "config") : join(xdgConfig, "goose"), "config.yaml"),
    ],
  };
}

/** Every place where a client keeps its servers: for the project in the current folder, the user and the machine. */
export function usualLocations(machine: Machine): string[] {
  return [
    ...PROJECT_FILES.flatMap(({ path }) => within(machine.folder, path)),
    ...Object.values(forUser(machine)).flat(),
  ];
}

/** The usual locations that exist, each once. Those in the current folder are relative to it. */
export function findConfigurations(machine: Machine): string[] {
  return [...new Set(usualLocations(machine))]
    .filter((file) => existsSync(file))
    .map((file) => (relative(machine.folder, file).startsWith("..") ? file : relative(machine.folder, file)));
}

function asProjectFile(file: string): { client: string; project: string } | undefined {
  const parts = resolve(file).split(sep);
  const longestFirst = PROJECT_FILES.toSorted((a, b) => b.path.length - a.path.length);
  for (const { client, path } of longestFirst) {
    const steps = path.split("/");
    const isMatch = steps.every((step, at) => step === "*" || step === parts.at(at - steps.length));
    if (isMatch) return { client, project: parts.slice(0, -steps.length).join(sep) || sep };
  }
  return undefined;
}

/** The folder in which a file's commands would be started. */
export function projectOf(file: string): string {
  return asProjectFile(file)?.project ?? resolve(dirname(file));
}

/** Whether only an MCP client would give a file this name. */
export function isNamedForMcp(file: string): boolean {
  return /^(\.?mcp|managed-mcp|mcp_config|claude_desktop_config|cline_mcp_settings)\.jsonc?$/.test(basename(file));
}

export function isClientFile(file: string): boolean {
  return isNamedForMcp(file) || asProjectFile(file) !== undefined;
}

/**
 * Says whose servers a file holds: a client's in every project, a client's in one project, or just its own.
 * Servers run side by side when the answer for one starts with the answer for the other.
 */
export function clientFinder(machine: Machine): (file: string) => string[] {
  const users = Object.entries(forUser(machine));
  return (file) => {
    const [client] = users.find(([, files]) => files.includes(resolve(file))) ?? [];
    const inProject = asProjectFile(file);
    return client ? [client] : inProject ? [inProject.client, inProject.project] : [resolve(file)];
  };
}
