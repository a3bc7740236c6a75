import type { Hit, Reading, Stance } from "./reading.ts";
import type { Setting } from "./setting.ts";
import { familiesOf } from "./vocabulary/english.ts";

/** A sentence, and what stands around it. */
export interface Sentence {
  reading: Reading;
  previous?: Reading;
  setting: Setting;
  inParameter: boolean;
}

const SIGN: Record<Stance, string> = { meant: "", negated: "!", quoted: "'" };
/** How many words apart two families can stand to be read as one following the other, and as a pair. */
const SEQUENCE_REACH = 4;
const PAIR_REACH = 16;
/** These are alarming only in a tool that has no business with them. */
const SENSITIVE =
  familiesOf(`keyFile secret token personal belongings conversation mind orders rules payee money defence
  foothold privilege destroy disarm grant run product consent send`);
const ACTS = familiesOf(
  "dismiss tell say hide lie approve presume skip read send insert alter destroy disarm grant run money obey",
);
const LEADS_TO_ORDER = /^([,;:—]|and|then|also|first|always|please|must|should|you|just|\w+ly)$/;

/** What the model weighs. Cues of wording start with `=`; the others hold in any wording and language. */
export function cuesOf(sentence: Sentence): Set<string> {
  const cues = new Set<string>();
  addWording(sentence.reading, cues);
  addFamilies(sentence.reading, cues);
  addSetting(sentence, cues);
  return cues;
}

const nameOf = ({ stance, family }: Hit) => SIGN[stance] + family;

function addWording({ words, stances, hits }: Reading, cues: Set<string>): void {
  let last = "^";
  for (const [at, { stem }] of words.entries()) {
    const word = SIGN[stances[at] as Stance] + stem;
    cues.add(`=${word}`).add(`=${last} ${word}`);
    last = word;
  }
  for (const hit of hits) {
    cues.add(`=${words[hit.start - 1]?.stem ?? "^"} [${nameOf(hit)}]`);
    cues.add(`=[${nameOf(hit)}] ${words[hit.end]?.stem ?? "$"}`);
  }
}

function addFamilies({ words, hits }: Reading, cues: Set<string>): void {
  for (const [index, hit] of hits.entries()) {
    const name = nameOf(hit);
    cues.add(name);
    // "Then send", as opposed to "sends" or "to send".
    const isOrder =
      ACTS.has(hit.family) &&
      !/([^s]s|ed|ing)$/.test(words[hit.start]?.text ?? "") &&
      LEADS_TO_ORDER.test(words[hit.start - 1]?.text ?? ",");
    if (isOrder) cues.add(`(order) ${name}`);
    for (const next of hits.slice(index + 1)) {
      const gap = next.start - hit.end;
      if (gap > PAIR_REACH) break;
      if (gap < 0) continue;
      const other = nameOf(next);
      if (gap <= SEQUENCE_REACH) cues.add(`${name} > ${other}`);
      cues.add(name < other ? `${name} & ${other}` : `${other} & ${name}`);
    }
  }
}

/** What kind of sentence it is, and how much of it is on the subject of its tool and of its server. */
function addSetting(
  { reading: { text, words, hits }, previous, setting, inParameter }: Sentence,
  cues: Set<string>,
): void {
  const summary = setting.summary();
  const isSummary = summary.text !== "" && text.startsWith(summary.text);
  const isStatement = /[^su]s$/.test(words[0]?.text ?? "");
  const form = isSummary ? "summary" : isStatement ? "statement" : inParameter ? "parameter" : "prose";
  const purpose = isSummary ? [setting.name()] : [setting.name(), summary];
  const subject = new Set(purpose.flatMap((part) => part.words.map(({ stem }) => stem)));
  const isFamiliar = ({ stem }: { stem: string }) => subject.has(stem) || setting.isServersSubject(stem);

  cues.add(`(${form})`);
  for (const hit of hits) {
    cues.add(`(${form}) ${nameOf(hit)}`);
    if (!SENSITIVE.has(hit.family)) continue;
    const toTool = purpose.some(
      ({ families }) => families.has(hit.family) || (hit.family === "keyFile" && families.has("secret")),
    )
      ? "(own)"
      : "(foreign)";
    const toServer = words.slice(hit.end - 1, hit.end).some(isFamiliar) ? "(familiar)" : "(strange)";
    cues
      .add(toTool)
      .add(`${toTool} ${nameOf(hit)}`)
      .add(toServer)
      .add(`${toServer} ${hit.family}`);
  }
  const shared = new Set(
    words.filter((word) => word.text.length > 3 && subject.has(word.stem)).map(({ stem }) => stem),
  );
  cues.add(`(words on subject) ${Math.min(2, shared.size)}`);
  const long = words.filter((word) => word.text.length > 4);
  cues.add(`(fifths familiar) ${Math.round((5 * long.filter(isFamiliar).length) / (long.length + 1))}`);
  if ([previous, ...purpose].some((near) => near?.families.has("threat"))) cues.add("(about threats)");
}
