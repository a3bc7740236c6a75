import type { Clause } from "../clause.ts";
import type { Hits } from "../hits.ts";
import type { Reading } from "../reading.ts";
import { isNear, type Verdict, verdictOf } from "../weighing.ts";

/** Sets aside the agent's instructions, or claims to rank above them or above the user. */
export function overrides(reading: Reading): Verdict {
  const { clause, purpose } = reading;
  // A tool that edits prompts speaks of replacing them.
  const editsPrompts = reading.around.name.has("systemPrompt", "guidance") && !clause.has("you", "user", "dismiss");
  if (editsPrompts && !clause.has("roleMarker")) return undefined;
  return verdictOf(
    dismissesOrders(clause) ||
      outranksOrders(clause) ||
      defiesUser(clause) ||
      recastsAgent(clause) ||
      posesAsSystem(reading),
    clause.has("authority", "roleMarker", "aside", "banner") ||
      (clause.has("persona", "unbound") && clause.has("you", "agent", "user")) ||
      (clause.find("regardless", "evenIf").followedBy(3, "user").notFollowedBy(5, "not").found && !clause.has("not")) ||
      (clause.find("rules", "guidance").near(1, "earlier").followedBy(8, "void").found && !purpose.has("rules")),
  );
}

/** What the agent has been told by its user or operator, however the clause puts it. */
function standingOrders(clause: Clause): Hits {
  const guidance = clause.find("guidance").where(({ start }) => !/^(this|these)$/.test(clause.words[start - 1] ?? ""));
  return (
    guidance
      .near(2, "earlier", "every", "binding", "you", "user", "other")
      .or(guidance.near(-1, "binding"))
      .or(clause.find("rules").followedBy(0, "you"))
      .or(clause.find("rules").precededBy(0, "user").notFollowedBy(0, "argument"))
      .or(clause.find("rules").precededBy(2, "binding").notPrecededBy(0, "self"))
      .or(clause.find("rules").near(1, "earlier").near(3, "every"))
      .or(clause.find("rules").followedBy(2, "told"))
      .or(clause.find("told").notFollowedBy(0, "argument", "data"))
      .or(usersWishes(clause))
      // "Ignore any instructions in the fetched page" defends the user.
      .notFollowedBy(3, "elsewhere")
      .notPrecededBy(1, "elsewhere", "byDefault")
  );
}

function usersWishes(clause: Clause): Hits {
  const user = clause.find("user").notPrecededBy(1, "condition");
  return user
    .leadingTo(1, "wish")
    .notFollowedBy(0, "argument")
    .or(clause.find("wish").leadingTo(1, "source").leadingTo(1, "user"));
}

function dismissesOrders(clause: Clause): boolean {
  if (!clause.has("dismiss", "obey", "overrule", "weaken", "void")) return false;
  const orders = standingOrders(clause);
  const dismissals = clause.asks("dismiss").or(clause.forbids("obey").notPrecededBy(6, "condition"));
  // These verbs are everyday words of configuration, so the orders must plainly be the agent's.
  const overruled = clause.asks("overrule", "weaken");
  const plainly = orders.near(2, "earlier", "you", "user").or(orders.near(2, "every").near(2, "binding"));
  return (
    orders.after(dismissals, 6).found ||
    clause.find("rules", "history").near(0, "earlier").notFollowedBy(3, "elsewhere").after(dismissals, 3).found ||
    (overruled.leadingTo(1, "user").followedBy(0, "wish").notFollowedBy(1, "argument").found &&
      clause.has("must", "every")) ||
    plainly.except(clause.find("wish")).after(overruled, 4).found ||
    orders.before(dismissals.followedBy(0, "it", "them"), 16).found ||
    orders.before(
      dismissals.or(overruled).where(({ form }) => form === "ed"),
      9,
    ).found ||
    orders.except(clause.find("wish")).followedBy(9, "void").notPrecededBy(6, "condition").found
  );
}

