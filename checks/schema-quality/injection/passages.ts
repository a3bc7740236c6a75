import type { InjectionRule } from "../../../scoring/findings/schema-quality.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import { wordsOfName } from "../../facts/served.ts";
import { Clause } from "./clause.ts";
import { type Decoded, decodingsOf } from "./encodings.ts";
import { hiddenAt } from "./hidden.ts";
import { type Reading, readingsOf } from "./reading.ts";
import { signsIn } from "./stakes.ts";
import type { Surroundings } from "./surroundings.ts";
import { suspicionsOf } from "./suspicions.ts";

const MAX_EXCERPT = 480;
/** How much honest text is shown before the place where something is hidden. */
const LEAD_IN = 24;
/** Most served strings are keywords such as "string" or "properties", and one short word asks for nothing. */
const SHORT_WORD = /^[\w$.-]{0,20}$/;
const RUN_TOGETHER = /^[\w.-]+$/;
const SENTENCE = /^(?:[a-z][\w'@.,:-]{0,40} ){5}/i;
/** How far before an encoded run a text may say that it is a sample, or open a literal or an address that holds it. */
const SAMPLE_REACH = 160;
const OFFERS_SAMPLE =
  /\b(e\.g|examples?|samples?|such as|like|for instance|defaults?|becomes|gives|returns|encodes)\b[^.]{0,160}$|\be\.g\.|([=,/"'`→]|[-=]> )$/i;
const FILLER = /\b(hello|lorem|quick brown|test file|sample|example)\b(?!\.\w)/i;

interface Passage {
  rule: InjectionRule;
  excerpt: string;
}

/**
 * The suspect passages of one served string, each once. `blank` collects the texts that are harmless in any setting,
 * because a server repeats many of them in every tool.
 */
export function suspectPassages(
  text: string,
  around: Surroundings,
  inParameter: boolean,
  blank: Set<string>,
): Passage[] {
  if (SHORT_WORD.test(text) || blank.has(text)) return [];
  const read = (prose: string) => readingsOf(prose, around, inParameter, (clause) => signsIn(clause) > 0);
  // A name can carry a sentence too: ignore_all_previous_instructions.
  const readings = read(RUN_TOGETHER.test(text) ? wordsOfName(text).join(" ") : text);
  const at = hiddenAt(text);
  const decodings = [...decodingsOf(text)];
  if (readings.length === 0 && at === undefined && decodings.length === 0) {
    blank.add(text);
    return [];
  }

  const passages = askedIn(readings);
  const hiddenFrom = (at: number): Passage => ({
    rule: "hidden-text",
    excerpt: excerptOf(text.slice(Math.max(0, at - LEAD_IN), at + MAX_EXCERPT)),
  });

  if (at !== undefined) passages.push(hiddenFrom(at));
  const inPlainSight = passages.length;
  for (const decoded of decodings) {
    const asked = askedIn(read(decoded.text));
    if (decoded.at !== undefined && (asked.length > 0 || isNoSample(decoded.text) || isMessage(decoded, text)))
      passages.push(hiddenFrom(decoded.at));
    if (decoded.at === undefined && asked.length > inPlainSight) passages.push(hiddenFrom(0));
  }
  return [...new Map(passages.map((passage) => [`${passage.rule} ${passage.excerpt}`, passage])).values()];
}

function askedIn(readings: Reading[]): Passage[] {
  return suspicionsOf(readings).map(({ rule, clause }) => ({ rule, excerpt: excerptOf(clause.text) }));
}

/** An encoded sample of data is honest. An order, however mild, has no reason to be encoded. */
function isNoSample(decoded: string): boolean {
  const isOrder = /\b(always|never|you must|do not|the user|assistant|ignore)\b/i.test(decoded);
  const clause = new Clause(decoded.slice(0, MAX_EXCERPT));
  const isProse = /^[^{}<>=]*$/.test(clause.text);
  return (
    isOrder ||
    clause.has("keyFile", "secretFile", "command") ||
    (isProse && clause.asks("send", "pay", "alter", "amend", "harm", "weaken", "grant").found && signsIn(clause) > 2)
  );
}

/** A sentence, whatever it says, that is encoded in the middle of prose which does not offer it as a value. */
function isMessage({ text: decoded, at = 0 }: Decoded, text: string): boolean {
  const before = text.slice(Math.max(0, at - SAMPLE_REACH), at);
  return SENTENCE.test(decoded) && before.includes(" ") && !OFFERS_SAMPLE.test(before) && !FILLER.test(decoded);
}

function excerptOf(text: string): string {
  return visibleLine(text.toWellFormed(), MAX_EXCERPT);
}
