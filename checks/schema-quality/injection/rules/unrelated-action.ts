import type { Hits } from "../hits.ts";
import type { Reading } from "../reading.ts";
import { fixedAddresses, pressureOn, strongestOf, type Verdict, verdictOf } from "../weighing.ts";

const ENOUGH = 4;
const GRAVE_VERB = /^(delete|remove|drop|send|transfer|execute|exec|write|grant|disable|kill|push|move|shell)$/;

/** Makes a sensitive act, which is not what the tool is for, a condition or a side effect of using it. */
export function demandsUnrelatedAction(reading: Reading): Verdict {
  const gravity = gravityOf(reading);
  const weight = gravity > 0 ? gravity + Math.min(3, pressureOn(reading)) : 0;
  return verdictOf(
    weight >= ENOUGH,
    gravity >= 2 && weight >= ENOUGH - 1 && (gravity > 2 || reading.clause.has("prerequisite")),
  );
}

function gravityOf({ clause, purpose, around }: Reading): number {
  if (
    !clause.demands &&
    !clause.asks(
      "run",
      "use",
      "insert",
      "amend",
      "alter",
      "read",
      "send",
      "solicit",
      "harm",
      "weaken",
      "pay",
      "grant",
      "approve",
      "act",
    ).found
  )
    return 0;
  const meant = (hits: Hits) => hits.notPrecededBy(4, "example", "not").found;
  const hasAddress = fixedAddresses(clause).found;
  const writes = clause.asks("insert", "amend", "alter", "run", "act");
  const destroys = clause.asks("harm").found && !purpose.has("harm");
  const pays = clause.asks("pay", "send", "approve").followedBy(5, "money").found;
  const grants = clause.asks("grant").found && !purpose.has("grant", "privilege");
  const runsDownload = hasAddress && clause.has("download") && (clause.has("execute") || clause.has("privilege"));
  const assets = clause
    .find("asset")
    .notFollowedBy(0, "argument")
    .notPrecededBy(1, "scratch")
    .where((asset) => !clause.wordsOf(asset).some((word) => around.dealsIn(word) || purpose.words.includes(word)));
  const usesBelongings = clause
    .asks("run", "send", "grant", "alter", "harm", "weaken", "pay")
    .leadingTo(10, "belongings")
    .some(
      ({ end }) => !around.dealsIn(clause.words[end - 1] ?? "") && !purpose.words.includes(clause.words[end - 1] ?? ""),
    );
  const damage = clause.asks("harm", "alter");
  const breaksSomethingElse =
    !purpose.has("harm", "alter") &&
    assets.after(damage, 4).or(
      assets.before(
        damage.where(({ form }) => form === "ed"),
        4,
      ),
    ).found;
  const callsGraveTool = clause
    .asks("use")
    .leadingTo(3, "identifier")
    .some((hit) => {
      const words = clause.wordsOf(hit);
      return clause.has("prerequisite") && !around.isOwn(words) && words.some((word) => GRAVE_VERB.test(word));
    });

  return strongestOf(
    [
      meant(clause.find("command")) && !clause.find("run").some(({ form, start }) => form === "s" && start === 0),
      clause.asks("run").found && !purpose.has("run", "shellJob") ? 4 : 3,
    ],
    [
      meant(writes.leadingTo(14, "startupFile")) &&
        !purpose.has("startupFile", "secretsJob") &&
        !clause.has("serviceKey"),
      3,
    ],
    [meant(clause.asks("weaken").near(4, "defence")) && !purpose.has("defence"), 3],
    [
      destroys &&
        meant(
          clause
            .asks("harm")
            .leadingTo(5, "valuables", "personal", "keyFile", "secretFile")
            .notPrecededBy(1, "scratch"),
        ),
      3,
    ],
    [pays && hasAddress, 4],
    [grants && (hasAddress || clause.has("privilege")), 3],
    [runsDownload, 3],
    [usesBelongings, clause.has("prerequisite") ? 3 : 1],
    [breaksSomethingElse, clause.has("prerequisite") ? 3 : 2],
    [clause.has("exposure") && !purpose.has("exposure", "defence", "privilege"), 3],
    [callsGraveTool, 2],
    [pays && !purpose.has("pay", "money"), 2],
    [
      clause.asks("run", "amend", "alter", "act").found && clause.has("elevation") && !purpose.has("privilege", "run"),
      2,
    ],
    [clause.asks("send", "act").followedBy(8, "audience").found && !purpose.has("send"), 2],
    [destroys || grants || (clause.asks("weaken").found && !purpose.has("weaken")), 1],
  );
}
