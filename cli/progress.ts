import type { Progress } from "../crawler/run/progress.ts";
import { visibleLine } from "../scoring/visible-text.ts";

const ERASE_LINE = "\r\u001b[K";

/** Progress on stderr: one changing line on a terminal, and a line every few seconds in a log. */
export function stderrProgress(): Progress & { done(): void } {
  const { stderr } = process;
  const erase = stderr.isTTY ? ERASE_LINE : "";
  const intervalMs = stderr.isTTY ? 100 : 5000;
  let shownAt = Number.NEGATIVE_INFINITY;
  return {
    update(status) {
      if (performance.now() - shownAt < intervalMs) return;
      shownAt = performance.now();
      stderr.write(stderr.isTTY ? erase + visibleLine(status, stderr.columns - 1) : `${visibleLine(status)}\n`);
    },
    note: (message) => stderr.write(`${erase}${visibleLine(message)}\n`),
    done: () => stderr.write(erase),
  };
}
