import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { because } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import { obstructed } from "../../net/attempt.ts";
import type { Launch } from "../../sandbox/launch.ts";
import { checkExpansion, withZip } from "../shared/archive.ts";
import { makeReadable, runProgram } from "../shared/program.ts";
import { type Python, UV, UV_ISOLATED } from "./python.ts";
import { isSource, type Pin, shownName } from "./resolve.ts";
import { fetchWheel } from "./wheels.ts";

export const VENV = "/opt/venv";
export const VENV_PYTHON = `${VENV}/bin/python`;
const DOWNLOADS_AT_ONCE = 6;

interface Environment {
  folder: string;
  /** Each pin's wheel, by name. */
  wheels: Map<string, string>;
  launch: Omit<Launch, "command">;
}

/** Installs wheels that we fetched and checked into a new virtual environment. Its Python is never started here again. */
export async function createEnvironment(
  pins: Pin[],
  python: Python,
  scratch: string,
  context: Context,
): Promise<Environment> {
  const names = (chosen: Pin[]) => ({ packages: chosen.slice(0, 10).map(shownName) });
  const elsewhere = pins.filter(({ file }) => !file);
  if (elsewhere.length > 0) throw obstructed(because("unverified.unresolved-dependencies", names(elsewhere)));
  const sources = pins.filter(isSource);
  if (sources.length > 0) throw obstructed(because("unverified.source-only", names(sources)));

  const folder = await mkdtemp(join(scratch, "python-"));
  const wheels = await fetchAll(pins, folder, context);
  const venv = join(folder, "venv");
  const offline = ["--offline", ...UV_ISOLATED];
  await runProgram(UV, ["venv", venv, "--relocatable", "--no-project", `--python=${python.executable}`, ...offline], {
    folder,
  });
  if (wheels.size > 0) {
    const only = ["--no-deps", "--no-index", "--no-build", `--python=${venv}`];
    await runProgram(UV, ["pip", "install", ...only, ...offline, ...wheels.values()], { folder });
  }
  await makeReadable(venv);

  const environment = { PATH: `${VENV}/bin:/usr/bin:/bin`, VIRTUAL_ENV: VENV, PYTHONUNBUFFERED: "1", PYTHONUTF8: "1" };
  return { folder: venv, wheels, launch: { mounts: [...python.mounts, { host: venv, inside: VENV }], environment } };
}

/** The limits of one archive hold for all of an environment's wheels together. */
async function fetchAll(pins: Pin[], folder: string, context: Context): Promise<Map<string, string>> {
  const wheels = new Map<string, string>();
  const size = { packed: Number.POSITIVE_INFINITY, unpacked: 0, entries: 0 };
  const waiting = [...pins];
  const work = async () => {
    for (let pin = waiting.pop(); pin?.file; pin = waiting.pop()) {
      const wheel = await fetchWheel(pin.file, folder, context);
      wheels.set(pin.name, wheel);
      for (const entry of await withZip(wheel, async ({ entries }) => entries.values())) {
        size.unpacked += entry.uncompressedSize;
        size.entries += 1;
      }
      checkExpansion(size);
    }
  };
  // Every worker ends before a failure is passed on, because the caller then removes the folder.
  const workers = Array.from({ length: DOWNLOADS_AT_ONCE }, () => work().finally(() => waiting.splice(0)));
  await Promise.allSettled(workers);
  await Promise.all(workers);
  return wheels;
}
