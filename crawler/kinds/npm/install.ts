import { mkdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import { checkPlatform } from "npm-install-checks";
import PQueue from "p-queue";
import semver from "semver";
import { because, type Unverified } from "../../../scoring/findings/index.ts";
import { npxProgram } from "../../../scoring/kinds/npm.ts";
import { launchOf } from "../../../scoring/launch.ts";
import type { Declaration } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { obstructed } from "../../net/attempt.ts";
import type { Launch } from "../../sandbox/launch.ts";
import { nodeRuntime } from "../../sandbox/node-runtime.ts";
import { blameArchive, checkExpansion } from "../shared/archive.ts";
import { makeReadable } from "../shared/program.ts";
import { isValidName, type Manifest } from "./manifest.ts";
import type { Placed } from "./resolve.ts";
import { fetchTarball, type Tarball } from "./tarball.ts";
import { unresolved } from "./tree.ts";

const INSIDE = "/package";
const FETCHED_AT_ONCE = 8;
// A third of the files in a typical tree, and read only to print a stack trace.
const SOURCE_MAP = /\.[cm]?[jt]s\.map$/;

interface Installation {
  own: Manifest;
  placed: Map<string, Placed>;
  declaration: Declaration;
  folder: string;
  signal?: AbortSignal;
}

/** Writes the tree's files and nothing else: no script runs, and no link comes from an archive. */
export async function install(installation: Installation, context: Context): Promise<Launch> {
  const { own, placed, declaration, folder, signal } = installation;
  const wanted = [...placed.values()].filter(({ skipped }) => !skipped);
  const needed = wanted.filter(({ optional }) => !optional).map(({ manifest }) => manifest);
  if (!needed.every(suitsThisMachine)) throw obstructed(because("unverified.other-platform"));
  const missing = needed.flatMap(({ name, archive, refused }) => [
    ...(archive.path ? [] : [name]),
    ...refused.filter((dependency) => dependency.needed).map((dependency) => dependency.name),
  ]);
  if (missing.length > 0) throw obstructed(unresolved(missing));
  const chosen = npxProgram(own.name, programsOf(own), launchOf(declaration).runner);
  if (!chosen) throw obstructed(because("unverified.no-entry-point"));
  const { program, script, isDefault, isGuess } = chosen;

  const total = { packed: 0, unpacked: 0, entries: 0 };
  const queue = new PQueue({ concurrency: FETCHED_AT_ONCE });
  const unpack = async ({ location, manifest }: Placed) => {
    const tarball = await fetchTarball(manifest, context);
    signal?.throwIfAborted();
    total.packed += tarball.packed;
    total.unpacked += tarball.unpacked;
    total.entries += tarball.files.size;
    checkExpansion(total);
    writeFiles(tarball, join(folder, location));
  };
  const archived = wanted.filter(({ linkTo, manifest }) => !linkTo && manifest.archive.path);
  try {
    await queue.addAll(archived.map((node) => () => unpack(node)));
  } finally {
    // Nothing may still be writing when the folder is removed.
    queue.clear();
    await queue.onIdle();
  }

  const { files } = await fetchTarball(own, context);
  const start = files.get(script);
  if (!start) throw obstructed(because("unverified.no-entry-point"));
  link(folder, `node_modules/.bin/${program}`, `node_modules/${own.name}/${script}`);
  for (const node of wanted) linkNode(folder, node);
  if ((statSync(folder).mode & 0o005) !== 0o005) await makeReadable(folder);

  const node = nodeRuntime();
  const executable = `${INSIDE}/node_modules/.bin/${program}`;
  const runsScripts = files.has("binding.gyp") || wanted.some(({ manifest }) => manifest.hasInstallScript);
  const cause = isGuess ? "npx-cannot-choose" : lacksShebang(start) && "no-shebang";
  return {
    mounts: [...node.mounts, { host: folder, inside: INSIDE }],
    command: isPlainScript(start) ? [...node.command, executable] : [executable],
    ...(!isDefault && { entry: { program } }),
    ...(cause && { unstartable: { cause, program } }),
    environment: { PATH: `${node.environment.PATH}:${INSIDE}/node_modules/.bin` },
    handicap: handicapOf(own, runsScripts),
  };
}

/** `libc` is left out: a package that names another one is still tried. */
function suitsThisMachine({ os, cpu }: Manifest): boolean {
  try {
    checkPlatform({ os, cpu });
    return true;
  } catch {
    return false;
  }
}

function programsOf({ bin = {} }: Manifest): [program: string, script: string][] {
  return Object.entries(bin)
    .map(([program, script]): [string, string] => [posix.basename(program), posix.join("/", script).slice(1)])
    .filter(([program]) => isValidName(program));
}

/** Synchronous, because a trip through the thread pool costs more than writing a small file does. */
function writeFiles({ files }: Tarball, folder: string): void {
  const made = new Set<string>();
  try {
    for (const [path, bytes] of files) {
      if (SOURCE_MAP.test(path)) continue;
      const file = join(folder, path);
      if (!made.has(dirname(file))) mkdirSync(dirname(file), { recursive: true });
      made.add(dirname(file));
      writeFileSync(file, bytes, { mode: 0o755 });
    }
  } catch (error) {
    blameArchive(error as NodeJS.ErrnoException);
  }
}

function linkNode(folder: string, { location, linkTo, manifest }: Placed): void {
  if (linkTo) link(folder, location, linkTo);
  // A wrapper may start one of its dependencies by name.
  if (location.lastIndexOf("node_modules/") > 0) return;
  for (const [program, script] of programsOf(manifest)) {
    link(folder, `node_modules/.bin/${program}`, `${location}/${script}`);
  }
}

/** The first to claim a place keeps it. */
function link(folder: string, place: string, target: string): void {
  try {
    mkdirSync(join(folder, dirname(place)), { recursive: true });
    symlinkSync(relative(dirname(`/${place}`), `/${target}`), join(folder, place));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

const openingOf = (program: Uint8Array) => new TextDecoder().decode(program.subarray(0, 200));

/** Neither a script that names its interpreter, nor a binary. npx hands it to the shell. */
function lacksShebang(program: Uint8Array): boolean {
  return !["#!", "\x7fELF"].some((magic) => openingOf(program).startsWith(magic));
}

/** Anything else is a binary, or names an interpreter or options of its own. */
function isPlainScript(program: Uint8Array): boolean {
  return lacksShebang(program) || /^#!.*[ /]node\r?\n/.test(openingOf(program));
}

function handicapOf({ engines }: Manifest, runsScripts: boolean): Unverified | undefined {
  const range = engines?.node;
  if (range && semver.validRange(range) && !semver.satisfies(process.version, range)) {
    return because("unverified.needs-runtime", { runtime: `Node ${range.slice(0, 50)}` });
  }
  return runsScripts ? because("unverified.sandbox-lacks", { need: "install-scripts" }) : undefined;
}
