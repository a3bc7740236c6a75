import { join } from "node:path";
import { finding } from "../../../scoring/findings/index.ts";
import { obstructed } from "../../net/attempt.ts";
import { withZip } from "../shared/archive.ts";
import { readStart } from "../shared/files.ts";
import { normaliseName } from "./api.ts";
import { VENV, VENV_PYTHON } from "./environment.ts";
import { readDistInfo } from "./wheels.ts";

/** The extras that the listing's runtime arguments ask for, as in `--from name[mcp]`. */
export function requestedExtras(words: string[], name: string): string {
  const requests = words.map((word) => /^(?:--from=)?([\w.-]+)(\[[\w, .-]+\])/.exec(word));
  return requests.find((request) => request?.[1] && normaliseName(request[1]) === name)?.[2] ?? "";
}

/**
 * What the listing's runtime arguments name (`-m module`, or one of the scripts); else the script named after the
 * project, as uvx runs; else the one that looks like the server; else the package's `__main__`.
 */
export async function chooseCommand(name: string, words: string[], wheel: string, venv: string): Promise<string[]> {
  if (words.includes("-m")) return [VENV_PYTHON, ...words.slice(words.indexOf("-m"))];

  const paths = await withZip(wheel, async ({ entries }) => [...entries.keys()]);
  const scripts = [
    ...consoleScripts((await readDistInfo(wheel, "entry_points.txt")) ?? ""),
    ...paths.flatMap((path) => /^[^/]+\.data\/scripts\/([^/]+)$/.exec(path)?.[1] ?? []),
  ].sort();
  const named = words.findIndex((word, at) => scripts.includes(word) && words[at - 1] !== "--from");
  const script =
    words[named] ??
    scripts.find((candidate) => normaliseName(candidate) === name) ??
    sole(scripts.filter((candidate) => /mcp/i.test(candidate))) ??
    sole(scripts.filter((candidate) => /serve/i.test(candidate))) ??
    sole(scripts);
  if (script) {
    // Its first line names a shell or a Python outside the sandbox.
    const interpreter = (await isPython(join(venv, "bin", script))) ? [VENV_PYTHON] : [];
    return [...interpreter, `${VENV}/bin/${script}`, ...(named < 0 ? [] : words.slice(named + 1))];
  }

  const modules = paths.flatMap((path) => /^(\w+)\/__main__\.py$/.exec(path)?.[1] ?? []);
  const module = modules.find((candidate) => normaliseName(candidate) === name) ?? sole(modules);
  if (!module) throw obstructed(finding("unverified.no-entry-point"));
  return [VENV_PYTHON, "-m", module];
}

const sole = (names: string[]) => (names.length === 1 ? names[0] : undefined);

function consoleScripts(entryPoints: string): string[] {
  const [, section = ""] = /^\[console_scripts\]\s*$([\s\S]*?)(?=^\[|(?![\s\S]))/m.exec(entryPoints) ?? [];
  return Array.from(section.matchAll(/^[ \t]*(\w[\w.-]*)[ \t]*=/gm), ([, script]) => script as string);
}

async function isPython(script: string): Promise<boolean> {
  return /^#!(.*python|\/bin\/sh\n'''exec')/.test((await readStart(script)).toString());
}
