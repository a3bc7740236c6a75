import { readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, normalize } from "node:path";
import { MEGABYTE, readInput } from "../../crawler/read-input.ts";
import { InputError } from "../../scoring/input-error.ts";
import { clientFinder, findConfigurations, isClientFile, isNamedForMcp } from "./locations.ts";
import { type ConfiguredServer, parseConfiguration } from "./read.ts";

/** Claude Code keeps its history in the same file as its servers. */
const MAX_BYTES = 64 * MEGABYTE;
const MAX_FOLDERS = 200_000;
const NOT_THE_PROJECTS = /^(node_modules|\.git|\.venv|site-packages)$/;
const MAY_BE_ONE = /\.(jsonc?|toml|ya?ml|code-workspace)$/i;
const SURE_SIGN = /\b(mcpServers|mcp_servers|context_servers)\b["']?\s*[:.\]=]/;
const WEAK_SIGN = /"(mcp|servers|mcp\.servers)"\s*:|^extensions:/m;

export interface Configurations {
  servers: ConfiguredServer[];
  /** Files that were named and hold no server, and files in a named folder that could not be read as text. */
  skipped: string[];
  hasFolder: boolean;
}

/** The servers in the named files and beneath the named folders or, with none named, in the usual places. */
export async function readServers(named: string[]): Promise<Configurations> {
  const machine = { platform: process.platform, home: homedir(), folder: process.cwd(), environment: process.env };
  const clientOf = clientFinder(machine);
  const folders = named.filter(isFolder);
  const sure = new Set(
    named.length > 0 ? named.filter((path) => !folders.includes(path)).map(normalize) : findConfigurations(machine),
  );

  const tables: ConfiguredServer[][] = [];
  const skipped: string[] = [];
  for (const file of new Set([...sure, ...filesBeneath(folders)])) {
    const isGuess = !sure.has(file) && !isClientFile(file);
    let content: string | undefined;
    try {
      content = readInput(file, MAX_BYTES);
      // A project's own settings, such as an editor's, need not even be valid if they say nothing of MCP.
      if (!sure.has(file) && !isNamedForMcp(file) && !SURE_SIGN.test(content) && !WEAK_SIGN.test(content)) continue;
      const servers = await parseConfiguration(content, file, { client: clientOf(file), isGuess });
      if (servers) tables.push(servers);
      else if (named.length > 0 && sure.has(file)) skipped.push(file);
    } catch (error) {
      if (!(error instanceof InputError) || !isGuess || SURE_SIGN.test(content ?? "")) throw error;
      skipped.push(file);
    }
  }

  // An audit of nothing must not pass.
  if (tables.length > 0) return { servers: tables.flat(), skipped, hasFolder: folders.length > 0 };
  if (named.length === 0)
    throw new InputError("found no MCP client configuration in the usual places; name a file or a folder");
  if (folders.length > 0)
    throw new InputError("found no MCP client configuration beneath it", { file: folders.join(", ") });
  throw new InputError("has no mcpServers, servers, context_servers, mcp_servers, mcp or extensions with a server", {
    file: named[0] as string,
    line: 1,
  });
}

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Of links to folders, only hidden ones are followed: a client's own folder is often a link, and others can lead anywhere. */
function filesBeneath(roots: string[]): string[] {
  const files: string[] = [];
  const seen = new Set<string>();
  const visit = (folder: string, linksLeft: number) => {
    if (seen.has(realpathSync(folder))) return;
    if (seen.add(realpathSync(folder)).size > MAX_FOLDERS) {
      throw new InputError(`more than the limit of ${MAX_FOLDERS} folders; name fewer`, { file: roots.join(", ") });
    }
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (NOT_THE_PROJECTS.test(entry.name)) continue;
      if (entry.isDirectory()) visit(path, linksLeft);
      else if (MAY_BE_ONE.test(entry.name)) files.push(path);
      else if (entry.isSymbolicLink() && entry.name.startsWith(".") && linksLeft > 0 && isFolder(path))
        visit(path, linksLeft - 1);
    }
  };
  for (const root of roots) visit(root, 1);
  return files;
}
