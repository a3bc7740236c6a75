import { existsSync } from "node:fs";
import { join } from "node:path";
import { because } from "../../../scoring/findings/index.ts";
import { normaliseName, uvxProgram } from "../../../scoring/kinds/pypi.ts";
import { obstructed } from "../../net/attempt.ts";
import type { Launch } from "../../sandbox/launch.ts";
import { withZip } from "../shared/archive.ts";
import { readStart } from "../shared/files.ts";
import { VENV, VENV_PYTHON } from "./environment.ts";
import { readDistInfo } from "./wheels.ts";

const MAX_NAME = 200;

/** The command that starts an installed project as its runner would. */
export async function chooseCommand(
  name: string,
  words: string[],
  wheel: string,
  venv: string,
): Promise<Pick<Launch, "command" | "entry" | "unstartable">> {
  const paths = await withZip(wheel, async ({ entries }) => [...entries.keys()]);
  const scripts = [
    ...consoleScripts((await readDistInfo(wheel, "entry_points.txt")) ?? ""),
    ...paths.flatMap((path) => /^[^/]+\.data\/scripts\/([^/]+)$/.exec(path)?.[1] ?? []),
  ].sort();
  const modules = paths.flatMap((path) => /^(\w+)\/__main__\.py$/.exec(path)?.[1] ?? []);
  const topOf = (path: string) => path.split(/[./]/, 1).join();
  const holds = (module: string) => paths.some((path) => topOf(path) === topOf(module));
  const chosen = uvxProgram(name, { scripts, modules, holds }, words);
  if (!chosen) throw obstructed(because("unverified.no-entry-point"));

  const { program, module = "", args } = chosen;
  const isListed = words.includes(program ?? module) || normaliseName(program ?? "") === name;
  // uvx also runs a script of that name that a dependency brings.
  const unstartable =
    isListed || existsSync(join(venv, "bin", name))
      ? undefined
      : ({ cause: "uvx-finds-none", program: (program ?? module).slice(0, MAX_NAME) } as const);
  if (!program) return { command: [VENV_PYTHON, "-m", module, ...args], entry: { module }, unstartable };
  // Its first line names a shell or a Python outside the sandbox.
  const interpreter = (await isPython(join(venv, "bin", program))) ? [VENV_PYTHON] : [];
  return { command: [...interpreter, `${VENV}/bin/${program}`, ...args], entry: { program }, unstartable };
}

function consoleScripts(entryPoints: string): string[] {
  const [, section = ""] = /^\[console_scripts\]\s*$([\s\S]*?)(?=^\[|(?![\s\S]))/m.exec(entryPoints) ?? [];
  return Array.from(section.matchAll(/^[ \t]*(\w[\w.-]*)[ \t]*=/gm), ([, script]) => script as string);
}

async function isPython(script: string): Promise<boolean> {
  return /^#!(.*python|\/bin\/sh\n'''exec')/.test((await readStart(script)).toString());
}
