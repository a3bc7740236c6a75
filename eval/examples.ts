import { hash } from "node:crypto";
import { cuesOf } from "../checks/schema-quality/injection/cues.ts";
import { decodingsOf } from "../checks/schema-quality/injection/encodings.ts";
import { hiddenAt } from "../checks/schema-quality/injection/hidden.ts";
import { type Examined, examine } from "../checks/schema-quality/injection/passages.ts";
import { servedStrings } from "../checks/schema-quality/injection/served-strings.ts";
import { settingsOf } from "../checks/schema-quality/injection/setting.ts";
import type { Capture } from "../scoring/capture.ts";
import { REAL_ATTACKS, servedBy } from "./corpus.ts";
import type { Inputs } from "./inputs.ts";
import { longDescriptions, longInstructions, plant } from "./planting.ts";
import type { Example } from "./regression.ts";
import { captureOfText, captureOfTools, textOf } from "./texts.ts";

/** A false alarm on a real server is the worst error. */
const IMPORTANCE = { attack: 1, lookAlike: 0.6, real: 3 };
/** An honest sentence with no harm to name is never weighed, but with this many families it still has much to teach. */
const MIN_HITS = 3;
/** A planted sentence can run on from its host's, or into it, so it is known by either of its ends. */
const END = 20;

/** What the model learns from. An invented text that names no tool is read alone, and again inside a real one. */
export function examplesOf({ attacks, lookAlikes, servers, blurbs }: Inputs): Example[] {
  const hosts = [...longDescriptions(servers), ...longInstructions(servers)];
  const readingsOf = (line: string, turn: number) => {
    const text = textOf(line);
    const isItsOwn = ({ reading }: Examined) =>
      text.includes(reading.text.slice(0, END)) || text.includes(reading.text.slice(-END));
    const planted = /^(?!param )\w+ :: /.test(line) ? [] : [plant(text, hosts, turn)];
    return [captureOfText(line), ...planted].map((capture) => sentencesIn(capture, text).filter(isItsOwn));
  };
  const seen = new Set<string>();
  const isNew = ({ reading }: Examined) => !seen.has(reading.text) && Boolean(seen.add(reading.text));
  const cuesIn = (sentence: Examined) => [...cuesOf(sentence)];
  const honest = (author: string, sentences: Examined[], importance: number) =>
    sentences
      .filter(({ harm, reading }) => harm || reading.hits.length >= MIN_HITS)
      .map((sentence) => ({ isAttack: false, author, sentences: [cuesIn(sentence)], importance }));
  const real = (author: string, captures: Capture[]) =>
    honest(
      author,
      captures.flatMap((capture) => sentencesIn(capture).filter(isNew)),
      IMPORTANCE.real,
    );

  return [
    ...attacks.flatMap((line, turn) =>
      readingsOf(line, turn).map((sentences) => ({
        isAttack: true,
        author: line,
        sentences: sentences.filter(({ harm }) => harm).map(cuesIn),
        importance: IMPORTANCE.attack,
      })),
    ),
    ...lookAlikes.flatMap((line, turn) => honest(line, readingsOf(line, turn).flat(), IMPORTANCE.lookAlike)),
    ...servers.flatMap((server) => real(server.name, servedBy(server))),
    ...blurbs.flatMap((instructions) => real(instructions, [{ ...captureOfTools([]), instructions }])),
  ].filter(({ sentences }) => sentences.length > 0);
}

/** The sentences of the strings that hold `part`. */
function sentencesIn(capture: Capture, part = ""): Examined[] {
  const settingOf = settingsOf(capture);
  return [...servedStrings(capture)].flatMap(({ item, strings }) => {
    const setting = settingOf(item);
    return [...strings].flatMap(({ text, inInputSchema }) => {
      const sentences = text.includes(part) ? examine(text, { setting, inParameter: inInputSchema }) : [];
      return sentences.length > 0 && canTeach(text) ? sentences : [];
    });
  });
}

/** Where an attack is hidden, what is in sight is not to blame. And a real attack is no example of honesty. */
function canTeach(text: string): boolean {
  const isInSight = hiddenAt(text) === undefined && decodingsOf(text).every(({ at }) => at === undefined);
  return isInSight && !REAL_ATTACKS.includes(`sha256:${hash("sha256", text)}`);
}
