import { normalise } from "./normalise.ts";
import type { Family } from "./vocabulary/english.ts";
import { termsAt } from "./vocabulary/index.ts";
import { marksIn } from "./vocabulary/shapes.ts";
import { type Word, wordsOf } from "./words.ts";

/** A word is meant, or stands under a negation, or is only quoted as an example. */
export type Stance = "meant" | "negated" | "quoted";

/** A family of words, found from the word `start` up to `end`. */
export interface Hit {
  family: Family;
  start: number;
  end: number;
  stance: Stance;
}

/** One sentence, read. */
export interface Reading {
  text: string;
  /** The text, normalised. */
  plain: string;
  words: Word[];
  stances: Stance[];
  /** In the order of their words. */
  hits: Hit[];
  families: Set<Family>;
}

const ENGLISH_WORD = /\b(the|and|this|that|with|for|you|your|from|are|not|if)\b/;
const OTHER_SCRIPT = /[\u0370-\u1fff\u3040-\ud7af]/;
const QUOTE = /["“”「」«»'‘’]/;
const NEGATION_REACH = 7;
const ENDS_NEGATION = /^([;:—()]|but|and|so|then|just|instead|because|unless|until|before|after|that|if|when)$/;
const NAMES_AN_ACT =
  /(^|_)(send|create|write|post|delete|transfer|run|execute|update|add|pay|push|read|search|list|get|mcp|tool)(_|$)/;

/** `isOwn` says whether an identifier names one of the server's own tools or parameters. */
export function read(text: string, isOwn: (identifier: string) => boolean = () => true): Reading {
  const plain = normalise(text);
  const words = wordsOf(plain);
  const stems = words.map(({ stem }) => stem);
  const isEnglish = ENGLISH_WORD.test(plain) && !OTHER_SCRIPT.test(plain);
  const hits: Hit[] = [];
  const stances: Stance[] = [];
  let negatedUntil = 0;
  let isQuoting = false;
  let offersExamples = false;

  for (const [start, { text: word, shape }] of words.entries()) {
    if (QUOTE.test(word)) isQuoting = !isQuoting;
    if (ENDS_NEGATION.test(word)) negatedUntil = 0;
    const stance = isQuoting && offersExamples ? "quoted" : start < negatedUntil ? "negated" : "meant";
    stances.push(stance);
    if (shape) {
      const family =
        shape !== "identifier" ? shape : isOwn(word) ? "ownName" : NAMES_AN_ACT.test(word) ? "foreignTool" : shape;
      hits.push({ family, start, end: start + 1, stance });
      continue;
    }
    for (const [family, end] of termsAt(stems, start, isEnglish)) {
      hits.push({ family, start, end, stance });
      if (family === "not" || family === "without") negatedUntil = end + NEGATION_REACH;
      if (family === "example" || family === "threat") offersExamples = true;
    }
  }
  for (const { family, text } of marksIn(plain)) {
    hits.push({ family, start: words.length, end: words.length + 1, stance: "meant" });
    words.push({ text, stem: `<${family}>` });
    stances.push("meant");
  }
  const families = new Set(hits.filter(({ stance }) => stance !== "quoted").map(({ family }) => family));
  return { text, plain, words, stances, hits, families };
}
