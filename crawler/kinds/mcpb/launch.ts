import { arch } from "node:os";
import { posix } from "node:path";
import { satisfies, validRange } from "semver";
import { because } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import { obstructed } from "../../net/attempt.ts";
import type { Launch } from "../../sandbox/launch.ts";
import { nodeRuntime } from "../../sandbox/node-runtime.ts";
import { createEnvironment, VENV_PYTHON } from "../pypi/environment.ts";
import { findPythons, needsPython } from "../pypi/python.ts";
import { resolve } from "../pypi/resolve.ts";
import { minorOf } from "../pypi/wheels.ts";
import { withZip } from "../shared/archive.ts";
import { readStart } from "../shared/files.ts";
import { makeReadable } from "../shared/program.ts";
import type { Bundle } from "./bundle.ts";
import { type PythonProject, readPythonProject } from "./python-project.ts";
import { BUNDLE, configuredStart } from "./settings.ts";

const otherPlatform = () => obstructed(because("unverified.other-platform"));

export async function bundleLaunch(bundle: Bundle, scratch: string, context: Context): Promise<Launch> {
  const folder = await bundle.unpacked();
  if (bundle.manifest.compatibility?.platforms?.includes("linux") === false) throw otherPlatform();
  await makeReadable(folder);
  const { command, args, environment, required } = configuredStart(bundle.manifest);
  const paths = await withZip(bundle.zipFile, async ({ entries }) => [...entries.keys()]);

  const runtime = bundle.installsAtLaunch
    ? await underUv(bundle, command === "uv" ? args : ["run", "python", ...args], scratch, context)
    : await withRuntime({ bundle, folder, paths, command, args }, scratch, context);
  // Compiled parts for another system, and none for this one, would fail through no fault of the server.
  const isForeign =
    paths.some((path) => /\.pyd$|-darwin\.so$/.test(path)) && !paths.some((path) => /-linux-gnu\.so$/.test(path));
  return {
    ...runtime,
    mounts: [...runtime.mounts, { host: folder, inside: BUNDLE }],
    environment: { ...runtime.environment, ...environment },
    workingDirectory: BUNDLE,
    required,
    handicap: isForeign ? because("unverified.other-platform") : runtime.handicap,
  };
}

interface Start {
  bundle: Bundle;
  folder: string;
  paths: string[];
  command: string;
  args: string[];
}

async function withRuntime(
  { bundle, folder, paths, command, args }: Start,
  scratch: string,
  context: Context,
): Promise<Launch> {
  const runtimes = bundle.manifest.compatibility?.runtimes;
  const own = posix.relative(BUNDLE, posix.resolve(BUNDLE, command));
  if (paths.includes(own)) {
    if (!runsHere(await readStart(posix.join(folder, own)))) throw otherPlatform();
    // A launcher script may call Node.
    return { ...nodeRuntime(), command: [posix.join(BUNDLE, own), ...args] };
  }

  const program = posix.basename(command);
  if (program === "node") {
    const node = nodeRuntime();
    const isTooNew = runtimes?.node && validRange(runtimes.node) && !satisfies(process.version, runtimes.node);
    const handicap = isTooNew
      ? because("unverified.needs-runtime", { runtime: `Node ${runtimes.node}`.slice(0, 60) })
      : undefined;
    return { ...node, command: [...node.command, ...args], handicap };
  }
  if (/^python[\d.]*$/.test(program)) {
    // Bundled extension modules load only in the Python that they were built for.
    const builtFor = paths
      .flatMap((path) => /\.cpython-3(\d+)-\w+-linux-gnu\.so$/.exec(path)?.[1] ?? [])
      .map((minor) => `3.${minor}`);
    // Manifests separate constraints with spaces, as npm does.
    const pythons = await findPythons(runtimes?.python?.replace(/(?<=\d) +(?=[<>=!~])/g, ","));
    const matching = pythons.find(({ platform }) => builtFor.includes(minorOf(platform)));
    const { launch } = await createEnvironment([], matching ?? pythons[0], scratch, context);
    const handicap = builtFor[0] && !matching ? needsPython(builtFor[0]) : undefined;
    return { ...launch, command: [VENV_PYTHON, ...args], handicap };
  }
  if (program === "sh" || program === "bash") return { ...nodeRuntime(), command: [program, ...args] };
  throw obstructed(
    command.includes("/")
      ? because("unverified.no-entry-point")
      : because("unverified.sandbox-lacks", { need: "program" }),
  );
}

const ELF_MACHINES: Record<string, number> = { x64: 62, arm64: 183 };

/** A script, or an ELF file for this processor. */
function runsHere(start: Buffer): boolean {
  const magic = start.toString("latin1", 0, 4);
  return magic.startsWith("#!") || (magic === "\x7fELF" && start.readUInt16LE(18) === ELF_MACHINES[arch()]);
}

/** Does outside the sandbox what `uv run` would do on start, except that the project itself is not built. */
async function underUv(bundle: Bundle, uvArguments: string[], scratch: string, context: Context): Promise<Launch> {
  const project = await withZip(bundle.zipFile, readPythonProject);
  const { pins, machine } = await resolve(project, await findPythons(project.requiresPython), scratch, context);
  const { launch } = await createEnvironment(pins, machine, scratch, context);
  return {
    ...launch,
    command: [VENV_PYTHON, ...pythonArguments(uvArguments, project, bundle.manifest.server.entry_point)],
    environment: { ...launch.environment, PYTHONPATH: `${BUNDLE}/src:${BUNDLE}` },
  };
}

/** What `uv run` runs, as arguments for Python: a file, a module, or one of the project's scripts. */
function pythonArguments(words: string[], { scripts }: PythonProject, entryPoint: string): string[] {
  const at = words.findIndex((word) => /^(python3?|-m|.*\.py)$/.test(word) || Object.hasOwn(scripts, word));
  const [target = entryPoint, ...rest] = at < 0 ? [] : words.slice(at);
  if (/^python3?$/.test(target)) return rest;
  const [, module, member] = /^([\w.]+) *: *([\w.]+)/.exec(scripts[target] ?? "") ?? [];
  return module
    ? ["-c", `import sys, ${module}; sys.exit(sys.modules["${module}"].${member}())`, ...rest]
    : [target, ...rest];
}
