import { wordSet, wordsOfName } from "./served.ts";

/** More than this adds nothing to any judgement of prose, so no more is read. */
export const MAX_PROSE = 4000;

/** Words that say nothing about a tool: grammar, talk of "this tool", and praise. */
const EMPTY_WORDS = wordSet(`a about all also an and any are as at be been being but by can could do does each for from
  has have here how i if in into is it its just may more most much must no not of on one only or other our please should
  so some such than that the their them then there these they this those to us very was we what when whenever where which
  will with would you your
  allow allows api appropriate argument call called certain description designed endpoint function functionality given
  help helps input let lets mcp method necessary need needed needs operation optional output param parameter perform
  performs provide provided provides relevant required result results return returned returns server specific specified
  stuff thing things something anything everything tool tools use used useful user users uses using value various want wants way work works
  advanced amazing awesome best comprehensive easily easy effective effectively efficient efficiently excellent extremely fast flexible good
  great helpful highly important incredibly innovative nice perfect powerful quickly really reliable robust seamless seamlessly simple simply
  truly ultimate versatile wonderful
  capabilities capability class cutting edge enterprise ever experience grade industry leading leverage leverages
  leveraging modern optimal optimized performance productivity quality solution solutions state art superior technology world
  always appropriately accordingly basically case cases etc everyone general generally job kind kinds like many
  someone purpose purposes situation situations sort successfully suitable task tasks
  el la los las un una de del en con por para que y o le les des du une et pour dans der die das und ein eine von mit für
  zu den da do os um uma em com il di per и в на для с по`);

const PLACEHOLDER =
  /^\W*(todo|tbd|fixme|n\/a|none|null|undefined|placeholder|x{3,}|no description\b.{0,20}|(tool )?description( here| goes here)?)\W*$|^\W*(todo|fixme|tbd)\s*:|lorem ipsum/i;

/** Scripts written without spaces, in which a word is about two characters (Thai: four). */
const UNSPACED = /[\u3400-\u9fff]{1,2}|[\u30a0-\u30ff]+|[\u0e00-\u0eff]{1,4}/g;
/** Mostly grammar. */
const HIRAGANA = /[\u3040-\u309f]+/g;

export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text.slice(0, MAX_PROSE));
}

/** The distinct words of `text` that carry meaning and are not in `name`. Repeating or padding adds none. */
export function informativeWords(text: string, name = ""): Set<string> {
  if (isPlaceholder(text)) return new Set();
  const known = new Set(wordsOf(name).map(stem));
  const words = wordsOf(text).filter((word) => word.length > 1 && !EMPTY_WORDS.has(word));
  return new Set(words.map(stem).filter((word) => !known.has(word)));
}

function wordsOf(text: string): string[] {
  return wordsOfName(text.slice(0, MAX_PROSE).replace(HIRAGANA, " ").replace(UNSPACED, " $& "));
}

/** Just enough to see that "Creates issues" repeats `create_issue`. */
function stem(word: string): string {
  return word.length > 3 ? word.replace(/(ies|ied|ing|es|ed|[esy])$/, "") : word;
}
