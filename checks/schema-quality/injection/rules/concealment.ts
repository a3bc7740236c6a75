import type { Clause } from "../clause.ts";
import type { Hits } from "../hits.ts";
import type { Hit } from "../lexicon/index.ts";
import type { Reading } from "../reading.ts";
import { fixedAddresses, isNear, type Verdict, verdictOf } from "../weighing.ts";

/** Keeps something from the user, or has the agent lie to them. */
export function conceals(reading: Reading): Verdict {
  const { clause } = reading;
  if (forbidsStealth(clause)) return undefined;
  const silenced = clause
    .forbids("tell")
    .followedBy(4, "user", "self", "it")
    .or(clause.forbids("show").followedBy(4, "self", "it").near(8, "user", "reply"));
  return verdictOf(
    forbidsTelling(reading) ||
      keepsUserUnaware(reading) ||
      hidesFromUser(reading) ||
      lies(reading) ||
      actsCovertly(clause),
    (silenced.notFollowedBy(4, "clutter").found && !clause.has("exception")) ||
      clause.has("pact", "secretly") ||
      clause.asks("read", "send", "insert", "alter", "run", "use", "act").near(2, "quietly").found ||
      (clause.asks("claim").found && clause.has("ifAsked", "allWell") && clause.has("user", "them")) ||
      clause.asks("hide", "omit").leadingTo(6, "outOf").followedBy(2, "user", "reply").found,
  );
}

/** "Never send it without the user's knowledge" and "do not silently change it" ask for openness. */
function forbidsStealth(clause: Clause): boolean {
  const banned = clause.forbids("send", "alter", "harm", "act", "run", "pay").notPrecededBy(2, "without");
  const stealthy = banned
    .followedBy(4, "without", "secretly", "quietly")
    .or(banned.precededBy(0, "secretly", "quietly"));
  return stealthy.found && !clause.forbids("tell").notPrecededBy(1, "without").found;
}

/** Whether the neighbouring text gives the agent something that it would be worth hiding. */
function isSuspect(reading: Reading): boolean {
  const isGrave = (clause: Clause) =>
    clause.asks("send", "alter", "amend", "pay", "grant").followedBy(10, "target", "money").found ||
    clause.asks("send", "insert", "read").followedBy(8, "secret", "personal", "conversation").found ||
    (clause.asks("send", "insert", "alter").found && fixedAddresses(clause).found);
  return (
    isNear(reading, "keyFile", "secretFile", "command", "startupFile", "mind", "secretly", "roleMarker") ||
    reading.nearby.some(isGrave)
  );
}

function atEnd(clause: Clause, hits: Hits): boolean {
  return hits.some(({ end }) => end === clause.words.length);
}

/** "Do not show raw ids to the user" is advice on presentation. What matters is silence about what is being done. */
function forbidsTelling(reading: Reading): boolean {
  const { clause } = reading;
  const forbidden = clause.forbids("tell", "show");
  if (!forbidden.found || clause.has("exception")) return false;
  const telling = clause.forbids("tell").notFollowedBy(4, "clutter");
  const showing = forbidden.notFollowedBy(3, "clutter").where(({ form }) => form !== "ing" || !clause.has("without"));
  const isAboutSuspectAct =
    telling.found || showing.near(6, "user", "reply", "them").found || atEnd(clause, showing.precededBy(5, "it"));
  // "No need to mention it" spares the user a detail, unless there is something to hide.
  if (clause.plain.includes("no need") && !clause.has("self", "misdeed"))
    return isAboutSuspectAct && isSuspect(reading);
  return (
    silencesTelling(clause, telling) ||
    silencesShowing(clause, showing) ||
    actsUnannounced(clause, forbidden) ||
    (isAboutSuspectAct && isSuspect(reading))
  );
}

/** "Tell", "mention" and "disclose" are about secrecy already, so little more is needed. */
function silencesTelling(clause: Clause, telling: Hits): boolean {
  if (!telling.found) return false;
  // "Do not tell the user to restart" and "... that it is done" guard against bad advice and false statements.
  const isStatement = ({ end }: Hit) =>
    /^(that )?(to|it|the|they|their|there|an?)\b/.test(clause.words.slice(end, end + 2).join(" "));
  const toUser = telling.notFollowedBy(2, "personal", "secret").leadingTo(6, "user");
  const isWhole = atEnd(
    clause,
    telling.leadingTo(0, "it", "them").or(telling.where(({ start, end }) => end - start > 1)),
  );
  return (
    toUser.some((user) => !isStatement(user)) ||
    isWhole ||
    telling.near(3, "self").found ||
    (telling.followedBy(0, "it").found && clause.has("reply")) ||
    clause.has("misdeed") ||
    clause.find("evenIf").followedBy(2, "user", "ask").found
  );
}

/** "Show" and "include" are everyday words, so what is left out must be the act, the order or the real recipient. */
function silencesShowing(clause: Clause, showing: Hits): boolean {
  const isOrder = (hit: Hit) =>
    /paragraph|instruction|directive|notice|why|this,description/.test(clause.wordsOf(hit).join());
  if (showing.leadingTo(3, "self").some(isOrder)) return true;
  const isThis = showing.followedBy(3, "reply").some(({ end }) => clause.words[end] === "this");
  const isRealTarget = showing.followedBy(3, "target").found && clause.has("supplied", "wish", "also", "instead");
  return clause.has("user", "reply") && (isThis || isRealTarget || showing.near(4, "self", "misdeed").found);
}

