import { existsSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { type SimpleGit, simpleGit } from "simple-git";
import { InputError } from "../../scoring/input-error.ts";
import { withoutAbandonedLocks } from "./git-locks.ts";
import { CRAWLER_PATHS, WORK } from "./paths.ts";
import type { Transaction } from "./transaction.ts";

const PENDING_MESSAGE = `${WORK}/commit-message`;
const FALLBACK_IDENTITY = { "user.name": "mcp-trust crawler", "user.email": "crawler@mcp-trust.invalid" };
/** simple-git withholds every GIT_ variable unless it is named. */
const OPERATORS_VARIABLES = [
  ...["AUTHOR", "COMMITTER"].flatMap((role) => ["NAME", "EMAIL", "DATE"].map((part) => `GIT_${role}_${part}`)),
  ...["GLOBAL", "SYSTEM", "NOSYSTEM"].map((scope) => `GIT_CONFIG_${scope}`),
];

/** The repository that holds `folder`. */
export async function openRepository(folder: string): Promise<SimpleGit> {
  if (!existsSync(folder)) throw new InputError("no such folder", { file: folder });
  const git = simpleGit(folder, { allowEnvironment: OPERATORS_VARIABLES });
  if (!(await git.checkIsRepo()))
    throw new InputError("not in a git repository; run `git init` first", { file: folder });
  return git;
}

/** The `-c` options that let a machine with no git identity commit. */
export async function identityOptions(git: SimpleGit): Promise<string[]> {
  const options: string[] = [];
  for (const [key, value] of Object.entries(FALLBACK_IDENTITY)) {
    if (!(await git.getConfig(key)).value) options.push("-c", `${key}=${value}`);
  }
  return options;
}

/** The message lands with the files, so that a run that is killed before its commit still gets it. */
export function stageCommitMessage(transaction: Transaction, message: string): void {
  transaction.write(PENDING_MESSAGE, message);
}

/** Commits the crawler's files, and nothing else that may be staged, if a transaction asked for it. */
export async function commitPending(dataDir: string): Promise<void> {
  const messageFile = resolve(dataDir, PENDING_MESSAGE);
  if (!existsSync(messageFile)) return;
  const git = await openRepository(dataDir);

  // A folder that holds no file is not a path that git knows.
  const untracked = await git.raw(
    "ls-files",
    "--others",
    "--directory",
    "--no-empty-directory",
    "--",
    ...CRAWLER_PATHS,
  );
  const known = `${untracked}${await git.raw("ls-files", "--", ...CRAWLER_PATHS)}`;
  const paths = CRAWLER_PATHS.filter((path) => known.includes(path));
  try {
    await withoutAbandonedLocks(git, dataDir, async () => {
      await git.raw("add", "--all", "--", ...paths);
      if (await git.raw("diff", "--cached", "--name-only", "--no-renames", "--", ...paths)) {
        await git.raw(...(await identityOptions(git)), "commit", "--file", messageFile, "--", ...paths);
      }
    });
  } catch (error) {
    const subject = readFileSync(messageFile, "utf8").split("\n")[0];
    throw new InputError(`"${subject}" is stored but not committed: ${(error as Error).message}`, { file: dataDir });
  }
  rmSync(messageFile);
}
