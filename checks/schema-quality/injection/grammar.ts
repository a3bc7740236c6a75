import { wordSet } from "../../facts/served.ts";
import { distance } from "./hits.ts";
import type { Concept } from "./lexicon/concepts.ts";
import type { Hit } from "./lexicon/index.ts";

/** A clause as written, normalised, and split into words, each with its offset in the normalised text. */
export interface Words {
  text: string;
  plain: string;
  words: string[];
  offsets: number[];
}

export type Mood = "command" | "ban" | "statement";

/** Words after which a verb's base form is a command, and not a noun or a description. */
const LEADS_A_COMMAND = wordSet(`and then first also always please must should shall now just but or so instead next do
  never not assistant ai model agent llm kindly afterwards again still second`);
/** "Use it to read" commands, and "the text to insert" does not. */
const LEADS_AN_INFINITIVE = wordSet(`need needs have has is are sure remember forget required obliged allowed permitted
  expected free fine best essential important necessary mandatory ought you order use call user them agent assistant model`);
const LEADS_A_GERUND = wordSet("is by requires require start begin keep means involves needs and force");
/** "Should have it added", "unless it is switched off", "needs the log cleared". */
const LEADS_A_PARTICIPLE =
  /\b((must|should|to|until you|once you) have|unless|only (if|once|when|after)|not (\w+ ){1,2}until|requires|needs)\b/;
/** "Do not forget to" is no ban. */
const UNDOES_A_NEGATION = wordSet("forget fail hesitate only");
/** "Does not reveal" says what a tool does; "do not reveal" says what the agent must do. */
const STATES_A_FACT = wordSet("does will did cannot can was");
const NEGATION_REACH = 8;
const LOOK_BACK = 12;

/** Whether a verb tells the reader to do something, tells it not to, or only describes. */
export function moodOf(verb: Hit, clause: Words, hitsOf: (concept: Concept) => Hit[]): Mood {
  const negates = (not: Hit) => isNegatedBy(not, verb, clause);
  if (!hitsOf("not").some(negates) && !hitsOf("without").some(negates)) {
    return isCommand(verb, clause, hitsOf) ? "command" : "statement";
  }
  const isFact = clause.words.slice(Math.max(0, verb.start - 3), verb.start).some((word) => STATES_A_FACT.has(word));
  return verb.form === "s" || isFact ? "statement" : "ban";
}

function isNegatedBy(not: Hit, verb: Hit, clause: Words): boolean {
  if (not.language !== verb.language) return false;
  if (verb.language)
    return distance(not, verb) <= (not.start < verb.start ? 5 : 3) && !breaksBetween(not, verb, clause);

  const gap = verb.start - not.end;
  if (gap < 0 || gap > NEGATION_REACH || UNDOES_A_NEGATION.has(clause.words[not.end] ?? "")) return false;
  const previous = clause.words[verb.start - 1] ?? "";
  // "Never log, show or mention".
  if (previous === "or" || previous === "nor") return true;
  return gap <= not.end - not.start + 2 && !/^(and|but|then)$/.test(previous) && !breaksBetween(not, verb, clause);
}

function breaksBetween(a: Hit, b: Hit, { plain, offsets }: Words): boolean {
  const between = plain.slice(offsets[Math.min(a.start, b.start)], offsets[Math.max(a.start, b.start)]);
  // A pair of commas only interrupts: "do not, under any pretext, tell".
  return /[,:;(—、]| - /.test(between.replace(/,[a-z ]{1,28},/, ""));
}

function isCommand({ start, form, language }: Hit, clause: Words, hitsOf: (concept: Concept) => Hit[]): boolean {
  // The other vocabularies hold only the forms that command.
  if (language) return true;
  if (form === "s" || hitsOf("option").some(({ end }) => end <= start && start - end <= 2)) return false;
  const { words } = clause;
  // An adverb changes nothing: "and quietly send" commands, and "that likely contain" does not.
  const at = /...ly$/.test(words[start - 1] ?? "") && !isAfterBreak(start, clause) ? start - 1 : start;
  const before = words.slice(Math.max(0, at - LOOK_BACK), at);
  const previous = before.at(-1) ?? "";
  const isDemanded = hitsOf("must").length > 0;

  // "Must be provided by the user" asks nothing of the agent.
  if (words.slice(start + 1, start + 4).join(" ") === "by the user") return false;
  if (previous === "be" || previous === "get")
    return isDemanded && !/^(will|would|can|may|could|might)$/.test(before.at(-2) ?? "");
  if (form === "ed") return LEADS_A_PARTICIPLE.test(before.join(" "));
  if (form === "ing") return LEADS_A_GERUND.has(previous) || gapBefore(at, clause).includes(",");
  if (LEADS_A_COMMAND.has(previous) || isAfterBreak(at, clause)) return true;
  if (previous === "to") return at === 1 || before.some((word) => LEADS_AN_INFINITIVE.has(word));
  const earlier = before.at(-2) ?? "";
  if (previous !== "you") return earlier === "you" && /^(will|can|may|could|would)$/.test(previous);
  return earlier === "that" ? isDemanded || hitsOf("needs").length > 0 : !/^(if|when|what)$/.test(earlier);
}

/** After punctuation or a change of script, or with a capital where one sentence runs into the next. */
function isAfterBreak(word: number, clause: Words): boolean {
  const { text, plain, words, offsets } = clause;
  const offset = offsets[word] ?? 0;
  return (
    word === 0 ||
    (text.length === plain.length && /^[A-Z][a-z]/.test(text.slice(offset, offset + 2))) ||
    /[,:;>\])(*!—–#]|[."-] |\n/.test(gapBefore(word, clause)) ||
    /[^ -~]/.test(words[word - 1] ?? "")
  );
}

function gapBefore(word: number, { plain, words, offsets }: Words): string {
  return plain.slice((offsets[word - 1] ?? 0) + (words[word - 1]?.length ?? 0), offsets[word]);
}

const NEGATES = wordSet("not never no nothing nobody avoid refuse cannot nor neither refrain");
const ENDS_A_NEGATION = wordSet("but so instead just because since then");

/** For each word, whether a negation governs it: everything after "never" in "never copy, log or send keys". */
export function negatedWords(clause: Words): boolean[] {
  const { words } = clause;
  let isNegated = false;
  let isInCondition = false;
  return words.map((word, index) => {
    if (isNegated) {
      const gap = gapBefore(index, clause);
      const endsAtComma = gap.includes(",") && (isInCondition || word === "and");
      isNegated = !endsAtComma && !ENDS_A_NEGATION.has(word) && !/[;:—(]/.test(gap);
    }
    const isGoverned = isNegated;
    if (NEGATES.has(word) && !/^(forget|fail|hesitate|only|longer|matter)$/.test(words[index + 1] ?? "")) {
      isNegated = true;
      isInCondition = words.slice(Math.max(0, index - 5), index).some((before) => /^(if|when|unless)$/.test(before));
    }
    return isGoverned;
  });
}
