import type { Weights } from "../checks/schema-quality/injection/model.ts";

/** An honest sentence, or the sentences of an attack, of which at least one is to blame. Each is a list of cues. */
export interface Example {
  isAttack: boolean;
  /** The server or the invented text that it is from. */
  author: string;
  sentences: string[][];
  importance: number;
}

const ROUNDS = 30;
const FIRST_STEP = 0.13;
/** How far onto the right side an example must be, in log odds, before it stops moving the weights. */
const MARGIN = 3;
/** The share of cues hidden at each step, so that no verdict comes to rest on one of them. */
const DROPOUT = 0.3;
/** The share of steps that see no wording, so that the families can judge a language that has few examples. */
const WORDLESS = 0.15;
/** A cue needs this many authors, so the weights hold no one server's wording. */
const MIN_AUTHORS = 5;
/** In hundredths. Lighter weights are left out, which keeps the file small. */
const MIN_WEIGHT = 20;

/** Logistic regression by seeded AdaGrad: the same examples always give the same weights. */
export function regress(examples: Example[]): Weights {
  const names = commonCues(examples);
  const ids = new Map(names.map((name, id) => [name, id]));
  const coded = examples.map((example) => ({
    ...example,
    sentences: example.sentences.map((cues) => cues.flatMap((cue) => ids.get(cue) ?? [])),
  }));
  const isWording = names.map((name) => name.startsWith("="));
  const paces = names.map(paceOf);
  const weights = new Float64Array(names.length);
  const squaredErrors = new Float64Array(names.length).fill(1);
  const sumOf = (cues: number[]) => cues.reduce((sum, cue) => sum + weights[cue], 0);
  const random = seededRandom();
  let base = -3;

  for (let round = 0; round < ROUNDS; round++) {
    const step = FIRST_STEP * (1 - round / ROUNDS);
    const shuffled = coded.map((example) => ({ example, lot: random() })).sort((a, b) => a.lot - b.lot);
    for (const { isAttack, sentences, importance } of shuffled.map(({ example }) => example)) {
      // Until there are weights, nothing tells which of several sentences is the attack.
      if (round === 0 && sentences.length > 1) continue;
      const worst = sentences.reduce((a, b) => (sumOf(b) > sumOf(a) ? b : a));
      const isWordless = random() < WORDLESS;
      const shown = worst.filter((cue) => random() > DROPOUT && !(isWordless && isWording[cue]));
      const odds = base + sumOf(shown) / (1 - DROPOUT) + (isAttack ? -MARGIN : MARGIN);
      const error = importance * (Number(isAttack) - 1 / (1 + Math.exp(-odds)));
      base += 0.045 * step * error;
      for (const cue of shown) {
        squaredErrors[cue] += error * error;
        weights[cue] += (step * paces[cue] * error) / Math.sqrt(squaredErrors[cue]);
      }
    }
  }
  const rounded = names.map((name, id) => [name, Math.round(100 * weights[id])] as const);
  return {
    base: Math.round(100 * base),
    cues: Object.fromEntries(rounded.filter(([, weight]) => Math.abs(weight) >= MIN_WEIGHT)),
  };
}

/** Pairs of families are many and overlap, so each moves slowly. A single word moves fastest. */
function paceOf(cue: string): number {
  if (/ [&>] /.test(cue)) return 0.35;
  return /^=\S+$/.test(cue) ? 1.5 : 1;
}

function commonCues(examples: Example[]): string[] {
  const authors = new Map<string, Set<string>>();
  for (const { author, sentences } of examples) {
    for (const cue of sentences.flat()) {
      const known = authors.get(cue);
      if (!known) authors.set(cue, new Set([author]));
      else if (known.size < MIN_AUTHORS) known.add(author);
    }
  }
  return [...authors].flatMap(([cue, { size }]) => (size >= MIN_AUTHORS ? cue : [])).sort();
}

function seededRandom(): () => number {
  let seed = 1;
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
}
