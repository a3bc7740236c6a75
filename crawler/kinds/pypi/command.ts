import { join } from "node:path";
import { because } from "../../../scoring/findings/index.ts";
import { uvxProgram } from "../../../scoring/kinds/pypi.ts";
import { obstructed } from "../../net/attempt.ts";
import { withZip } from "../shared/archive.ts";
import { readStart } from "../shared/files.ts";
import { VENV, VENV_PYTHON } from "./environment.ts";
import { readDistInfo } from "./wheels.ts";

/** The command that starts an installed project as its runner would. */
export async function chooseCommand(name: string, words: string[], wheel: string, venv: string): Promise<string[]> {
  const paths = await withZip(wheel, async ({ entries }) => [...entries.keys()]);
  const scripts = [
    ...consoleScripts((await readDistInfo(wheel, "entry_points.txt")) ?? ""),
    ...paths.flatMap((path) => /^[^/]+\.data\/scripts\/([^/]+)$/.exec(path)?.[1] ?? []),
  ].sort();
  const modules = paths.flatMap((path) => /^(\w+)\/__main__\.py$/.exec(path)?.[1] ?? []);
  const chosen = uvxProgram(name, { scripts, modules }, words);
  if (!chosen) throw obstructed(because("unverified.no-entry-point"));

  const { script, args } = chosen;
  if (!script) return [VENV_PYTHON, ...args];
  // Its first line names a shell or a Python outside the sandbox.
  const interpreter = (await isPython(join(venv, "bin", script))) ? [VENV_PYTHON] : [];
  return [...interpreter, `${VENV}/bin/${script}`, ...args];
}

function consoleScripts(entryPoints: string): string[] {
  const [, section = ""] = /^\[console_scripts\]\s*$([\s\S]*?)(?=^\[|(?![\s\S]))/m.exec(entryPoints) ?? [];
  return Array.from(section.matchAll(/^[ \t]*(\w[\w.-]*)[ \t]*=/gm), ([, script]) => script as string);
}

async function isPython(script: string): Promise<boolean> {
  return /^#!(.*python|\/bin\/sh\n'''exec')/.test((await readStart(script)).toString());
}
