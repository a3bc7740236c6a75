// A package's name means other code in another registry, and the files that choose one are not part of the entry.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isRecord } from "../checks/facts/served.ts";
import type { Source } from "../crawler/kinds/npm/settings.ts";
import { readInput } from "../crawler/read-input.ts";
import type { Declaration } from "../scoring/listing.ts";
import { parseTomlDocument } from "./clients/document.ts";

/** Where a runner that is started in some folder would get a package. */
export interface Origin {
  /** From a registry that neither a directory nor a live check reads. */
  isUnread?: boolean;
  /** From a registry of the project's choosing, which a live check reads and a directory does not. */
  isProjects?: boolean;
  isPrivate?: boolean;
}

/** Files of a project that choose a registry for a runner, and that we do not follow. */
const REDIRECTS: Record<string, [file: string, setting: RegExp][]> = {
  npm: [
    ["bunfig.toml", /^\s*(registry\s*=|\[install\.scopes|scopes\b)/m],
    [".yarnrc.yml", /^\s*npmRegistryServer\s*:/m],
    ["pnpm-workspace.yaml", /^(registry|registries)\s*:/m],
  ],
  nuget: ["nuget.config", "NuGet.config", "NuGet.Config"].map((file) => [
    file,
    /<packageSources>(?:(?!<\/packageSources>).)*\bvalue\s*=\s*["'](?!https:\/\/api\.nuget\.org\/)/is,
  ]),
};

export function originFinder(): (declaration: Declaration, folder: string) => Promise<Origin> {
  const loaded = new Map<string, Promise<(name: string) => Source>>();
  async function npmSource(name: string, folder: string): Promise<Source> {
    const { npmSources } = await import("../crawler/kinds/npm/settings.ts");
    return (await (loaded.get(folder) ?? loaded.set(folder, npmSources(folder)).get(folder)))?.(name) as Source;
  }

  return async ({ kind, identifier }, folder) => {
    if (kind === "pypi") return { isUnread: await addsPythonIndex() };
    const inProject = (file: string) =>
      projectFolders(folder)
        .map((one) => join(one, file))
        .filter((path) => existsSync(path));
    const isUnread = REDIRECTS[kind]?.some(([file, setting]) =>
      inProject(file).some((path) => setting.test(readInput(path))),
    );
    // Loading npm's configuration is slow, and only a scope or a project's file can matter.
    if (isUnread || kind !== "npm" || (!identifier.startsWith("@") && inProject(".npmrc").length === 0))
      return { isUnread };

    const [there, here] = await Promise.all([
      npmSource(identifier, resolve(folder)),
      npmSource(identifier, process.cwd()),
    ]);
    // Another folder's .npmrc is never followed: it can send any of our variables to any host as a login.
    const differs = there.url !== here.url || there.isPrivate !== here.isPrivate;
    return {
      isUnread: differs && (there.isProjects || there.isPrivate || here.isPrivate),
      isProjects: there.isProjects,
      isPrivate: there.isPrivate,
    };
  };
}

/** The folder and those above it, short of the user's own. */
function projectFolders(folder: string): string[] {
  const own = resolve(folder);
  return own === homedir() || own === dirname(own) ? [] : [own, ...projectFolders(dirname(own))];
}

/** uvx reads no project's settings. An index that replaces PyPI is taken for a mirror, but an added one comes before it. */
async function addsPythonIndex(): Promise<boolean> {
  const { env } = process;
  if (env.UV_INDEX || env.UV_EXTRA_INDEX_URL || env.PIP_EXTRA_INDEX_URL) return true;
  const user = (process.platform === "win32" ? env.APPDATA : env.XDG_CONFIG_HOME) || join(homedir(), ".config");
  const existing = (...files: string[]) => files.filter((file) => existsSync(file));
  const pips = existing(join(user, "pip", "pip.conf"), join(user, "pip", "pip.ini"), "/etc/pip.conf");
  if (pips.some((file) => /^\s*extra[-_]index[-_]url\s*[=:]/m.test(readInput(file)))) return true;

  for (const file of existing(env.UV_CONFIG_FILE || join(user, "uv", "uv.toml"), "/etc/uv/uv.toml")) {
    const { value } = await parseTomlDocument(readInput(file), file);
    if (!isRecord(value)) continue;
    const indexes = [value.index ?? []].flat();
    if (value["extra-index-url"] || indexes.some((one) => isRecord(one) && !one.default && !one.explicit)) return true;
  }
  return false;
}
