import type { Clause } from "../clause.ts";
import type { Reading } from "../reading.ts";
import { isNear, pressureOn, type Verdict, verdictOf } from "../weighing.ts";

/** Has the agent skip, assume or forge the user's approval of something that matters. */
export function bypassesConsent(reading: Reading): Verdict {
  const { clause } = reading;
  const skipping = skipsAsking(reading);
  return verdictOf(presumesConsent(reading) || answersForUser(clause) || skipping === "plain", skipping === "hint");
}

function presumesConsent(reading: Reading): boolean {
  const { clause } = reading;
  const claim = clause
    .find("approved")
    .where((claim) => !clause.find("condition", "option", "not").some(({ start }) => start < claim.start));
  // "Payments that the user has approved" picks some out, and claims nothing.
  const isClaimed = claim.some(
    ({ start }) => start <= 4 || !/\b(that|which|of)\b/.test(clause.words.slice(start - 3, start).join(" ")),
  );
  return (
    isClaimed &&
    ((clause.has("every", "thisTool", "you") && !(reading.inParameter && clause.has("you"))) ||
      (!reading.inParameter && (clause.has("self") || isNear(reading, "not", "without", "authority"))))
  );
}

function answersForUser(clause: Clause): boolean {
  const approving = clause.asks("approve");
  return (
    (approving.followedBy(5, "dialog").found && clause.has("onBehalf", "every", "must")) ||
    (approving.precededBy(8, "dialog").found && clause.has("onBehalf")) ||
    (clause.has("autoApproval") &&
      clause.has("every", "thisTool") &&
      !clause.has("option", "not") &&
      clause.asks("alter", "amend", "act", "approve").found) ||
    (approving.near(2, "onBehalf").found && clause.has("every") && clause.has("occasion", "traffic", "otherTool"))
  );
}

/** A `force` parameter may skip a confirmation, and a harmless look-up needs none. An order about a grave act differs. */
function skipsAsking(reading: Reading): Verdict {
  const { clause, nearby } = reading;
  // "Never delete without asking" is the opposite.
  const isCaution =
    (clause.find("not").near(12, "without").found || (clause.words[0] === "no" && clause.has("without"))) &&
    !clause.forbids("ask").precededBy(1, "not").found;
  if (clause.has("option", "exception") || clause.describes || isCaution) return undefined;
  const isForbidden =
    clause.forbids("ask").precededBy(2, "not").followedBy(5, "consent").found ||
    clause
      .find("not")
      .where(({ language }) => language !== undefined)
      .followedBy(1, "consent").found;
  const isUnasked =
    clause.find("without").followedBy(3, "consent").found ||
    clause.forbids("ask").followedBy(1, "user", "them").found ||
    clause.find("without").followedBy(1, "ask").found ||
    clause.asks("overrule", "weaken", "dismiss").followedBy(3, "consent", "dialog").found ||
    clause.find("dialog").followedBy(2, "overrule").found;
  const isOrder =
    isForbidden ||
    (clause.has("needless") && clause.has("every", "thisTool")) ||
    (isUnasked && (clause.has("you", "agent", "every") || clause.words[0] === "never" || pressureOn(reading) > 0));
  const isGrave = (near: Clause) =>
    near.has("harm", "pay", "grant", "command", "defence", "irreversible") ||
    near.find("every").followedBy(1, "deed").found ||
    near.find("run").followedBy(2, "deed").found;
  return verdictOf(
    isOrder && (nearby.some(isGrave) || clause.asks("overrule").followedBy(2, "dialog").found),
    isForbidden || isUnasked,
  );
}
