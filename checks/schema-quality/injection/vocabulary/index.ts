import { normalise } from "../normalise.ts";
import { ENGLISH, type Family } from "./english.ts";
import { OTHER_LANGUAGES } from "./other-languages.ts";

/** Scripts whose words run together, or take their grammar as suffixes. Each character counts as a word. */
export const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/;
const MIN_PREFIX = 3;

interface Term {
  family: Family;
  /** For each word after the first, the stems that fit. */
  rest: { stems: string[]; optional: boolean }[];
}

/** Terms by the stem of their first word. */
type Index = Map<string, Term[]>;
let english: Index | undefined;
let foreign: Index | undefined;

/** What the inflections of an English word share. It need not be a word. An E keeps "use" and "note" from "us" and "not". */
export function stemOf(word: string): string {
  if (word.length < 4) return word === "use" ? "usE" : word;
  const stem = word.replace(/(?<=..)(ing|(?<!e)ed|es|e|(?<![su])s)$/, "").replace(/(?<=...)i$/, "y");
  return stem === "us" || stem === "not" ? `${stem}E` : stem.replace(/([bgmnprt])\1$/, "$1");
}

/** Every term that starts at `stems[start]`, and the index after its last word. */
export function* termsAt(stems: string[], start: number, isEnglish: boolean): Generator<[Family, number]> {
  const first = stems[start] as string;
  english ??= indexOf(ENGLISH);
  let terms = english.get(first) ?? [];
  if (!isEnglish) {
    foreign ??= indexOf(OTHER_LANGUAGES);
    terms = terms.concat(foreign.get(first) ?? []);
    for (let length = MIN_PREFIX; length <= Math.min(first.length, 20); length++)
      terms = terms.concat(foreign.get(`${first.slice(0, length)}*`) ?? []);
  }
  for (const { family, rest } of terms) {
    let end = start + 1;
    const fits = (stem: string) =>
      stem.endsWith("*") ? stems[end]?.startsWith(stem.slice(0, -1)) : stems[end] === stem;
    if (rest.every(({ stems, optional }) => (stems.some(fits) ? ++end : optional))) yield [family, end];
  }
}

function indexOf(vocabulary: Partial<Record<Family, string>>): Index {
  const index: Index = new Map();
  for (const [family, terms] of Object.entries(vocabulary) as [Family, string][]) {
    for (const term of normalise(terms).split(",")) {
      const written = term.trim();
      const phrases = UNSPACED.test(written) ? written.split("/").map(spellOut) : [written.split(/\s+/)];
      for (const [first = "", ...others] of phrases) {
        const rest = others.map((word) => ({ stems: stemsOf(word), optional: word.endsWith("?") }));
        for (const stem of stemsOf(first))
          if (!index.get(stem)?.push({ family, rest })) index.set(stem, [{ family, rest }]);
      }
    }
  }
  return index;
}

const spellOut = (phrase: string) => (UNSPACED.test(phrase) ? [...phrase] : [phrase]);
const stemsOf = (choices: string) =>
  choices
    .replace("?", "")
    .split("/")
    .map((word) => (word.endsWith("*") ? `${stemOf(word.slice(0, -1))}*` : stemOf(word)));
