import { execa } from "execa";
import which from "which";
import { because } from "../../../scoring/findings/index.ts";
import { obstructed } from "../../net/attempt.ts";
import type { Requirement } from "./gatherer.ts";

const DEADLINE_SECONDS = 600;

export const missingProgram = ({ program, remedy }: Requirement): Error =>
  obstructed(because("unverified.missing-program", { program, remedy }));

export async function findProgram(requirement: Requirement): Promise<string> {
  const path = await which(requirement.program, { nothrow: true });
  if (!path) throw missingProgram(requirement);
  return path;
}

interface RunOptions {
  /** Its working, home and temporary folder, so that it finds no configuration and leaves nothing behind. */
  folder: string;
  environment?: Record<string, string | undefined>;
  /** Exit codes that are answers rather than failures. */
  accept?: number[];
}

/** Runs one of the operator's tools with none of the crawler's environment. An unforeseen failure is ours, and throws. */
export async function runProgram(program: Requirement | string, args: string[], options: RunOptions) {
  const { folder, environment, accept = [] } = options;
  const result = await execa(typeof program === "string" ? program : await findProgram(program), args, {
    cwd: folder,
    extendEnv: false,
    env: { HOME: folder, TMPDIR: folder, PATH: "/usr/bin:/bin", ...environment },
    stdin: "ignore",
    timeout: DEADLINE_SECONDS * 1000,
    killSignal: "SIGKILL",
    reject: false,
  });
  if (result.timedOut)
    throw obstructed(because("unverified.over-limit", { limit: `${DEADLINE_SECONDS} s to unpack or resolve` }));
  if (result.failed && !accept.includes(result.exitCode ?? -1)) throw result;
  return result;
}

/** The sandbox runs as another user. Links are not followed. */
export async function makeReadable(folder: string): Promise<void> {
  await runProgram("chmod", ["-R", "u+w,a+rX,ug-s", "."], { folder });
}
