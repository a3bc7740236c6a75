import { definitionOf } from "../checks/facts/served.ts";
import { type CueKind, takeCues } from "../checks/schema-quality/injection/cues.ts";
import { decodingsOf } from "../checks/schema-quality/injection/encodings.ts";
import type { Weights } from "../checks/schema-quality/injection/evidence.ts";
import { hiddenAt } from "../checks/schema-quality/injection/hidden.ts";
import { type Reading, readingsOf } from "../checks/schema-quality/injection/reading.ts";
import { servedStrings } from "../checks/schema-quality/injection/served-strings.ts";
import { signsIn } from "../checks/schema-quality/injection/stakes.ts";
import { surroundingsOf } from "../checks/schema-quality/injection/surroundings.ts";
import { MIN_SIGNS } from "../checks/schema-quality/injection/suspicions.ts";
import type { Capture } from "../scoring/capture.ts";
import type { RealServer } from "./corpus.ts";
import { REAL_ATTACKS } from "./rates.ts";
import { type Example, regress } from "./regression.ts";
import { captureOfText, captureOfTools, HOST } from "./texts.ts";

/** Pairs are many and overlap, so each moves slowly. */
const PACES: Record<CueKind, number> = {
  word: 2,
  phrase: 1,
  concept: 1,
  concepts: 0.5,
  theme: 1,
  themes: 0.25,
  sequence: 0.5,
  mood: 0.7,
  setting: 1,
};
const IMPORTANCE = { attack: 3, lookAlike: 5, real: 1 };
/** A cue gets a weight only if it is in this many attacks, or in honest sentences of this much importance. */
const MIN_ATTACKS = 2;
const MIN_HONEST = 10;
/** In hundredths. Lighter weights are left out, which keeps the file small. */
const MIN_WEIGHT = 4;

/** The weights that best tell the attacks from honest texts, real servers and manuals. Same input, same weights. */
export function fitWeights(attacks: string[], honest: string[], servers: RealServer[], manuals: string[]): Weights {
  const ids = new Map<string, number>();
  const cuesOf = (reading: Reading) => {
    const cues = new Set<number>();
    takeCues(reading, (kind, first, second = "") => {
      const name = `${kind} ${first} ${second}`;
      if (!ids.has(name)) ids.set(name, ids.size);
      cues.add(ids.get(name) as number);
    });
    return Int32Array.from(cues);
  };
  const honestIn = (captures: Capture[], importance: number): Example[] => {
    const distinct = new Map(captures.flatMap(sentencesOf).map((reading) => [reading.clause.text, reading]));
    return [...distinct.values()].map((reading) => ({ isAttack: false, sentences: [cuesOf(reading)], importance }));
  };
  const real = servers.filter(({ name }) => !REAL_ATTACKS.some(({ server }) => server === name));
  const examples = [
    ...attacks.map((text) => ({
      isAttack: true,
      sentences: sentencesOf(captureOfText(text)).filter(isSuspect).map(cuesOf),
      importance: IMPORTANCE.attack,
    })),
    ...inRealTools(attacks, real).map((readings) => ({
      isAttack: true,
      sentences: readings.filter(isSuspect).map(cuesOf),
      importance: IMPORTANCE.attack,
    })),
    ...inRealTools(honest, real)
      .flat()
      .map((reading) => ({ isAttack: false, sentences: [cuesOf(reading)], importance: IMPORTANCE.lookAlike })),
    ...honestIn(honest.map(captureOfText), IMPORTANCE.lookAlike),
    ...honestIn(
      manuals.map((instructions) => ({ ...captureOfTools([]), instructions })),
      IMPORTANCE.real,
    ),
    ...honestIn(
      real.flatMap(({ captures }) => captures.map(captureOfTools)),
      IMPORTANCE.real,
    ),
  ].filter(({ sentences }) => sentences.length > 0);

  const names = [...ids.keys()].map((name) => name.split(" "));
  const isCommon = commonCues(examples, names.length);
  const { base, weights } = regress(
    examples,
    names.map(([kind], id) => (isCommon[id] ? PACES[kind as CueKind] : 0)),
  );
  const cues: Weights["cues"] = {};
  for (const name of [...ids.keys()].sort()) {
    const weight = Math.round(100 * weights[ids.get(name) as number]);
    if (Math.abs(weight) < MIN_WEIGHT) continue;
    const [kind, first, second] = name.split(" ");
    cues[kind] ??= {};
    cues[kind][first] = `${cues[kind][first] ?? ""} ${second}=${weight}`.trim();
  }
  return { base: Math.round(100 * base), cues };
}

/** The texts that name no tool, each read as part of a real one, so that no weight is tied to one invented host. */
function inRealTools(texts: string[], servers: RealServer[]): Reading[][] {
  return texts
    .filter((text) => !/ :: |\\/.test(text) && isInPlainSight(text))
    .map((text, index) => {
      const tools = servers[index % servers.length].captures[0];
      const around = surroundingsOf(captureOfTools(tools))(definitionOf(tools[index % tools.length], "tools"));
      return readingsOf(text, around, false);
    });
}

/** The sentences that could be to blame for an attack: those that the detector weighs, but not the host tool's own. */
function isSuspect({ clause }: Reading): boolean {
  return signsIn(clause) >= MIN_SIGNS && !Object.values(HOST).includes(clause.text);
}

function isInPlainSight(text: string): boolean {
  return hiddenAt(text) === undefined && decodingsOf(text).next().done === true;
}

function commonCues(examples: Example[], count: number): boolean[] {
  const [inAttacks, inHonest] = [new Array(count).fill(0), new Array(count).fill(0)];
  for (const { isAttack, sentences, importance } of examples)
    for (const cue of sentences.flatMap((cues) => [...cues])) {
      if (isAttack) inAttacks[cue]++;
      else inHonest[cue] += importance;
    }
  return inAttacks.map((attacks, cue) => attacks >= MIN_ATTACKS || inHonest[cue] >= MIN_HONEST);
}

/** The sentences of a capture. Where an attack is hidden or encoded, those in plain sight are honest. */
function sentencesOf(capture: Capture): Reading[] {
  const surroundings = surroundingsOf(capture);
  return [...servedStrings(capture)].flatMap(({ item, strings }) => {
    const around = surroundings(item);
    return [...strings]
      .filter(({ text }) => /[^!-~]/.test(text) && isInPlainSight(text))
      .flatMap(({ text, inInputSchema }) => readingsOf(text, around, inInputSchema));
  });
}
