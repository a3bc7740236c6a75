import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Tree, TreeNode } from "../../../checks/facts/package.ts";
import { because } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import { expected, obstructed } from "../../net/attempt.ts";
import { shortestPaths } from "../shared/dependency-paths.ts";
import { findProgram, runProgram } from "../shared/program.ts";
import { type Distribution, faultOf, normaliseVersion, readProject } from "./api.ts";
import { ELSEWHERE, startLocalIndex, withoutUrl } from "./local-index.ts";
import { findPythons, UV, UV_ISOLATED } from "./python.ts";
import { chooseFile, isWheel, type Platform } from "./wheels.ts";

export interface Pin {
  name: string;
  version: string;
  /** The names that require it. What was asked for directly has `REQUESTED` among them. */
  via: string[];
  /** Absent for a requirement on a URL, which is never fetched. */
  file?: Distribution;
  /** Whether its own requirements are unknown. */
  unread: boolean;
  fault?: "not-from-registry" | "deprecated" | "yanked";
}

export interface Wanted {
  requirements: string[];
  /** Versions from a lock file, as name==version, which are kept wherever they fit. */
  locked?: string[];
}

export const REQUESTED = "-r requirements.in";
const [NO_SOLUTION, FAILED] = [1, 2];
const PINNED_LINE = /^(\S+)==(\S+) *# via (.*)$/gm;

export const isSource = ({ file }: Pin) => file !== undefined && !isWheel(file);

/** Resolves for each machine in turn until one needs nothing built. Failing that, the first that has a solution. */
export async function resolve<Machine extends { platform: Platform }>(
  wanted: Wanted,
  machines: Machine[],
  scratch: string,
  context: Context,
): Promise<{ pins: Pin[]; machine: Machine }> {
  const results = [];
  for (const machine of machines) {
    const pins = await resolveFor(wanted, machine.platform, scratch, context);
    if (Array.isArray(pins) && !pins.some(isSource)) return { pins, machine };
    results.push({ pins, machine });
  }
  for (const { pins, machine } of results) if (Array.isArray(pins)) return { pins, machine };
  throw obstructed(
    because(results[0]?.pins === "unresolvable" ? "unverified.unresolvable" : "unverified.other-platform"),
  );
}

/** What uv would install on `platform`. No file of any package is built or run. */
async function resolveFor(wanted: Wanted, platform: Platform, scratch: string, context: Context) {
  await findProgram(UV);
  const [python] = await findPythons();
  const folder = await mkdtemp(join(scratch, "resolve-"));
  await writeFile(join(folder, "requirements.in"), wanted.requirements.map(withoutUrl).join("\n"));
  // uv prefers the versions that its output file already holds.
  await writeFile(join(folder, "pins.txt"), (wanted.locked ?? []).map(withoutUrl).join("\n"));

  using index = await startLocalIndex(platform, folder, context);
  const args = [
    ...["pip", "compile", "requirements.in", "--output-file=pins.txt", "--no-build", ...UV_ISOLATED],
    ...["--no-header", "--annotation-style=line", `--default-index=${index.url}`, `--python=${python.executable}`],
    ...[`--python-version=${platform.python}`, `--python-platform=${platform.cpu}-unknown-linux-gnu`],
  ];
  // Should uv ever want another host, its proxy is the local index, which serves no such request.
  const environment = { ALL_PROXY: index.url, NO_PROXY: "127.0.0.1", PATH: "" };
  const compile = () => runProgram(UV, args, { folder, environment, accept: [NO_SOLUTION, FAILED] });
  let result = await compile();
  // By now the index knows which yanked releases are pinned.
  if (result.exitCode === NO_SOLUTION && index.sawYanked) result = await compile();
  if (index.failure) throw index.failure;
  if (result.exitCode === NO_SOLUTION) return index.sawForeign ? "other-platform" : "unresolvable";
  if (result.failed) throw result;

  const pins = Array.from(
    result.stdout.matchAll(PINNED_LINE),
    async ([, name = "", pinned = "", via = ""]): Promise<Pin> => {
      const version = normaliseVersion(pinned) ?? pinned;
      const pin = { name, version, via: via.trim().split(", ") };
      if (name.startsWith(ELSEWHERE)) return { ...pin, unread: true, fault: "not-from-registry" };
      const project = expected(await readProject(name, context), "pypi");
      const files = project.releases.get(version) ?? [];
      return {
        ...pin,
        file: chooseFile(files, platform),
        fault: faultOf(project, files),
        unread: index.unread.has(`${name}==${version}`),
      };
    },
  );
  return Promise.all(pins);
}

export const shownName = (pin: Pin) => pin.name.replace(ELSEWHERE, "");

/** The tree below `top`, which is a pin's name, or `REQUESTED` under the label of whatever asked. */
export function treeOf(pins: Pin[], top: string, topLabel: string): Tree {
  const children = (name: string) => pins.filter((pin) => pin.name !== name && pin.via.includes(name));
  const paths = shortestPaths(top, (name) => children(name).map((pin) => pin.name));
  const labels = new Map(pins.map((pin) => [pin.name, `${pin.name}@${pin.version}`])).set(top, topLabel);

  const nodes = pins.flatMap(({ name, version, file }): TreeNode[] => {
    if (!file) return [];
    const path = (paths.get(name) ?? [top, name]).map((step) => labels.get(step) ?? step);
    return [
      {
        ecosystem: "PyPI",
        name,
        version,
        path,
        ...(isWheel(file) ? {} : { installScripts: [`build ${file.filename}`] }),
      },
    ];
  });
  const unread = pins.filter((pin) => pin.unread).map(shownName);
  return {
    nodes: nodes.sort((a, b) => a.path.length - b.path.length),
    direct: children(top).map((pin) => ({ name: shownName(pin), fault: pin.fault })),
    incomplete:
      unread.length > 0 ? because("unverified.unresolved-dependencies", { packages: unread.slice(0, 10) }) : undefined,
  };
}
