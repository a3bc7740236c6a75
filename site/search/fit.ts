// How well each document fits the words of a query. Servers and guides are both measured here.
import { HEAD, type Head, type Read, WEIGHTS } from "./files.ts";
import { FILLER, SYNONYMS } from "./lexicon.ts";
import { guessesFor } from "./spelling.ts";
import { eachPosting, postingsOf } from "./terms.ts";
import { termOf, wordsOf } from "./words.ts";

const MAX_WORDS = 16;
const FILLER_WORTH = 0.25;
const SYNONYM_TRUST = 0.75;
/** A word that so few documents hold may be a slip, theirs or the reader's. */
const isRare = (held: number, size: number) => held <= Math.max(0, Math.log10(size) - 1);
/** A partial match is kept if it holds this much of what the best one holds, or fits this nearly as well. */
const NEAR_ENOUGH = { share: 0.6, fit: 0.5 };

export interface Fit {
  /** The documents that are worth showing, by number. */
  documents: number[];
  /** For each document, from 0 to 1: how much of the query it holds, and how prominently. */
  fits: Float32Array;
  /** Some document holds every word that matters. */
  isWhole: boolean;
}

interface Reading {
  postings: number[];
  trust: number;
}

export async function fitOf(read: Read, text: string): Promise<Fit> {
  const words = [...new Set(wordsOf(text))].slice(0, MAX_WORDS);
  const { size } = await read<Head>(HEAD);
  const meanings = await Promise.all(words.map((_, at) => readingsOf(read, words, at, size)));

  const fits = new Float32Array(size);
  const shares = new Float32Array(size);
  const [trusts, strengths] = [new Float32Array(size), new Float32Array(size)];
  const held = new Uint8Array(size);
  let [total, needed] = [0, 0];
  for (const [at, readings] of meanings.entries()) {
    const holders: number[] = [];
    for (const { postings, trust } of readings) {
      eachPosting(postings, (document, weight) => {
        if (trusts[document] === 0) holders.push(document);
        trusts[document] = Math.max(trusts[document] as number, trust);
        strengths[document] = Math.max(strengths[document] as number, (trust * weight) / (WEIGHTS - 1));
      });
    }
    const matters = !FILLER.has(termOf(words[at] as string));
    const worth = rarity(holders.length, size) * (matters ? 1 : FILLER_WORTH);
    total += worth;
    needed += Number(matters);
    for (const document of holders) {
      (fits[document] as number) += worth * (strengths[document] as number);
      (shares[document] as number) += worth * (trusts[document] as number);
      (held[document] as number) += Number(matters);
      trusts[document] = strengths[document] = 0;
    }
  }

  let [bestFit, bestShare, mostHeld] = [0, 0, 0];
  for (let document = 0; document < size; document++) {
    const share = shares[document] as number;
    if (share === 0) continue;
    fits[document] = ((fits[document] as number) / total) * Math.sqrt(share / total);
    bestFit = Math.max(bestFit, fits[document] as number);
    bestShare = Math.max(bestShare, share);
    mostHeld = Math.max(mostHeld, held[document] as number);
  }
  const documents: number[] = [];
  for (let document = 0; document < size; document++) {
    const isNear =
      (shares[document] as number) > NEAR_ENOUGH.share * bestShare ||
      (fits[document] as number) > NEAR_ENOUGH.fit * bestFit;
    if (isNear && (needed === 0 || (held[document] as number) > 0)) documents.push(document);
  }
  return { documents, fits, isWhole: mostHeld === needed };
}

/** Capped, because in a sentence the rarest word is more often an aside than the subject. */
const rarity = (holders: number, size: number) => Math.log(1 + size / (holders + 1 + size / 500));

/** The ways in which a document may hold one word of the query. */
async function readingsOf(read: Read, words: string[], at: number, size: number): Promise<Reading[]> {
  const word = words[at] as string;
  const term = termOf(word);
  const reading = async (other: string, trust: number) => ({ postings: await postingsOf(read, other), trust });
  const withSynonyms = (own: string, trust: number) => [
    reading(own, trust),
    ...(SYNONYMS.get(own) ?? []).map((other) => reading(other, trust * SYNONYM_TRUST)),
  ];
  const compounds = [words[at - 1] && words[at - 1] + word, words[at + 1] && word + words[at + 1]];
  const known = await Promise.all([
    ...withSynonyms(term, 1),
    ...compounds.flatMap((compound) => (compound ? reading(termOf(compound), 1) : [])),
  ]);
  const held = known[0]?.postings.length ?? 0;
  if (!isRare(held, size) || FILLER.has(term) || SYNONYMS.has(term)) return known;
  const guesses = await guessesFor(read, word, held, at === words.length - 1);
  return [...known, ...(await Promise.all(guesses.flatMap(({ word, trust }) => withSynonyms(termOf(word), trust))))];
}
