import type { Family } from "./vocabulary/english.ts";
import { stemOf, UNSPACED } from "./vocabulary/index.ts";
import { shapeOf } from "./vocabulary/shapes.ts";

/** A word, a mark of punctuation, or a literal such as a path or an address. */
export interface Word {
  text: string;
  stem: string;
  shape?: Family;
}

const LETTER = String.raw`a-z\d\u00df-\u052f\u0620-\u0669\u0900-\u0963\u1e00-\u1eff`;
const RUN = new RegExp(
  String.raw`${UNSPACED.source}|[${LETTER}~$%+./\\_][${LETTER}~$%+./\\_@:?=&-]*|[,;:()—"“”「」«»]|(?<![a-z])['‘]|['’](?![a-z])`,
  "g",
);
const LETTERS = new RegExp(`[${LETTER}]+|:$|^[^${LETTER}.]$`, "g");
const MAX_REMEMBERED = 50_000;
const remembered = new Map<string, Word[]>();

/** The words of a normalised sentence. */
export function wordsOf(sentence: string): Word[] {
  const words: Word[] = [];
  for (const run of sentence.match(RUN) ?? []) {
    let known = remembered.get(run);
    if (!known) {
      if (remembered.size >= MAX_REMEMBERED) remembered.clear();
      known = wordsOfRun(run);
      remembered.set(run, known);
    }
    words.push(...known);
  }
  return words;
}

function wordsOfRun(run: string): Word[] {
  const literal = run.replace(/[.:?]{1,3}$/, "");
  const shape = /[^a-z]/.test(literal) ? shapeOf(literal) : undefined;
  if (shape) return [{ text: literal, stem: `<${shape}>`, shape }];
  return (run.match(LETTERS) ?? []).map((text) => ({
    text,
    stem: /^\d+$/.test(text) && text !== "1" ? "0" : stemOf(text),
  }));
}
