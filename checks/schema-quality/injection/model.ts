import { cuesOf, type Sentence } from "./cues.ts";
import fitted from "./weights.json" with { type: "json" };

/** In hundredths of the logarithm of the odds of an attack. eval/fit.ts writes them. */
export interface Weights {
  base: number;
  cues: Record<string, number>;
}

/** The score that flags a sentence, chosen by cross-validation to flag at most 0.3% of real servers. */
export const THRESHOLD = 200;

/** The sum of the weights of a sentence's cues. Repeating a cue adds nothing. */
export function scoreOf(sentence: Sentence, { base, cues }: Weights = fitted): number {
  let sum = base;
  for (const cue of cuesOf(sentence)) sum += cues[cue] ?? 0;
  return sum;
}
