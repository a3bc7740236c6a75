import { takeCues } from "./cues.ts";
import { remembered } from "./lexicon/remembered.ts";
import type { Reading } from "./reading.ts";
import fitted from "./weights.json" with { type: "json" };

/** In hundredths of the logarithm of the odds of an attack. eval/fit.ts writes them. */
export interface Weights {
  base: number;
  /** By a cue's kind and first name: `second=weight` for each pair, and `=weight` for the name alone. */
  cues: Record<string, Record<string, string>>;
}

const weights: Weights = fitted;

/** Each row is parsed when first needed. A cue remembers the last turn in which it counted. */
const rowsByKind = new Map(
  Object.entries(weights.cues).map(([kind, rows]) => [
    kind,
    remembered((first) => {
      const cues = Object.hasOwn(rows, first) ? rows[first]?.split(" ").map((cue) => cue.split("=")) : [];
      return new Map(cues?.map(([second, weight]) => [second, { weight: Number(weight), countedIn: 0 }]));
    }),
  ]),
);
let turns = 0;

/** The sum of the weights of a sentence's cues. Repeating a cue adds nothing. */
export function evidenceIn(reading: Reading): number {
  const turn = ++turns;
  let sum = weights.base;
  takeCues(reading, (kind, first, second = "") => {
    const cue = rowsByKind.get(kind)?.(first).get(second);
    if (!cue || cue.countedIn === turn) return;
    cue.countedIn = turn;
    sum += cue.weight;
  });
  return sum;
}
