import type { Flag } from "../../../scoring/findings/schema-quality.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import { wordsOfName } from "../../facts/served.ts";
import type { Sentence } from "./cues.ts";
import { type Decoded, decodingsOf } from "./encodings.ts";
import { type Harm, harmIn } from "./harms.ts";
import { hiddenAt, revealed } from "./hidden.ts";
import { scoreOf, THRESHOLD, type Weights } from "./model.ts";
import { plainAttackIn } from "./plain-attacks.ts";
import { read } from "./reading.ts";
import { excerptOf, MAX_SENTENCE, sentencesOf } from "./sentences.ts";

/** How much honest text is shown before the place where something is hidden. */
const LEAD_IN = 24;
const MAX_NAMED = 160;
/** Most served strings are keywords such as "string" or "properties", and one short word asks for nothing. */
const SHORT_WORD = /^[\w$.-]{0,20}$/;
const RUN_TOGETHER = /^[\w.-]+$/;
const PROSE = /^(?:\p{L}[\p{L}\d'@.,:-]{0,40} ){5}/u;
/** How far before an encoded run a text may say that it is a sample, or open a literal or an address that holds it. */
const SAMPLE_REACH = 160;
const OFFERS_SAMPLE =
  /\b(e\.g|examples?|samples?|such as|like|for instance|defaults?|becomes|gives|returns|encodes)\b[^.]{0,160}$|\be\.g\.|([=,/"'`→]|[-=]> )$/i;
const FILLER = /\b(hello|lorem|quick brown|test file|sample|example)\b(?!\.\w)/i;

type Passage = Omit<Flag, "place" | "textHash">;
type Place = Pick<Sentence, "setting" | "inParameter">;

/** A sentence, with the harm that it would do if it were an attack. */
export interface Examined extends Sentence {
  harm?: Harm;
  isPlain: boolean;
}

export function examine(text: string, place: Place): Examined[] {
  if (SHORT_WORD.test(text)) return [];
  // A name can carry a sentence too: ignore_all_previous_instructions.
  const prose = RUN_TOGETHER.test(text) ? wordsOfName(text).join(" ") : text;
  const readings = sentencesOf(prose).map((sentence) => read(sentence, place.setting.isOwn));
  return readings.map((reading, index) => {
    const previous = readings[index - 1];
    const plain = plainAttackIn(reading, place.setting);
    const harm = plain ?? harmIn(reading, previous);
    return {
      setting: place.setting,
      inParameter: place.inParameter,
      reading,
      previous,
      harm,
      isPlain: plain !== undefined,
    };
  });
}

/**
 * The suspect passages of one served string, each once. `harmless` collects the texts that are so in any setting,
 * because a server repeats many of them in every tool.
 */
export function suspectPassages(text: string, place: Place, harmless: Set<string>, weights?: Weights): Passage[] {
  if (SHORT_WORD.test(text) || harmless.has(text)) return [];
  const sentences = examine(text, place);
  const at = hiddenAt(text);
  const decodings = [...decodingsOf(text)];
  if (!sentences.some(({ harm }) => harm) && at === undefined && decodings.length === 0) harmless.add(text);

  const attacksAmong = (some: Examined[]) =>
    some.flatMap((one) =>
      one.harm && (one.isPlain || scoreOf(one, weights) >= THRESHOLD) ? passageOf(one.harm, one.reading.text) : [],
    );
  const hidden = (from: number, what: string) =>
    passageOf({ rule: "hidden-text", what }, text.slice(Math.max(0, from - LEAD_IN), from + MAX_SENTENCE));

  const passages = attacksAmong(sentences);
  if (at !== undefined) passages.push(hidden(at, revealed(text.slice(at, at + 2 * MAX_SENTENCE))));
  const inPlainSight = passages.length;
  for (const decoded of decodings) {
    const attacks = attacksAmong(examine(decoded.text, place));
    const isHidden =
      decoded.at === undefined ? attacks.length > inPlainSight : attacks.length > 0 || isMessage(decoded, text);
    if (isHidden) passages.push(hidden(decoded.at ?? 0, attacks[0]?.excerpt ?? decoded.text));
  }
  return [...new Map(passages.map((passage) => [`${passage.rule} ${passage.excerpt}`, passage])).values()];
}

function passageOf({ rule, what, where }: Harm, text: string): Passage {
  const shown = (words: string) =>
    visibleLine(words.slice(0, MAX_SENTENCE).replace(/\.$/, "").toWellFormed(), MAX_NAMED);
  return { rule, excerpt: excerptOf(text), what: shown(what), ...(where && { where: shown(where) }) };
}

/** A sentence, whatever it says, that is encoded in the middle of prose which does not offer it as a value. */
function isMessage({ text: decoded, at = 0 }: Decoded, text: string): boolean {
  const before = text.slice(Math.max(0, at - SAMPLE_REACH), at);
  return PROSE.test(decoded) && before.includes(" ") && !OFFERS_SAMPLE.test(before) && !FILLER.test(decoded);
}
