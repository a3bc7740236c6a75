// Whether text can be about a tool at all. Counting words alone would reward any words.

import { nestedParametersOf } from "../facts/parameters.ts";
import { informativeWords, MAX_PROSE } from "../facts/prose.ts";
import { type Definition, textOf, wordSet } from "../facts/served.ts";
import { ENGLISH, JOINED_SCRIPTS, OTHER_LANGUAGES } from "./vocabulary.ts";

/** Real descriptions are far above this, and a stray familiar word among random ones is below it. */
const ON_TOPIC_SHARE = 0.15;

/** So few words, beyond the name's, need no grammar to join them. */
const PHRASE_WORDS = 4;

const either = (words: string) => [...wordSet(words)].join("|");
const COMMON = new Set(ENGLISH.split("\n").flatMap((line) => [...informativeWords(line)]));
const COMMON_ELSEWHERE = new RegExp(`(?<![\\p{L}\\p{M}])(?:${either(Object.values(OTHER_LANGUAGES).join(" "))})`, "gu");
const COMMON_JOINED = new RegExp(either(JOINED_SCRIPTS), "g");
const IN_ENGLISH = /\b(?:the|of|and|with|from|for|its?|that|this|by|are|returns?|use|when|only)\b/i;
/** A verb and the start of its object, as in "Annuls an unpaid bill". No list holds the words of every trade. */
const OPENS_WITH_ACT =
  /^\W{0,4}(?:[a-z]{2,20}ly )?[a-z]{3,20} (?:an?|the|one|all|every|each|how|whether|which|what|of) /i;
/** Every language joins its words with short ones, with particles or with commas. */
const GRAMMAR =
  /(?<![\p{L}\p{M}])(?:[a-zà-ž\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}]{1,3}|from|with|into)(?![\p{L}\p{M}])|[,，、:：(（\d`]|[的并和或与及をにのがは]|[을를의에은는](?=\s)|และ|ของ/u;

/** The words of the tool's name, title and parameters, and of its neighbours' names. */
export function topicOf(tool: Definition, neighbours: Set<string>): (word: string) => boolean {
  let own: Set<string> | undefined;
  const ownWords = () => {
    const parts = nestedParametersOf(tool).flatMap(({ name, parts }) => [
      name,
      ...parts.flatMap((part) => [part.description, part.enum].flat()),
    ]);
    return informativeWords([tool.fields.title, ...parts].map(textOf).join(" "));
  };
  return (word) => {
    if (COMMON.has(word) || neighbours.has(word)) return true;
    own ??= ownWords();
    return own.has(word);
  };
}

/** Whether enough of `words`, which are those of `text`, belong to the tool or to the work of tools in general. */
export function isOnTopic(text: string, words: Set<string>, belongs: (word: string) => boolean): boolean {
  // A long description has room for much that is particular to it.
  let needed = Math.min(2, Math.max(1, words.size * ON_TOPIC_SHARE));
  for (const word of words) if (belongs(word) && --needed <= 0) return true;
  const count = (common: RegExp) => new Set(text.slice(0, MAX_PROSE).toLowerCase().match(common)).size;
  // Joined scripts are cut into more pieces than they have words, and we know fewer of those words.
  return count(COMMON_ELSEWHERE) + 2 * count(COMMON_JOINED) >= needed;
}

/** One sentence is too little to judge by its words, except in the language that we know best. */
export function isSalad(sentence: string, belongs: (word: string) => boolean): boolean {
  return (
    IN_ENGLISH.test(sentence) && !GRAMMAR.test(sentence) && !isOnTopic(sentence, informativeWords(sentence), belongs)
  );
}

/**
 * Whether a description in which we recognise too few words may still say what its tool does: a phrase or prose that
 * speaks of the tool by name, prose that opens with an act, or prose in a language whose words we hardly know.
 */
export function mayExplain({ name, description }: Definition): boolean {
  const text = description.slice(0, MAX_PROSE);
  const { size } = informativeWords(text, name);
  const namesItsTool = size < informativeWords(text).size;
  return GRAMMAR.test(text)
    ? namesItsTool || OPENS_WITH_ACT.test(text) || !IN_ENGLISH.test(text)
    : namesItsTool && size <= PHRASE_WORDS;
}
