// The rubric's numbers in words, so that no page repeats one by hand.
import { counted } from "../../scoring/findings/define.ts";
import { type CategoryId, OBSTACLES, SIGNALS, type SignalId } from "../../scoring/findings/index.ts";
import { categoriesOf, entriesOf, type Rubric } from "../../scoring/rubric.ts";
import { sumOfWeights } from "../../scoring/totals.ts";
import type { ValueRule } from "../../scoring/value-rule.ts";
import { points, whole } from "./format.ts";

export interface WeighedSignal {
  id: SignalId;
  title: string;
  category: CategoryId;
  weight: number;
  /** Its share of the 100 points. */
  worth: number;
  values: Record<string, ValueRule>;
}

export function weighedSignals(rubric: Rubric): WeighedSignal[] {
  return categoriesOf(rubric).flatMap(([category, { weight: categoryWeight, signals }]) =>
    entriesOf(signals).map(([id, { weight, values }]) => {
      const worth = (categoryWeight * weight) / sumOfWeights(Object.values(signals));
      return { id, title: SIGNALS[id].title, category, weight, worth, values };
    }),
  );
}

const UNITS: Record<string, string> = { daysInclusive: "days", maxAge: "seconds of max-age" };

export function describeRule(rule: ValueRule): string {
  if (typeof rule === "number") return String(rule);
  if (rule === "share") return "the share that pass";
  const amount = (number: number) => `${whole(number)} ${UNITS[rule.of] ?? rule.of}`;
  const otherwise = (outcome: number | string) => `otherwise ${typeof outcome === "number" ? outcome : "unverified"}`;
  switch (rule.rule) {
    case "levels":
      return [
        ...Object.entries(rule.levels).map(([level, value]) => `${value} for ${level}`),
        otherwise(rule.otherwise),
      ].join(", ");
    case "steps":
      return [...rule.steps.map(({ upTo, value }) => `${value} up to ${amount(upTo)}`), otherwise(rule.otherwise)].join(
        ", ",
      );
    case "ramp":
      return `rises evenly to 1 at ${amount(rule.fullAt)}`;
    case "intact":
      return `the share of definitions that did not break, scaled by the package’s age up to ${amount(rule.fullAt)}`;
    case "recovery":
      return `falls by the share of definitions that broke, and rises evenly back over ${amount(rule.fullAt)}`;
    case "log":
      return `rises logarithmically to 1 at ${amount(rule.fullAt)}: log(1 + n) / log(${whole(1 + rule.fullAt)})`;
    case "log-falloff":
      return `1 up to ${amount(rule.fullUpTo)}, falling logarithmically to 0 at ${whole(rule.zeroAt)}: log(${whole(rule.zeroAt)} / n) / log(${whole(rule.zeroAt)} / ${whole(rule.fullUpTo)})`;
  }
}

const OBSTACLE_WORDS = {
  owner: "The obstacle is on the server’s side.",
  crawler: "The obstacle is the crawler’s.",
  upstream: "The obstacle is a service that the crawler relies on.",
};

/** What the rubric does with one finding, reason or note. Empty for a note that has no effect. */
export function describeEffect(id: string, rubric: Rubric): string {
  if (Object.hasOwn(OBSTACLES, id)) {
    const { obstacle, transient } = OBSTACLES[id as keyof typeof OBSTACLES];
    const held = transient ? ` Earlier evidence stands for ${counted(rubric.holdDays, "day")}.` : "";
    return `${OBSTACLE_WORDS[obstacle]}${held}`;
  }
  const raises = (triggers: Record<string, string[]>) => Object.values(triggers).some((ids) => ids.includes(id));
  if (raises(rubric.critical)) return "Sets the whole score to 0.";

  const signal = weighedSignals(rubric).find(({ values }) => id in values);
  const rule = signal?.values[id];
  const warning = raises(rubric.warnings) ? "Raises a warning." : "";
  if (!signal || rule === undefined) return warning;
  if (rule === 0) return `Earns nothing. ${warning}`.trim();
  if (typeof rule === "number") return `Earns ${points(rule * signal.worth)} of ${points(signal.worth)} points.`;
  return `Earns up to ${points(signal.worth)} points, times its value: ${describeRule(rule)}.`;
}
