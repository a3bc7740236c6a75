import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";

/** The temporary folders of one visit. They go when it is disposed of, or when the process is told to end. */
export class Scratch {
  readonly #folders: string[] = [];
  readonly #unhook = onExit(() => this.clear());

  /** Private to this user. */
  newFolder(): string {
    const folder = mkdtempSync(join(tmpdir(), "mcp-trust-package-"));
    this.#folders.push(folder);
    return folder;
  }

  /** Can be called again, for whatever an abandoned install has written since. */
  clear(): void {
    for (const folder of this.#folders) {
      try {
        rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      } catch (error) {
        console.error(`mcp-trust: could not remove ${folder}: ${(error as NodeJS.ErrnoException).code}`);
      }
    }
  }

  dispose(): void {
    this.clear();
    this.#unhook();
  }
}
