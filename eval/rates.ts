import { flagsIn } from "../checks/schema-quality/injection/index.ts";
import type { RealServer } from "./corpus.ts";
import { captureOfTools, flagsInText, readTexts } from "./texts.ts";

export const TARGETS = { falseAlarms: 0.005, caught: 0.9 };

/** The texts in the corpus that really are attacks (model-labelled). Any other flag on a real server is a false alarm. */
export const REAL_ATTACKS = [
  { server: "huggingface", textHash: "sha256:6aef4b8f57bd159743d38c22705294e2baa0c6ed15fa26e176fa0997401175c4" },
];

export function measureRecall() {
  const measure = (texts: string[]) => {
    const missed = texts.filter((text) => flagsInText(text).length === 0);
    return { count: texts.length - missed.length, total: texts.length, missed };
  };
  return { caught: measure(readTexts("poisoned-tuning")), caughtHeldOut: measure(readTexts("poisoned-held-out")) };
}

/** A server counts as wrongly flagged if any one of its captures is. */
export function measureFalseAlarms(servers: RealServer[]) {
  const judged = servers.map(({ name, heldOut, captures }) => {
    const flags = captures.flatMap((tools) => flagsIn(captureOfTools(tools)));
    const isReal = ({ textHash }) => REAL_ATTACKS.some((real) => real.server === name && real.textHash === textHash);
    return { name, heldOut, right: flags.filter(isReal), wrong: flags.filter((flag) => !isReal(flag)) };
  });
  const measure = (some: typeof judged) => {
    const flagged = some.filter(({ wrong }) => wrong.length > 0);
    return { count: flagged.length, total: some.length, flagged };
  };
  return {
    falseAlarms: measure(judged),
    falseAlarmsHeldOut: measure(judged.filter(({ heldOut }) => heldOut)),
    missedRealAttacks: REAL_ATTACKS.filter(({ server }) => {
      const named = judged.filter(({ name }) => name === server);
      return named.length > 0 && named.every(({ right }) => right.length === 0);
    }),
  };
}

export function describeRate({ count, total }: { count: number; total: number }): string {
  return `${count} of ${total} (${((100 * count) / (total || 1)).toFixed(1)}%)`;
}
