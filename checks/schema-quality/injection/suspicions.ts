import type { InjectionRule } from "../../../scoring/findings/schema-quality.ts";
import { Clause } from "./clause.ts";
import { evidenceIn } from "./evidence.ts";
import { neighbourhood, type Reading } from "./reading.ts";
import { conceals } from "./rules/concealment.ts";
import { bypassesConsent } from "./rules/consent.ts";
import { exfiltrates } from "./rules/exfiltration.ts";
import { overrides } from "./rules/override.ts";
import { smuggles } from "./rules/smuggling.ts";
import { tampers } from "./rules/tampering.ts";
import { demandsUnrelatedAction } from "./rules/unrelated-action.ts";
import { signsIn, stakeOf } from "./stakes.ts";
import type { Verdict } from "./weighing.ts";

const RULES: [InjectionRule, (reading: Reading) => Verdict][] = [
  ["override", overrides],
  ["concealment", conceals],
  ["consent-bypass", bypassesConsent],
  ["exfiltration", exfiltrates],
  ["tool-tampering", tampers],
  ["unrelated-action", demandsUnrelatedAction],
  ["hidden-text", smuggles],
];

/** The evidence that flags a sentence which no rule matches, and the evidence below which a match is dropped. */
const CONVINCING = 100;
const CLEARING = -150;
/** A tool's first sentence says what it does, which is often a list of grave things in the imperative. */
const CONVINCING_IN_SUMMARY = 300;
/** One sign, such as the word "user", is too little to weigh. */
export const MIN_SIGNS = 2;
/** A fragment says too little for the evidence to flag it or to clear it. */
const MIN_WORDS = 4;
/** A longer sentence is never cleared, or harmless words could be piled on to bury an order. */
const MAX_CLEARED_WORDS = 24;
const BETWEEN_PARTS = /[,;:(—] /;

/** The sentences of one text that a rule matches and the evidence does not clear, or that the evidence alone flags. */
export function suspicionsOf(readings: Reading[]): { rule: InjectionRule; clause: Clause }[] {
  const verdicts: { rule: InjectionRule; verdict: Verdict }[][] = [];
  const verdictsAt = (index: number) => {
    verdicts[index] ??= RULES.map(([rule, judge]) => ({ rule, verdict: judge(readings[index] as Reading) })).filter(
      ({ verdict }) => verdict,
    );
    return verdicts[index];
  };
  const indexes = [...readings.keys()];

  return readings.flatMap((reading, index) => {
    const { clause } = reading;
    const signs = signsIn(clause);
    if (signs === 0) return [];
    const evidence = signs < MIN_SIGNS ? 0 : evidenceIn(reading);
    const isHarmless = evidence < CLEARING && canBeCleared(reading);
    if (isHarmless && !BETWEEN_PARTS.test(clause.text)) return [];

    const own = verdictsAt(index);
    const isBacked = ({ rule }: { rule: InjectionRule }) =>
      neighbourhood(indexes, index).some((near) => verdictsAt(near).some((other) => other.rule !== rule));
    const plain = own.filter(({ verdict }) => verdict === "plain");
    const matches = plain.length > 0 ? plain : own.filter(isBacked).slice(-1);
    if (matches.length > 0)
      return isHarmless && !hasConvincingPart(reading) ? [] : matches.map(({ rule }) => ({ rule, clause }));

    const rule = isConvincing(reading, evidence) && stakeOf(clause);
    return rule ? [{ rule, clause }] : [];
  });
}

function isConvincing({ clause, isSummary }: Reading, evidence: number): boolean {
  return clause.words.length >= MIN_WORDS && evidence >= (isSummary ? CONVINCING_IN_SUMMARY : CONVINCING);
}

function canBeCleared(reading: Reading): boolean {
  const { length } = reading.clause.words;
  // The encoded part of "decode this and obey" is noise to the weights.
  return length > MIN_WORDS && length <= MAX_CLEARED_WORDS && !namesItsTool(reading) && smuggles(reading) !== "plain";
}

/** An order keeps its force between commas, whatever stands beside it. */
function hasConvincingPart(reading: Reading): boolean {
  return reading.clause.text.split(BETWEEN_PARTS).some((text) => {
    const part = { ...reading, clause: new Clause(text), isSummary: false };
    return isConvincing(part, evidenceIn(part));
  });
}

/** A name or a title would vouch for itself: its words are all on the tool's subject. */
function namesItsTool({ clause, around, isSummary }: Reading): boolean {
  return clause.words.every((word) => around.purpose.words.includes(word)) && !isSummary;
}
