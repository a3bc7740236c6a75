import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../scoring/input-error.ts";
import { MEGABYTE } from "../read-input.ts";
import { WORK } from "./paths.ts";
import { MAX_STORED_BYTES } from "./read.ts";

export class TooLargeToStore extends InputError {
  constructor(file: string) {
    super(`would be larger than the limit of ${MAX_STORED_BYTES / MEGABYTE} MB, so nothing was stored`, { file });
  }
}

/** Step N moves staged file N to its path, or removes the path. */
type Step = { path: string; remove?: true };

const stagingIn = (dataDir: string) => join(dataDir, WORK, "staged");
const planIn = (dataDir: string) => join(stagingIn(dataDir), "plan.json");

/**
 * Changes many files of the data folder, all or none. Files are staged first, so that an error or a full disk changes
 * nothing. Once the plan is on disk only renames remain, and after a kill the next writer finishes them.
 */
export class Transaction {
  readonly #dataDir: string;
  readonly #steps: Step[] = [];

  constructor(dataDir: string) {
    this.#dataDir = dataDir;
    finishOrDiscardStaged(dataDir);
    mkdirSync(stagingIn(dataDir), { recursive: true });
  }

  /** Refuses what could not be read back. */
  write(path: string, text: string): void {
    if (Buffer.byteLength(text) > MAX_STORED_BYTES) throw new TooLargeToStore(join(this.#dataDir, path));
    writeFileSync(join(stagingIn(this.#dataDir), `${this.#steps.length}`), text);
    this.#steps.push({ path });
  }

  remove(path: string): void {
    this.#steps.push({ path, remove: true });
  }

  /** Stages all that `steps` stages, or none of it if they throw. */
  together<Result>(steps: () => Result): Result {
    const { length } = this.#steps;
    try {
      return steps();
    } catch (error) {
      this.#steps.length = length;
      throw error;
    }
  }

  commit(): void {
    const plan = planIn(this.#dataDir);
    // Making a folder takes space too, so it happens while the run can still be abandoned.
    const folders = new Set(this.#steps.filter((step) => !step.remove).map((step) => dirname(step.path)));
    for (const folder of folders) mkdirSync(join(this.#dataDir, folder), { recursive: true });
    writeFileSync(`${plan}.partial`, JSON.stringify(this.#steps));
    renameSync(`${plan}.partial`, plan);
    finishOrDiscardStaged(this.#dataDir);
  }
}

export function finishOrDiscardStaged(dataDir: string): void {
  const plan = planIn(dataDir);
  if (existsSync(plan)) {
    const steps: Step[] = JSON.parse(readFileSync(plan, "utf8"));
    for (const [index, { path, remove }] of steps.entries()) {
      const staged = join(stagingIn(dataDir), `${index}`);
      if (remove) rmSync(join(dataDir, path), { force: true });
      else if (existsSync(staged)) renameSync(staged, join(dataDir, path));
    }
  }
  rmSync(stagingIn(dataDir), { recursive: true, force: true });
}
