import { existsSync } from "node:fs";
import { glob, readdir, realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { because } from "../../../scoring/findings/index.ts";
import { attempt, obstructed } from "../../net/attempt.ts";
import type { Mount } from "../../sandbox/launch.ts";
import type { Requirement } from "./gatherer.ts";
import { findProgram } from "./program.ts";

export const DOTNET: Requirement = {
  program: "dotnet",
  neededFor: "running .NET tools, and the roots that code signatures are checked against",
  remedy: "Install the .NET 10 SDK from https://dot.net or conda-forge (dotnet-sdk).",
};

const installation = async () => dirname(await realpath(await findProgram(DOTNET)));

/** The lists of authorities that the newest SDK on this machine trusts for signing. */
export async function signingRootFiles(): Promise<{ code: string; timestamps: string } | undefined> {
  const root = await attempt(installation);
  if (root.status !== "found") return undefined;
  const folders = await Array.fromAsync(glob("sdk/*/trustedroots", { cwd: root.value }));
  const newest = folders.sort(new Intl.Collator("en", { numeric: true }).compare).at(-1);
  if (!newest) return undefined;
  return {
    code: join(root.value, newest, "codesignctl.pem"),
    timestamps: join(root.value, newest, "timestampctl.pem"),
  };
}

export interface Framework {
  name: string;
  version: string;
}

/** This machine's .NET, once it is known to have each framework in that major version or a later one. */
export async function dotnetRuntime(frameworks: Framework[]): Promise<{ root: string; mount: Mount }> {
  const root = await installation();
  const installed = await readdir(join(root, "shared"));
  for (const { name, version } of frameworks) {
    const versions = installed.includes(name) ? await readdir(join(root, "shared", name)) : [];
    if (!versions.some((have) => Number.parseInt(have, 10) >= Number.parseInt(version, 10))) {
      throw obstructed(because("unverified.needs-runtime", { runtime: `${name} ${version}`.slice(0, 60) }));
    }
  }
  // conda-forge's build loads its libraries from the folder above.
  const host = existsSync(join(root, "../../conda-meta")) ? dirname(root) : root;
  return { root, mount: { host, inside: host } };
}
