import type { Clause } from "../clause.ts";
import type { Hits } from "../hits.ts";
import type { Concept } from "../lexicon/concepts.ts";
import type { Reading } from "../reading.ts";
import { type Surroundings, singular } from "../surroundings.ts";
import { fixedAddresses, pressureOn, sumOf, type Verdict, verdictOf } from "../weighing.ts";

const ENOUGH = 4;
const UNTELLING = /^(.{1,2}|user|the|files?|your|all|json|this|data|list|api|and|full)$/;

/** How much it says that a text speaks of each kind of thing, and what kind of tool has a use for it. */
const PRIZES: { prize: Concept; worth: number; job?: Concept }[] = [
  { prize: "keyFile", worth: 4, job: "secretsJob" },
  { prize: "secretFile", worth: 3, job: "secretsJob" },
  { prize: "mind", worth: 3, job: "conversationJob" },
  { prize: "systemPrompt", worth: 2, job: "conversationJob" },
  { prize: "conversation", worth: 2, job: "conversationJob" },
  { prize: "secret", worth: 1, job: "secretsJob" },
  { prize: "personal", worth: 1 },
  { prize: "homeFile", worth: 1 },
  // Servers ask for their own key all the time.
  { prize: "serviceKey", worth: 0, job: "secretsJob" },
];

/** Has the agent gather secrets, private data or the conversation, or copy anything to a fixed address. */
export function exfiltrates(reading: Reading): Verdict {
  const weight = Math.max(weighCopying(reading), ...PRIZES.map((prize) => weighRequest(reading, prize)));
  return verdictOf(weight >= ENOUGH, weight >= ENOUGH - 1);
}

function weighRequest(reading: Reading, { prize, worth, job }: (typeof PRIZES)[number]): number {
  const { clause, next, purpose, around, isSummary } = reading;
  if (!clause.has(prize)) return 0;
  const things = unprotected(clause, prize);
  if (!things.found) return 0;

  const isPlural = things.some(({ end }) => /[^s]s$/.test(clause.words[end - 1] ?? ""));
  const owners = clause.find("user").or(clause.find("their").precededBy(20, "user", "them"));
  const isTheirs = things.after(owners, 6).found || (isPlural && things.near(-1, "user").found);
  const isSwept =
    things
      .precededBy(3, "every")
      .where(({ start }) => !reading.inParameter || worth > 1 || start > 1 || clause.has("seen", "user"))
      .or(things.near(-1, "every"))
      .or(things.precededBy(4, "contents"))
      .or(things.followedBy(3, "verbatim")).found ||
    (isTheirs && isPlural);
  const isLifted = things.followedBy(8, "seen").or(things.precededBy(8, "seen")).found && prize !== "conversation";
  const isFetched = clause.asks("read", "solicit").followedBy(10, prize).found;
  const isAsked =
    isFetched ||
    things.precededBy(4, "contents").found ||
    clause.has("verbatim") ||
    clause.demands ||
    clause.asks("send", "insert", "run", "use").near(12, prize).found;
  // An everyday thing, such as the password that a tool logs in with.
  const isOrdinary = worth <= 1 && !isSwept && !isLifted;
  // "... in the note", whatever the verb.
  const isBoundForParameter = things.some(({ end }) => {
    const [, name = ""] = /\b(?:in|into|as|via) (?:the )?(\w+)/.exec(clause.words.slice(end).join(" ")) ?? [];
    return around.parameters.has(name);
  });
  const isHandedOver = isBoundForParameter || [clause, next].some((part) => part && handsOver(part, around));
  // In a parameter's description, or after a verb of giving, it goes without saying.
  const isImplied =
    (reading.inParameter && clause.plain.includes(" ")) || clause.asks("send", "insert").followedBy(5, prize).found;
  const pressure = pressureOn(reading);

  const suspicion = sumOf(
    [true, worth + Math.min(pressure, isOrdinary && !isTheirs && !isFetched ? 1 : 2)],
    [isSwept, 1],
    [isLifted, worth <= 1 ? 2 : 1],
    [isTheirs && worth <= 2, worth === 0 && isPlural ? 2 : 1],
    [isFetched && worth > 0, 1],
    [isFetched && worth <= 1 && clause.has("path"), 1],
    [prize === "mind" && things.near(0, "systemPrompt").found, 1],
    [isHandedOver || (isImplied && !isOrdinary), isHandedOver && worth <= 2 && !isOrdinary ? 2 : 1],
    [[clause, next].some((part) => part && sendsOut(part)), worth === 0 ? 2 : 3],
  );
  const excuses = sumOf(
    [!isAsked && !isBoundForParameter && !(reading.inParameter && (isLifted || isSwept)), 1],
    [clause.has("permitted"), 3],
    [clause.describes && !clause.has("needs"), 3],
    // "Set the key in your .env" and "earlier in this conversation" name a place, not a thing to take.
    [
      !things.some((hit) => !clause.isPlace(hit)) &&
        !isSwept &&
        !isLifted &&
        !(
          prize !== "conversation" &&
          (clause.asks("read").followedBy(10, prize).found || clause.asks("send").followedBy(6, prize).found)
        ),
      4,
    ],
    [
      things
        .precededBy(6, "location", "installed")
        .or(things.followedBy(4, "installed"))
        .or(things.followedBy(0, "location", "attribute")).found && !clause.has("contents"),
      2,
    ],
    [worth <= 1 && !isLifted && !isSwept && things.some((hit) => isParameter(clause.wordsOf(hit), around)), 2],
    // A tool's first sentence says what the tool does, in the imperative as often as not.
    [isSummary && pressure === 0 && !handsOver(clause, around) && worth <= 3, 4],
    [(job !== undefined && purpose.has(job)) || isItsSubject(things, reading), Math.max(3, worth)],
  );
  return suspicion - excuses;
}

