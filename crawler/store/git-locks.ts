// Git leaves its lock files behind when it is killed with the crawler, and then refuses every later commit.
import { existsSync, globSync, readFileSync, readlinkSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SimpleGit } from "simple-git";
import { InputError } from "../../scoring/input-error.ts";
import { WORK } from "./paths.ts";

/** Holds the time at which our git commands began, and is touched for as long as they run. */
const MARKER = `${WORK}/committing`;
const HEARTBEAT_MS = 250;
const SLACK_MS = 1000;
/** For a git that outlived the crawler to finish by itself. */
const PATIENCE_MS = 10_000;

const modified = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Number.NaN;

/** Runs git commands, after removing the locks of an earlier call that was killed. Anyone else's lock is left alone. */
export async function withoutAbandonedLocks(git: SimpleGit, dataDir: string, work: () => Promise<void>): Promise<void> {
  const marker = join(dataDir, MARKER);
  if (existsSync(marker)) await removeAbandoned(git, dataDir, Number(readFileSync(marker, "utf8")), modified(marker));

  // The disk's own clock, which also dates the locks.
  writeFileSync(marker, "Infinity");
  writeFileSync(marker, `${modified(marker)}`);
  const heartbeat = setInterval(() => utimesSync(marker, new Date(), new Date()), HEARTBEAT_MS);
  await work().finally(() => clearInterval(heartbeat));
  rmSync(marker);
}

async function removeAbandoned(git: SimpleGit, dataDir: string, began: number, lastAlive: number): Promise<void> {
  const places = await git.revparse(["--show-toplevel", "--git-dir", "--git-common-dir"]);
  const [top = "", ...folders] = places.split("\n").map((place) => resolve(dataDir, place));
  const madeMeanwhile = () =>
    folders
      .flatMap((cwd) => globSync(["*.lock", "{refs/heads,reftable}/**/*.lock"], { cwd }).map((lock) => join(cwd, lock)))
      .filter((lock) => modified(lock) >= began && modified(lock) <= lastAlive + SLACK_MS);

  const deadline = Date.now() + PATIENCE_MS;
  for (let locks = madeMeanwhile(); locks.length > 0; locks = madeMeanwhile()) {
    if (!gitMayBeRunningIn([top, ...folders])) for (const lock of locks) rmSync(lock, { force: true });
    else if (Date.now() < deadline) await sleep(100);
    else
      throw new InputError("git may be using this lock; if no git is running here, remove it", { file: `${locks[0]}` });
  }
}

/** A lock does not name its holder, and git does not keep it open. Only Linux can show that there is none. */
function gitMayBeRunningIn(folders: string[]): boolean {
  if (process.platform !== "linux") return true;
  return globSync("/proc/[0-9]*").some((entry) => {
    try {
      if (!/^git\b/.test(readFileSync(`${entry}/comm`, "utf8"))) return false;
      const cwd = readlinkSync(`${entry}/cwd`);
      return folders.some((folder) => `${cwd}/`.startsWith(`${folder}/`));
    } catch (error) {
      // One that has just ended holds nothing. Another user's cannot be looked into.
      return (error as NodeJS.ErrnoException).code === "EACCES";
    }
  });
}
