import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";

export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  folder: string;
  environment: Record<string, string | undefined>;
}

/** Every place where a client keeps its servers: for the project in the current folder, the user and the machine. */
export function usualLocations({ platform, home, folder, environment }: Machine): string[] {
  const xdgConfig = environment.XDG_CONFIG_HOME || join(home, ".config");
  const on = (windows: string, mac: string, other: string) =>
    platform === "win32" ? windows : platform === "darwin" ? mac : other;
  const roaming = environment.APPDATA || join(home, "AppData", "Roaming");
  const applications = on(roaming, join(home, "Library", "Application Support"), xdgConfig);
  const managedClaude = on(
    join(environment.ProgramFiles || "C:\\Program Files", "ClaudeCode"),
    "/Library/Application Support/ClaudeCode",
    "/etc/claude-code",
  );
  const inProject = [
    ".mcp.json",
    ".cursor/mcp.json",
    ".vscode/mcp.json",
    ".vscode/settings.json",
    ".devcontainer/devcontainer.json",
    ".zed/settings.json",
    ".codex/config.toml",
    ".gemini/settings.json",
  ];
  return [
    ...inProject.map((path) => join(folder, path)),
    join(applications, "Claude", "claude_desktop_config.json"),
    join(environment.CLAUDE_CONFIG_DIR || home, ".claude.json"),
    join(managedClaude, "managed-mcp.json"),
    join(home, ".cursor", "mcp.json"),
    ...["Code", "Code - Insiders", "VSCodium"].flatMap((editor) =>
      ["mcp.json", "settings.json"].map((name) => join(applications, editor, "User", name)),
    ),
    join(home, ".codeium", "windsurf", "mcp_config.json"),
    join(on(join(roaming, "Zed"), join(home, ".config", "zed"), join(xdgConfig, "zed")), "settings.json"),
    join(environment.CODEX_HOME || join(home, ".codex"), "config.toml"),
    join(home, ".gemini", "settings.json"),
  ];
}

/** The usual locations that exist, each once. Those in the current folder are relative to it. */
export function findConfigurations(machine: Machine): string[] {
  return [...new Set(usualLocations(machine))]
    .filter((file) => existsSync(file))
    .map((file) => (relative(machine.folder, file).startsWith("..") ? file : relative(machine.folder, file)));
}

/** The project that a configuration belongs to: the folder that holds it, or that holds its client's hidden folder. */
export function projectOf(file: string): string {
  const folder = dirname(file);
  return /^\.\w/.test(basename(folder)) ? dirname(folder) : folder;
}
