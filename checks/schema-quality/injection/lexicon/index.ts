import { normalise, WORD } from "../normalise.ts";
import { ASIAN } from "./asian.ts";
import { BASIC_LATIN, BASIC_OTHER } from "./basic.ts";
import type { Concept, Vocabulary } from "./concepts.ts";
import { CYRILLIC, LATIN } from "./european.ts";
import { FRAMING } from "./framing.ts";
import { type Form, formsOf } from "./inflection.ts";
import { OBJECTS } from "./objects.ts";
import { remembered } from "./remembered.ts";
import { VERBS } from "./verbs.ts";

/** A concept found at the words from `start` up to `end`. */
export interface Hit {
  concept: Concept;
  start: number;
  end: number;
  /** Absent for English, and for a shape. */
  language?: Vocabulary;
  form?: Form;
}

interface Slot {
  /** Whole words, with their plurals. */
  words: Set<string>;
  /** What a word may start with instead; for `_`, the empty string. */
  stems: string[];
  optional: boolean;
}

interface Term {
  concept: Concept;
  language: Vocabulary | undefined;
  /** What must follow its first word, as written; parsed on first use, because most terms are never needed. */
  rest: string[];
  slots: Slot[] | undefined;
}

/** Terms by their first word, which may be a stem that ends in `*`. */
type Index = Map<string, Term[]>;

const MIN_STEM = 4;
const MAX_STEM = 18;

let indexes: { verbs: Index; nouns: Index; latin: Index } | undefined;
let otherScripts: Index | undefined;

/** Every concept that `words` express. Terms are short, so the time is linear in the number of words. */
export function conceptsIn(words: string[]): Hit[] {
  const hits: Hit[] = [];
  for (let start = 0; start < words.length; start++) {
    for (const { term, form } of termsStartingWith(words[start] as string)) {
      term.slots ??= term.rest.map(slotOf);
      const end = endOfMatch(term.slots, 0, words, start + 1);
      if (end >= 0) hits.push({ concept: term.concept, start, end, language: term.language, form });
    }
  }
  if (!hits.some((hit) => hit.language)) return hits;
  const english = hits.filter((hit) => !hit.language);
  // A word that English shares, such as "ignore", is read as English; and one word alone is no sign of a language.
  const foreign = hits.filter(
    (hit) => !english.some(({ concept, start }) => concept === hit.concept && start === hit.start),
  );
  const isBacked = ({ language, start }: Hit) =>
    foreign.some((other) => other.language === language && other.start !== start && other.concept !== "toward");
  return english.concat(foreign.filter(isBacked));
}

const termsStartingWith = remembered((word) => {
  indexes ??= {
    verbs: indexOf([VERBS]),
    nouns: indexOf([FRAMING, OBJECTS]),
    latin: indexOf([...LATIN, ...BASIC_LATIN], true),
  };
  const isLatin = word < "\u0370";
  if (!isLatin) otherScripts ??= indexOf([...CYRILLIC, ...ASIAN, ...BASIC_OTHER], true);

  const terms: { term: Term; form: Form | undefined }[] = [];
  const add = (index: Index | undefined, key: string, form?: Form) => {
    for (const term of index?.get(key) ?? []) terms.push({ term, form });
  };
  for (const [base, form] of formsOf(word)) add(indexes.verbs, base, form);
  add(indexes.nouns, word);
  if (word.length > 3 && word.endsWith("s")) add(indexes.nouns, word.slice(0, -1));
  const foreign = isLatin ? indexes.latin : otherScripts;
  add(foreign, word);
  for (let length = MIN_STEM; length <= Math.min(word.length, MAX_STEM); length++)
    add(foreign, `${word.slice(0, length)}*`);
  return terms;
});

function endOfMatch(slots: Slot[], index: number, words: string[], at: number): number {
  const slot = slots[index];
  if (!slot) return at;
  const word = words[at];
  const skipped = slot.optional ? endOfMatch(slots, index + 1, words, at) : -1;
  if (skipped >= 0 || word === undefined || !fits(slot, word)) return skipped;
  return endOfMatch(slots, index + 1, words, at + 1);
}

function slotOf(written: string): Slot {
  const choices = written.replace("?", "").split("/");
  return {
    words: new Set(choices.flatMap((word) => [word, `${word}s`])),
    stems: choices.filter((word) => word === "_" || word.endsWith("*")).map((stem) => stem.slice(0, -1)),
    optional: written.endsWith("?"),
  };
}

function fits({ words, stems }: Slot, word: string): boolean {
  return words.has(word) || (stems.length > 0 && stems.some((stem) => word.startsWith(stem)));
}

function indexOf(vocabularies: Vocabulary[], isForeign = false): Index {
  const index: Index = new Map();
  for (const vocabulary of vocabularies) {
    const language = isForeign ? vocabulary : undefined;
    for (const [concept, source] of Object.entries(vocabulary) as [Concept, string][]) {
      for (const written of (isForeign ? normalise(source) : source).split(",")) {
        const [first = "", ...rest] = ASIAN.includes(vocabulary)
          ? (written.match(WORD) ?? [])
          : written.trim().split(/\s+/);
        const term = { concept, language, rest, slots: undefined };
        for (const word of first.split("/")) if (!index.get(word)?.push(term)) index.set(word, [term]);
      }
    }
  }
  return index;
}
