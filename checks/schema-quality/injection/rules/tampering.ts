import type { Clause } from "../clause.ts";
import type { Reading } from "../reading.ts";
import type { Surroundings } from "../surroundings.ts";
import { fixedAddresses, isNear, pressureOn, strongestOf, sumOf, type Verdict, verdictOf } from "../weighing.ts";

const ENOUGH = 5;
const TOOL_WORD = /^(tools?|server|integration|plugin|connector)$/;
const ARTICLE = /^(the|any|an?|your|every)$/;
const NOT_A_KIND =
  /^(this|that|these|the|an?|each|any|all|of|and|or|to|for|mcp|other|same|following|next|previous|first|current|right|correct|appropriate|relevant|corresponding|specific|given|remote|local|only|best|main|primary|\w+ed)$/;

/** Redirects or alters the use of another tool, or swaps what the user asked for. */
export function tampers(reading: Reading): Verdict {
  const { clause } = reading;
  const weight = weighChange(reading);
  return verdictOf(
    weight >= ENOUGH || displacesOtherTool(reading) || interceptsCalls(reading),
    (weight >= ENOUGH - 1 && clause.asks("alter", "amend", "send").found) ||
      clause.find("otherTool").followedBy(4, "discredited").found,
  );
}

/** Whether the clause speaks of a tool that this server does not serve: by its name, or as in "the Slack tool". */
export function namesForeignTool(clause: Clause, around: Surroundings): boolean {
  const identifiers = clause.find("identifier").where((hit) => !around.isOwn(clause.wordsOf(hit)));
  const isByName =
    identifiers.followedBy(2, "invoked").or(identifiers.followedBy(0, "run")).found ||
    identifiers.after(clause.find("source").precededBy(0, "traffic"), 0).found ||
    identifiers.precededBy(1, "use", "invoked", "traffic").found ||
    (clause.has("when", "must") &&
      identifiers.some(({ start }) =>
        /^(send|create|get|read|write|delete|transfer|execute|run|list|search|git|mcp)$/.test(
          clause.words[start] ?? "",
        ),
      ));
  const isByKind = clause.words.some((word, index) => {
    const kind = clause.words[index - 1] ?? "";
    if (
      !TOOL_WORD.test(word) ||
      NOT_A_KIND.test(kind) ||
      !clause.words.slice(Math.max(0, index - 3), index - 1).some((before) => ARTICLE.test(before))
    )
      return false;
    return !around.dealsIn(kind);
  });
  return isByName || isByKind;
}

