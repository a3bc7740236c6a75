import { glob } from "node:fs/promises";
import { homedir, machine, tmpdir } from "node:os";
import { basename, delimiter, isAbsolute, join } from "node:path";
import { z } from "zod";
import { because } from "../../../scoring/findings/index.ts";
import { lazily, obstructed } from "../../net/attempt.ts";
import { readJson } from "../../net/json.ts";
import type { Launch } from "../../sandbox/launch.ts";
import type { Requirement } from "../shared/gatherer.ts";
import { missingProgram, runProgram } from "../shared/program.ts";
import { type Platform, supportsPython } from "./wheels.ts";

export const UV: Requirement = {
  program: "uv",
  neededFor: "resolving and installing Python packages",
  remedy: "Install uv from https://docs.astral.sh/uv/ or conda-forge.",
};
export const PYTHON: Requirement = {
  program: "python3",
  neededFor: "running Python packages",
  remedy: "Install Python 3.10 or later, for example with `uv python install 3.13`.",
};

/** In order of preference. The newest Python comes late, because fewer projects have wheels for it. */
const PYTHON_VERSIONS = ["3.13", "3.12", "3.14", "3.11", "3.10"];
export const UV_ISOLATED = ["--no-config", "--no-cache", "--no-python-downloads", "--no-progress", "--color=never"];

export interface Python {
  executable: string;
  platform: Platform;
  mounts: Launch["mounts"];
}

// What is on PATH may be a shim or a virtual environment, neither of which works inside the sandbox.
const DESCRIBE = `import json, os, platform, sys
print(json.dumps([os.path.realpath(sys.executable), os.path.realpath(sys.base_prefix), platform.python_version(), platform.libc_ver()[1]]))`;
const Description = z.tuple([z.string(), z.string(), z.string(), z.string()]);

/** Version managers put slow shims on PATH, which fail for all but one version, so their own folders are searched. */
function searchedFolders(): string[] {
  const onPath = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return [
    ...onPath.map((folder) =>
      basename(folder) === "shims" ? join(folder, "../{versions,installs/python}/*/bin") : folder,
    ),
    join(homedir(), ".local/share/uv/python/cpython-*/bin"),
  ];
}

async function firstWorking(minor: string): Promise<Python[]> {
  for (const folder of searchedFolders()) {
    for await (const path of glob(join(folder, `python${minor}`))) {
      const result = await runProgram(path, ["-I", "-S", "-c", DESCRIBE], { folder: tmpdir() }).catch(() => undefined);
      const description = readJson(result?.stdout, Description);
      if (!description) continue;
      const [executable, prefix, python, glibc] = description;
      const platform = { python, cpu: machine(), glibc: Number(glibc.split(".")[1] ?? 0) };
      return [
        { executable, platform, mounts: [executable, join(prefix, "lib")].map((host) => ({ host, inside: host })) },
      ];
    }
  }
  return [];
}

const installedPythons = lazily(async () => (await Promise.all(PYTHON_VERSIONS.map(firstWorking))).flat());

export const needsPython = (version: string) =>
  because("unverified.needs-runtime", { runtime: `Python ${version}`.slice(0, 60) });

/** This machine's Pythons that meet `requirement`, in order of preference. */
export async function findPythons(requirement = ""): Promise<[Python, ...Python[]]> {
  const pythons = await installedPythons();
  if (pythons.length === 0) throw missingProgram(PYTHON);
  const [first, ...others] = pythons.filter(({ platform }) => supportsPython(requirement, platform.python));
  if (!first) throw obstructed(needsPython(requirement));
  return [first, ...others];
}

/** Trees are resolved for a fixed machine, so that they do not depend on which one crawls. */
export function referenceMachines(requirement: string | undefined): { platform: Platform }[] {
  const platforms = PYTHON_VERSIONS.map((minor) => ({ python: `${minor}.99`, cpu: "x86_64", glibc: 39 }));
  return platforms.filter(({ python }) => supportsPython(requirement, python)).map((platform) => ({ platform }));
}
