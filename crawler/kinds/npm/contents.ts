import { posix } from "node:path";
import { z } from "zod";
import type { TreeNode } from "../../../checks/facts/package.ts";
import { readJson } from "../../net/json.ts";
import { lenient } from "../shared/documents.ts";
import { installCommands, isValidName, type Manifest, PackageJson, toManifest } from "./manifest.ts";
import type { Registry } from "./registry.ts";
import { type Tarball, textOf } from "./tarball.ts";

const MAX_INSTALL_FILE_BYTES = 256 * 1024;
const MAX_INSTALL_FILES = 10;
const BUNDLED_PACKAGE = /^((?:node_modules\/(?:@[^/]+\/)?[^/]+\/)+)package\.json$/;

type Installing = Pick<TreeNode, "installScripts" | "installFiles" | "nativeBuild">;
type Carried = Omit<TreeNode, "path">;

/** What a tarball shows that the registry's description of it may not. */
export interface Contents {
  installing: Installing;
  bundled: Carried[];
  /** The versions that its shrinkwrap pins. */
  pinned: Carried[];
  /** What its shrinkwrap would fetch from outside the registry. */
  refused: string[];
  /** Set when its package.json names dependencies that the registry does not: the manifest with those too. */
  amended?: Manifest;
}

export function inspect(tarball: Tarball, manifest: Manifest, registry: Registry): Contents {
  const json = readJson(textOf(tarball, "package.json"), PackageJson) ?? {};
  const pins = readShrinkwrap(tarball);
  const isRefused = ({ version, resolved }: Pin) => version.includes(":") || (resolved && !registry.pathOf(resolved));
  return {
    installing: installing(tarball, "", json),
    bundled: bundledPackages(tarball, manifest),
    pinned: pins
      .filter((pin) => !isRefused(pin) && isValidName(pin.name))
      .map(({ name, version }) => ({ ecosystem: "npm", name, version })),
    refused: pins.filter(isRefused).map(({ name }) => name),
    amended: withOwnDependencies(manifest, json),
  };
}

const TABLES = ["dependencies", "optionalDependencies", "peerDependencies"] as const;

function withOwnDependencies(listed: Manifest, json: PackageJson): Manifest | undefined {
  const packed = toManifest(listed.name, listed.version, { ...json, dist: { tarball: "" } });
  // The resolver deletes the tables that are empty.
  const specs = TABLES.flatMap((table) => Object.entries(listed[table] ?? {}));
  const byName = Map.groupBy(specs, ([name]) => name);
  const specsOf = (name: string) => byName.get(name)?.map(([, spec]) => spec.trim()) ?? [];
  const isListed = (name: string, spec: string) => specsOf(name).some((one) => (one || "*") === (spec.trim() || "*"));
  const isNew = ({ name }: { name: string }) => !listed.refused.some((one) => one.name === name);
  const amended = { ...listed, refused: [...listed.refused, ...packed.refused.filter(isNew)] };

  let differs = amended.refused.length > listed.refused.length;
  for (const table of TABLES) {
    for (const [name, spec] of Object.entries(packed[table])) {
      if (isListed(name, spec) || (table === "peerDependencies" && packed.peerDependenciesMeta?.[name]?.optional))
        continue;
      // Where the two ask for different versions, both count, so this one goes in under an alias.
      const alias = { [`${name}-as-packed`]: spec.startsWith("npm:") ? spec : `npm:${name}@${spec}` };
      const into = table === "optionalDependencies" ? table : "dependencies";
      amended[into] = { ...amended[into], ...(specsOf(name).length > 0 ? alias : { [name]: spec }) };
      differs = true;
    }
  }
  return differs ? amended : undefined;
}

function installing(tarball: Tarball, folder: string, json: PackageJson): Installing {
  const { install, preinstall } = json.scripts ?? {};
  const hasGypFile = tarball.files.has(`${folder}binding.gyp`);
  // npm builds a package that has a gyp file and no script of its own, and older versions wrote that script in.
  const isImplied = hasGypFile && json.gypfile !== false && !preinstall && (!install || install === "node-gyp rebuild");
  const commands = installCommands(json).filter((command) => !isImplied || command !== install);
  const scripted = { installScripts: commands, installFiles: installFiles(tarball, folder, commands) };
  return { ...(commands.length > 0 && scripted), ...(isImplied && { nativeBuild: true }) };
}

/** Whatever lies in its node_modules is installed, whether or not it is declared as bundled. */
function bundledPackages(tarball: Tarball, { dependencies = {}, refused }: Manifest): Carried[] {
  return [...tarball.files.keys()].flatMap((path) => {
    const folder = BUNDLED_PACKAGE.exec(path)?.[1];
    if (!folder) return [];
    const json = readJson(textOf(tarball, path), PackageJson) ?? {};
    const place = folder.slice(folder.lastIndexOf("node_modules/") + "node_modules/".length, -1);
    const name = [json.name, place].find((one) => one && isValidName(one));
    if (!name) return [];
    // A workspace's own modules may share a name with a stranger's package, whose advisories are not theirs.
    const mayBeOwn =
      !json.version || refused.some((one) => one.name === name) || (json.private && dependencies[name] === "*");
    const node = { ecosystem: "npm", name, version: json.version || "0.0.0", ...installing(tarball, folder, json) };
    return [{ ...node, ...(mayBeOwn && { mayBeOwn }) }];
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
function installFiles(tarball: Tarball, folder: string, commands: string[]): Record<string, string> {
  const words = commands.flatMap((command) => command.split(/[\s;&|<>()'"`]+/)).map((word) => posix.normalize(word));
  const paths = [...new Set(words.flatMap((word) => [folder + word, `${folder}${word}.js`]))].filter((path) =>
    tarball.files.has(path),
  );
  const start = (path: string) => (textOf(tarball, path) ?? "").slice(0, MAX_INSTALL_FILE_BYTES);
  return Object.fromEntries(paths.slice(0, MAX_INSTALL_FILES).map((path) => [path, start(path)]));
}
