import { isTransient, type SignalId, signalsOf } from "../../../scoring/findings/index.ts";
import type { ComponentState } from "./index.ts";

const SIGNALS = signalsOf("schema-quality", "tool-coverage", "capabilities");

/** Whether the stored findings all come from the stored capture. A new rubric has judged it again before any fold. */
export function isJudged({ evidence, holds = [] }: ComponentState): boolean {
  const isSettled = (signal: SignalId) => {
    const found = evidence.findings[signal];
    const isHeld = holds.some(({ signals }) => signals.includes(signal));
    return found && found.id !== "unverified.not-checked" && !isTransient(found) && !isHeld;
  };
  return !!evidence.tools && !evidence.captureIsOlder && SIGNALS.every(isSettled);
}
