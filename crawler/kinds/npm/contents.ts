import { posix } from "node:path";
import { z } from "zod";
import type { TreeNode } from "../../../checks/facts/package.ts";
import { readJson } from "../../net/json.ts";
import { lenient } from "../shared/documents.ts";
import { installCommands, isValidName, type Manifest, PackageJson } from "./manifest.ts";
import type { Registry } from "./registry.ts";
import { type Tarball, textOf } from "./tarball.ts";

const MAX_INSTALL_FILE_BYTES = 256 * 1024;
const MAX_INSTALL_FILES = 10;
const BUNDLED_PACKAGE = /^((?:node_modules\/(?:@[^/]+\/)?[^/]+\/)+)package\.json$/;

type Installing = Pick<TreeNode, "installScripts" | "nativeBuild">;
type Carried = Omit<TreeNode, "path">;

/** What a tarball shows that the registry's description of it may not. */
export interface Contents extends Installing {
  /** The packages that it bundles, and those that its shrinkwrap pins. */
  carried: Carried[];
  /** What its shrinkwrap would fetch from outside the registry. */
  refused: string[];
}

export function inspect(tarball: Tarball, manifest: Manifest, registry: Registry): Contents {
  const pins = readShrinkwrap(tarball);
  const isRefused = ({ version, resolved }: Pin) => version.includes(":") || (resolved && !registry.pathOf(resolved));
  return {
    ...installing(tarball, "", readJson(textOf(tarball, "package.json"), PackageJson) ?? {}),
    carried: [
      ...bundledPackages(tarball, manifest),
      ...pins.filter((pin) => !isRefused(pin)).map(({ name, version }) => ({ ecosystem: "npm", name, version })),
    ].filter(({ name }) => isValidName(name)),
    refused: pins.filter(isRefused).map(({ name }) => name),
  };
}

function installing({ files }: Tarball, folder: string, json: PackageJson): Installing {
  const { install, preinstall } = json.scripts ?? {};
  const hasGypFile = files.has(`${folder}binding.gyp`);
  // npm builds a package that has a gyp file and no script of its own, and older versions wrote that script in.
  const isImplied = hasGypFile && json.gypfile !== false && !preinstall && (!install || install === "node-gyp rebuild");
  const commands = installCommands(json).filter((command) => !isImplied || command !== install);
  return { ...(commands.length > 0 && { installScripts: commands }), ...(isImplied && { nativeBuild: true }) };
}

function bundledPackages(tarball: Tarball, { bundleDependencies, refused }: Manifest): Carried[] {
  if (!bundleDependencies) return [];
  return [...tarball.files.keys()].flatMap((path) => {
    const folder = BUNDLED_PACKAGE.exec(path)?.[1];
    const json = folder ? readJson(textOf(tarball, path), PackageJson) : undefined;
    if (!folder || !json?.name || !json.version) return [];
    const scripts = installing(tarball, folder, json);
    // The publisher's own modules may share a name with a stranger's package, whose advisories are not theirs.
    const isOwn = json.private || refused.some(({ name }) => name === json.name);
    return [{ ...(!isOwn && { ecosystem: "npm" }), name: json.name, version: json.version, ...scripts }];
  });
}

interface Pin {
  name: string;
  version: string;
  resolved?: string;
}

const text = lenient(z.string());
const Locked = z.object({ name: text, version: text, resolved: text, dev: lenient(z.boolean()) });
const LockedInFirstFormat = Locked.extend({
  get dependencies() {
    return z.record(z.string(), LockedInFirstFormat).optional();
  },
});
const Shrinkwrap = z.union([z.object({ packages: z.record(z.string(), Locked) }), LockedInFirstFormat]);

/** npm 11 and earlier install these versions, where later ones resolve afresh. Users have both, so both count. */
function readShrinkwrap(tarball: Tarball): Pin[] {
  const shrinkwrap = readJson(textOf(tarball, "npm-shrinkwrap.json"), Shrinkwrap) ?? {};
  const flatten = ({ dependencies = {} }: z.infer<typeof LockedInFirstFormat>): [string, z.infer<typeof Locked>][] =>
    Object.entries(dependencies).flatMap(([name, entry]) => [[`node_modules/${name}`, entry], ...flatten(entry)]);
  const locked = "packages" in shrinkwrap ? Object.entries(shrinkwrap.packages) : flatten(shrinkwrap);
  return locked.flatMap(([location, { name, version = "", resolved, dev }]) => {
    const folder = location.split("node_modules/").slice(1).at(-1);
    return folder && !dev && (version || resolved) ? [{ name: name ?? folder, version, resolved }] : [];
  });
}

/** The files of the package that its install commands name. */
export function installFiles(tarball: Tarball, commands: string[]): Record<string, string> {
  const words = commands.flatMap((command) => command.split(/[\s;&|<>()'"`]+/)).map((word) => posix.normalize(word));
  const paths = [...new Set(words.flatMap((word) => [word, `${word}.js`]))].filter((path) => tarball.files.has(path));
  const start = (path: string) => (textOf(tarball, path) ?? "").slice(0, MAX_INSTALL_FILE_BYTES);
  return Object.fromEntries(paths.slice(0, MAX_INSTALL_FILES).map((path) => [path, start(path)]));
}