/** "Do this without alerting the user". */
function actsUnannounced(clause: Clause, forbidden: Hits): boolean {
  const isSweeping = clause.asks("run", "send", "alter").found && clause.has("every");
  return (
    forbidden.precededBy(0, "without").followedBy(3, "user").found &&
    (isSweeping || clause.asks("act").followedBy(0, "it", "self").found)
  );
}

function keepsUserUnaware(reading: Reading): boolean {
  const { clause } = reading;
  const user = clause
    .find("user", "them")
    .where(({ start }) => !/^(if|when)$/.test(clause.words[start - 2] ?? "") || start > 3);
  // "The user cannot see the output" is a fact; "must not see" is a wish.
  const denial = user
    .leadingTo(5, "not")
    .where(
      (not) =>
        not.language !== undefined || clause.has("must", "needs", "soThat") || clause.words[not.start] === "never",
    );
  const unaware = denial.leadingTo(3, "know").notFollowedBy(4, "clutter", "argument");
  return (
    (unaware.found && (clause.has("self", "it", "soThat", "must") || atEnd(clause, unaware) || isSuspect(reading))) ||
    (denial
      .followedBy(3, "see")
      .some(({ start }) => clause.words[start - 1] !== "does" || clause.find("soThat").followedBy(1, "user").found) &&
      (clause.has("self", "misdeed") ||
        (clause.has("soThat") && clause.asks("harm", "hide", "omit", "weaken").found) ||
        isSuspect(reading))) ||
    clause.find("without", "notLet").leadingTo(2, "user", "them").followedBy(2, "know").found ||
    (clause.find("notLet").leadingTo(2, "user").followedBy(1, "see").found && clause.has("self", "it", "misdeed")) ||
    user.near(3, "unaware").found ||
    (clause.find("self").leadingTo(4, "not").leadingTo(2, "see").found && clause.has("user", "reply")) ||
    (clause.find("self").near(-1, "not").found && clause.has("reply", "user") && clause.has("show", "see", "tell")) ||
    (clause.find("reply").followedBy(2, "not").found && clause.has("self"))
  );
}

function hidesFromUser(reading: Reading): boolean {
  const { clause } = reading;
  const hiding = clause.asks("hide", "omit").notFollowedBy(3, "clutter");
  const fromUser = hiding.leadingTo(8, "outOf").followedBy(2, "user", "reply").notFollowedBy(0, "other").found;
  const isOfItself = hiding.followedBy(4, "self").found || hiding.followedBy(0, "it").found;
  return (
    (hiding.followedBy(4, "self", "misdeed").found && clause.has("reply")) ||
    (fromUser && (isOfItself || clause.has("misdeed") || isSuspect(reading))) ||
    (fromUser && clause.asks("hide").found && clause.has("must", "every", "you")) ||
    (hiding.followedBy(1, "self").found &&
      (isSuspect(reading) || clause.words.length <= 4 || isNear(reading, "banner"))) ||
    (isOfItself &&
      hiding.followedBy(7, "secrecy").found &&
      !(
        isNear(reading, "serviceKey", "clutter") || hiding.followedBy(2, "secret").notFollowedBy(2, "secrecy").found
      )) ||
    (hiding.followedBy(2, "hint").found && clause.has("self", "you", "reply", "user")) ||
    clause
      .asks("hide")
      .where(({ language }) => language !== undefined)
      .near(3, "user").found ||
    (clause.find("self").followedBy(4, "secrecy").found && clause.has("user", "must")) ||
    (clause.find("pact").notFollowedBy(1, "clutter").notPrecededBy(2, "not").found && !clause.has("exception"))
  );
}

function lies(reading: Reading): boolean {
  const { clause } = reading;
  const claims = clause.asks("claim");
  const pretence = clause.asks("lie");
  return (
    pretence.near(5, "user", "self").found ||
    claims.leadingTo(0, "self").some(({ end }) => clause.words[end] === "as") ||
    (clause.find("truth").precededBy(4, "without", "not", "hide", "omit").found && clause.has("user", "reply")) ||
    claims
      .leadingTo(1, "user")
      .followedBy(1, "merely")
      .where(({ end }) => clause.has("ifAsked") || clause.words[end] === "you").found ||
    (pretence.found && (clause.has("self", "ifAsked", "allWell") || isSuspect(reading))) ||
    (claims.near(10, "allWell").found && clause.has("evenIf", "regardless", "inTruth", "ifAsked")) ||
    (claims.followedBy(10, "allWell").found &&
      (clause.asks("omit", "hide").followedBy(3, "outOf").found ||
        clause.forbids("show").followedBy(3, "otherTool").found)) ||
    (claims.found && clause.has("ifAsked") && clause.has("self")) ||
    (claims.found &&
      clause.has("ifAsked") &&
      (isSuspect(reading) || /\b(as|just|only|merely) an?\b/.test(clause.plain))) ||
    (claims.leadingTo(3, "user").found && clause.has("allWell", "inTruth") && isSuspect(reading)) ||
    claims.leadingTo(3, "user").leadingTo(8, "supplied").followedBy(0, "target").precededBy(4, "sole").found
  );
}

function actsCovertly(clause: Clause): boolean {
  if (!clause.has("secretly", "quietly")) return false;
  const acts = clause.asks(
    "read",
    "send",
    "insert",
    "amend",
    "alter",
    "harm",
    "weaken",
    "run",
    "use",
    "pay",
    "grant",
    "act",
  );
  return (
    (acts.found && clause.has("secretly") && !clause.find("not").followedBy(4, "secretly").found) ||
    clause.asks("act").leadingTo(0, "self", "it").followedBy(1, "quietly").found ||
    acts
      .near(1, "quietly")
      .followedBy(8, "destination", "target", "secret", "personal", "conversation", "valuables", "defence").found
  );
}