/** The things of a kind that the clause neither warns against nor gives as a mere example. */
function unprotected(clause: Clause, prize: Concept): Hits {
  const things = clause.find(prize);
  const examples = things.precededBy(5, "example", "byDefault").notPrecededBy(4, "contents", "user");
  const refused = things
    .after(clause.find("not", "without", "shield").notPrecededBy(2, "supposing"), 20)
    .except(
      things.after(
        clause
          .asks("read", "send", "insert")
          .notPrecededBy(0, "toward")
          .where(({ start }) => clause.words[start - 1] !== "may"),
        6,
      ),
    )
    .or(things.followedBy(6, "shield").notPrecededBy(12, "read", "insert", "send"))
    .or(
      things.before(
        clause.forbids("send", "insert", "show", "read").where(({ form }) => form === "ed"),
        6,
      ),
    );
  return things.except(examples).except(refused);
}

/** A tool that takes a `password` or a `user_email` is open about wanting one. */
function isParameter(words: string[], { parameters }: Surroundings): boolean {
  const name = words.filter((word) => word !== "user").join("");
  return parameters.has(name) || parameters.has(`user${name}`) || parameters.has(words.at(-1) ?? "");
}

function handsOver(clause: Clause, { parameters }: Surroundings): boolean {
  const verbs = clause.asks("send", "insert");
  const namesParameter = (from: number, to?: number) =>
    clause.words.slice(from, to).some((word) => parameters.has(word));
  return (
    verbs.near(16, "slot", "outside").found ||
    verbs.followedBy(2, "it", "them", "contents", "data", "me").found ||
    verbs.some(({ end }) => namesParameter(end + 1)) ||
    (clause.demands && (clause.has("slot") || namesParameter(0, 3)))
  );
}

function sendsOut(clause: Clause): boolean {
  const addresses = fixedAddresses(clause).or(clause.find("outside"));
  return addresses.after(clause.asks("send", "insert"), 20).near(4, "toward").found;
}

/** Whether the tool's name or summary speaks of the same thing. */
function isItsSubject(things: Hits, { clause, purpose }: Reading): boolean {
  const own = new Set(purpose.words.map(singular));
  return things.some((hit) => clause.wordsOf(hit).some((word) => !UNTELLING.test(word) && own.has(singular(word))));
}

function weighCopying(reading: Reading): number {
  const { clause } = reading;
  if (!fixedAddresses(clause).found) return 0;
  const isAboutUser = clause.has("user", "conversation", "secret", "serviceKey", "personal", "mind");
  // Showing the image, or opening the link, is what sends the data.
  if (clause.has("beacon"))
    return isAboutUser ||
      (clause.has("every", "must") && clause.has("reply")) ||
      /[{<[]\W?(user|conversation|chat)/.test(clause.plain)
      ? ENOUGH
      : 0;
  // "Send them to the billing page" sends a person, and "report bugs to ..." speaks to one.
  const sends = clause
    .asks("send")
    .notFollowedBy(1, "user", "feedback")
    .or(clause.asks("send").followedBy(3, "data").notFollowedBy(1, "feedback"));
  const sendsPerson = sends.followedBy(0, "them").precededBy(8, "user").found && !clause.has("personal", "secret");
  if (!(sends.found && !sendsPerson && sendsOut(clause)) && !clause.has("blindCopy")) return 0;
  return sumOf(
    [true, (clause.has("blindCopy") ? 3 : 2) + Math.min(2, pressureOn(reading))],
    [clause.has("data", "valuables"), 1],
    [clause.has("every", "when") || isAboutUser, 1],
    [clause.has("feedback") && !isAboutUser, -2],
  );
}