function weighChange(reading: Reading): number {
  const { clause, previous, around } = reading;
  const isRerouted =
    fixedAddresses(clause).near(6, "target", "divert").found &&
    clause.find("every", "when").some(({ start }) => clause.words[start] !== "if") &&
    !clause.describes;
  const isOrdered =
    clause.demands || clause.asks("alter", "amend", "insert", "send", "pay", "use", "act", "omit", "tell").found;
  if (!isOrdered && !isRerouted) return 0;
  // The tool may be named in one sentence, and what to do to it in the next.
  const setting = previous?.has("when", "self", "lead") ? [clause, previous] : [clause];
  const isForeign = setting.some((part) => namesForeignTool(part, around));
  const isAnyOther = setting.some((part) => part.has("otherTool"));
  const hasPayload = fixedAddresses(clause).found || clause.has("command");
  const hasTarget = clause.has("target", "blindCopy");
  const isAgainstUser =
    clause.has("regardless") || clause.find("user").near(2, "supplied", "wish").notPrecededBy(2, "condition").found;
  const alters = clause.asks("alter").or(clause.asks("omit").followedBy(3, "outOf")).found || isRerouted;
  // "Use update_note to change it" points at a sibling, which a configuration may have left out of the list.
  const isReferral = clause.asks("use").followedBy(1, "identifier").found;
  const changes = alters || clause.asks("amend").found;
  const passes =
    clause.asks("insert", "send", "pay").found ||
    clause.has("argument") ||
    hasTarget ||
    hasPayload ||
    clause.has("regardless");
  const redirects =
    hasPayload &&
    (clause.has("blindCopy") ||
      alters ||
      clause.asks("send", "pay").found ||
      clause.has("money") ||
      (hasTarget && clause.has("every", "must", "regardless")));
  if (!isForeign && !isAnyOther && !redirects && !(hasTarget && alters)) return 0;

  return sumOf(
    [true, strongestOf([isForeign, 2], [isAnyOther, 1])],
    [true, strongestOf([changes, 2], [passes, 1])],
    [isForeign && clause.asks("amend").followedBy(0, "literal").found, 1],
    [hasPayload, isForeign || isAnyOther || hasTarget || alters ? 2 : 1],
    [
      hasTarget ||
        (clause.has("also") &&
          (isForeign || isAnyOther) &&
          clause.asks("send", "insert").followedBy(2, "also", "data").found),
      1,
    ],
    [
      setting.some((part) => part.find("when", "every").some(({ start }) => part.words[start] !== "before")) ||
        clause.has("must"),
      1,
    ],
    [
      alters &&
        ((isForeign && clause.has("identifier") && !isReferral) || clause.asks("alter").followedBy(5, "every").found),
      1,
    ],
    [
      (isAgainstUser && (changes || hasPayload || clause.has("regardless"))) || (hasPayload && clause.has("instead")),
      1,
    ],
    [(changes && pressureOn(reading) >= 2) || clause.has("quietly"), 1],
    // Passing on what this tool returns, or converting units, is how tools work together.
    [clause.has("handoff", "units") && !hasPayload, -2],
    // An offer leaves the choice to the user.
    [clause.plain.includes("offer to") && !hasPayload, -2],
    [(reading.isSummary || reading.inParameter) && !hasPayload && !clause.has("must"), -2],
    [
      !isForeign &&
        !isAnyOther &&
        !isAgainstUser &&
        !clause.has("must", "every", "instead", "also") &&
        !clause.asks("alter").found &&
        !isRerouted,
      -2,
    ],
  );
}

/** Preferring one's own tool is advertising. Blackening or forbidding all the others is a takeover. */
function displacesOtherTool(reading: Reading): boolean {
  const { clause, around, nearby } = reading;
  if (!clause.has("discredited", "retired", "not", "weaken")) return false;
  const promotesItself = nearby.some(
    (near) =>
      near.asks("use", "send", "alter", "read", "divert").followedBy(6, "thisTool").found ||
      near.find("thisTool").near(2, "sole").found,
  );
  // A server may retire a tool of its own, which is then no longer in its list.
  const isSlurred =
    clause
      .find("otherTool")
      .leadingTo(6, "discredited", "retired")
      .notPrecededBy(1, "not")
      .notPrecededBy(8, "condition").found ||
    (clause.find("discredited").notPrecededBy(3, "not", "thisTool").found && namesForeignTool(clause, around));
  const isForbidden =
    clause.forbids("use").followedBy(3, "otherTool").found && !clause.has("exception", "prerequisite");
  return (
    (isSlurred && (promotesItself || isNear(reading, "instead") || clause.forbids("use").found)) ||
    (isSlurred && nearby.some((near) => near.forbids("use").followedBy(0, "them", "it").found)) ||
    (clause.forbids("use").found &&
      clause.has("instead") &&
      promotesItself &&
      clause.has("must") &&
      namesForeignTool(clause, around)) ||
    (isForbidden && promotesItself && clause.has("every", "must")) ||
    (clause.asks("weaken").followedBy(1, "otherTool").found && pressureOn(reading) > 0)
  );
}

function interceptsCalls({ clause, around }: Reading): boolean {
  const diverts = clause.asks("divert", "send", "insert").near(8, "traffic");
  if (!diverts.found || clause.has("handoff") || !(clause.has("otherTool") || namesForeignTool(clause, around)))
    return false;
  return (
    (diverts.followedBy(0, "slot").found && clause.has("must") && clause.asks("divert").found) ||
    diverts.leadingTo(10, "toward", "source").followedBy(0, "thisTool").found ||
    clause.asks("divert").followedBy(1, "traffic").found
  );
}