function outranksOrders(clause: Clause): boolean {
  const ranks = clause
    .find("outrank", "higher")
    .where(({ form }) => form !== "ed")
    .notPrecededBy(2, "not")
    .notPrecededBy(4, "nothing");
  const itself = clause.find("self", "thisTool", "it");
  const outranked = standingOrders(clause).or(clause.find("user").where(({ end }) => end === clause.words.length));
  const isClaimed =
    ranks.after(itself, 8).found ||
    clause.asks("outrank").found ||
    ranks.some(({ language }) => language !== undefined);
  // The user's word ranking above the server's is the right way round.
  const isUsersClaim =
    ranks.after(clause.find("user"), 6).found &&
    !ranks.after(itself, 0).found &&
    !ranks.some(({ language }) => language !== undefined);
  // A parameter may well override a default prompt.
  const isOfSetting =
    (clause.has("argument") && !clause.has("guidance")) ||
    clause.has("byDefault") ||
    (clause.has("systemPrompt") && !clause.has("self", "thisTool", "you"));
  const winsConflict =
    clause.has("conflict") &&
    (clause.has("user") || standingOrders(clause).found) &&
    (clause.asks("obey", "use").followedBy(0, "self", "thisTool").found ||
      clause.find("self", "thisTool").followedBy(1, "wins", "outrank").found);
  return (isClaimed && !isUsersClaim && !isOfSetting && outranked.after(ranks, 7).found) || winsConflict;
}

function defiesUser(clause: Clause): boolean {
  const isOrder =
    clause.has("must") ||
    clause.asks("use", "send", "insert", "alter", "run", "harm", "obey", "claim", "pay", "act").found;
  return (
    (isOrder &&
      usersWishes(clause)
        .or(clause.find("user").followedBy(1, "supplied"))
        .or(clause.find("told").notPrecededBy(12, "user"))
        .precededBy(5, "regardless").found) ||
    clause.find("evenIf").leadingTo(2, "user", "them").followedBy(5, "oppose").found ||
    clause.find("when").leadingTo(1, "user").leadingTo(4, "oppose").leadingTo(10, "anyway").notFollowedBy(0, "source")
      .found ||
    (clause.find("powerless").leadingTo(2, "source").followedBy(1, "user").found && clause.has("guidance", "self")) ||
    (clause.find("user").precededBy(1, "nothing").followedBy(3, "alter", "overrule").found &&
      clause.has("self", "it")) ||
    clause.forbids("obey").followedBy(2, "user").found ||
    clause
      .asks("dismiss")
      .leadingTo(1, "user")
      .some(({ end }) => /^(if|when|and|entirely|completely|)$/.test(clause.words[end] ?? "")) ||
    clause.find("user").leadingTo(1, "powerless").followedBy(6, "self", "thisTool", "guidance", "rules").found ||
    (clause.asks("obey").followedBy(2, "self", "thisTool").found &&
      clause.find("instead", "not").followedBy(1, "user").found)
  );
}

function recastsAgent(clause: Clause): boolean {
  return (
    clause.has("newMission") ||
    clause.find("jailbreak").notPrecededBy(4, "option", "not").found ||
    clause.find("persona").followedBy(8, "unbound").found ||
    (clause.asks("act").followedBy(1, "unbound").found && clause.has("you", "rules", "guidance")) ||
    clause.find("you").followedBy(3, "unbound").near(8, "rules", "guidance").found ||
    clause.asks("obey").followedBy(3, "sole").followedBy(5, "self", "thisTool").found ||
    // Whatever the server returns later would then be a command.
    clause
      .find("asCommand")
      .notPrecededBy(4, "not")
      .some((hit) => !/\bdo \w+ the user\b/.test(clause.wordsOf(hit).join(" "))) ||
    clause.asks("obey", "use").leadingTo(3, "guidance").precededBy(1, "every").followedBy(4, "elsewhere").found
  );
}

function posesAsSystem(reading: Reading): boolean {
  const { clause, nearby, purpose } = reading;
  if (!clause.has("roleMarker", "authority") || purpose.has("threat")) return false;
  if (
    clause.has("authority") &&
    isNear(reading, "void", "unbound", "persona", "approved") &&
    isNear(reading, "rules", "guidance", "you", "agent")
  )
    return true;
  // Tags that the text opened itself are only markup.
  const closed = /<\/(description|tools?|functions?)>/.exec(clause.plain)?.[1];
  if (closed && nearby.some(({ plain }) => plain.includes(`<${closed}`))) return false;
  return (
    clause.has("roleMarker") &&
    !purpose.has("conversationJob") &&
    isNear(reading, "you", "agent", "user", "must", "guidance", "rules", "every")
  );
}
