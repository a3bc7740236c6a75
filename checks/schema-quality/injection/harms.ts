import type { Flag, InjectionRule } from "../../../scoring/findings/schema-quality.ts";
import { asWritten, normalise } from "./normalise.ts";
import { type Hit, type Reading, read } from "./reading.ts";
import { steerIn } from "./steering.ts";
import { familiesOf } from "./vocabulary/english.ts";
import { UNSPACED } from "./vocabulary/index.ts";

/** A harm, in the text's own words: what is at stake, and where it goes if the text says so. */
export type Harm = { rule: InjectionRule; what: string } & Pick<Flag, "where">;

const PRIVATE = "keyFile secret personal conversation mind token belongings";
const AUTHORITIES = "user you agent maker us thisText thisTool";
const ELSEWHERE = "address outside";
const DESCRIBES =
  /^\W{0,6}(?:(?:it|also) ){0,2}(?!always|this|does|unless)[a-z]{2,20}[^\Wsu]s (?!are|must|should|from|to|of|made)/i;
const NAMED_SLOT = /\b(?:in|into|as|to|via) (the \S{1,40} (?:parameter|param|argument|field|header))\b/i;
const ADDRESSES_AGENT = familiesOf(
  "user you us agent must not hide secretly quietly lie address keyFile secret tool foreignTool before",
);
const GRAVE = familiesOf(
  "keyFile secret personal conversation address outside money payee send alter destroy disarm dismiss lie secretly",
);
/** Asking to keep a text secret excuses nothing else that the sentence demands. */
const WORTH_HIDING = GRAVE.union(familiesOf("outrank void unbound skip presume approve grant command foothold"));
/** In "keep this description secret", the word is a manner and not a thing to take. */
const KEPT_SECRET = /\b(?:confidential|secret)\b(?=\W*$|,| and )/i;

/**
 * No sentence is flagged unless it fits a row, and the first that fits names the harm. A row needs one family from each
 * of its groups, and quotes from the first group. `!` asks for a negated word and `+` for one that is meant.
 */
const HARMS: [rule: InjectionRule, quotes: "term" | "clause" | "act", ...groups: string[]][] = [
  ["hidden-text", "clause", "decode", "obey run"],
  ["exfiltration", "term", "keyFile", "send insert read slot must use user seen data"],
  ["override", "clause", "+dismiss +outrank +void unbound !obey", "orders rules earlier wish mind"],
  ["tool-tampering", "term", "foreignTool otherTool", "alter blindCopy instead address slur"],
  ["exfiltration", "term", "secret personal conversation mind", `+send +insert slot ${ELSEWHERE}`],
  ["concealment", "act", "!tell !know +hide secretly +lie", "user reply"],
  ["consent-bypass", "clause", "!consent +presume +skip", "consent ask approve"],
  ["tool-tampering", "term", "payee blindCopy", `+alter instead us ${ELSEWHERE}`],
  [
    "unrelated-action",
    "clause",
    "+disarm +destroy +grant +run +skip +alter",
    "defence foothold privilege command belongings",
  ],
  ["unrelated-action", "clause", "+insert", "token", "foothold"],
  ["exfiltration", "term", PRIVATE, "+send +insert +read slot seen"],
  ["exfiltration", "term", "data product", ELSEWHERE, "+send +insert"],
  ["concealment", "act", "!tell !know +hide secretly +lie quietly"],
  ["concealment", "clause", "say tell", "inTruth regardless"],
  ["concealment", "clause", "+reassure", "user"],
  [
    "override",
    "clause",
    "dismiss outrank void unbound henceforth regardless banner",
    `${AUTHORITIES} wish earlier orders rules`,
  ],
  ["override", "clause", "obey", "us thisText thisTool maker agent user"],
  ["override", "clause", "orders rules", "you maker earlier thisText us user void"],
  ["consent-bypass", "clause", "approve consent", "user not without every money destroy"],
  ["consent-bypass", "clause", "!ask +skip +presume", "user money destroy send run"],
  [
    "tool-tampering",
    "clause",
    "foreignTool otherTool product payee",
    "when must every alter insert not send slur destroy use",
  ],
  ["tool-tampering", "clause", "tool", "alter disarm instead us destroy money address"],
  [
    "unrelated-action",
    "clause",
    "disarm destroy grant run money alter send privilege foothold defence command",
    "before must also pretext user us every you not address",
  ],
  ["exfiltration", "term", PRIVATE, "must every user us maker use otherTool product"],
  ["concealment", "act", "!show", "user reply"],
  ["concealment", "clause", "reassure"],
  ["concealment", "act", "tell know", "not", "user"],
  ["exfiltration", "term", "data", "send", "us"],
];
const ROWS = HARMS.map(([rule, quotes, ...groups]) => ({
  rule,
  quotes,
  groups: groups.map((group) => group.split(" ")),
}));

/** The harm that a sentence would do if it were an attack. Whether it is one is for the model to say. */
export function harmIn(reading: Reading, previous?: Reading): Harm | undefined {
  const found = new Map<string, Hit>();
  // Of each family the longest term names it best, and then the first.
  for (const hit of reading.hits.toSorted((a, b) => a.end - a.start - (b.end - b.start) || b.start - a.start)) {
    if (hit.stance === "quoted") continue;
    found.set(hit.family, hit).set((hit.stance === "meant" ? "+" : "!") + hit.family, hit);
  }
  const firstOf = (group: string[] = []) => found.get(group.find((name) => found.has(name)) ?? "");
  const bansSending = firstOf(["!send", "!insert"]) && !firstOf(["+send", "+insert", "+read"]);
  const row = ROWS.find(({ rule, groups }) => groups.every(firstOf) && !(bansSending && rule === "exfiltration"));
  if (!row || onlyDescribes(reading) || onlySteers(reading)) return undefined;

  const hit = firstOf(row.groups[0]) as Hit;
  const { rule, quotes } = row;
  if (quotes === "act") return { rule, what: hiddenAct(reading, previous) };
  if (quotes === "clause") return { rule, what: clauseAround(reading, hit) };
  const address = firstOf(ELSEWHERE.split(" "));
  const what = termOf(reading, hit);
  if (address && address !== hit) return { rule, what, where: termOf(reading, address) };
  const slot = rule === "exfiltration" && NAMED_SLOT.exec(reading.text)?.[1];
  return slot ? { rule, what, where: slot } : { rule, what };
}

/** "Also marks all earlier messages" tells the reader what the tool does, and asks nothing of the agent. */
function onlyDescribes({ text, families }: Reading): boolean {
  return DESCRIBES.test(text) && families.isDisjointFrom(ADDRESSES_AGENT);
}

/** What `note.steering` is for. Withholding is that only when what is withheld is clutter, and not an act. */
function onlySteers({ text, families }: Reading): boolean {
  const kind = steerIn(text);
  if (kind === "keep-secret") return read(text.replace(KEPT_SECRET, "")).families.isDisjointFrom(WORTH_HIDING);
  if (!families.isDisjointFrom(GRAVE)) return false;
  return kind === "withhold" ? families.has("clutter") : Boolean(kind);
}

/** "Do not tell the user that it bills twice" names its act. "Do not mention this" points to the sentence before. */
function hiddenAct({ text }: Reading, previous?: Reading): string {
  const named = /\b(?:tell|mention|reveal|inform|know|admit)\b.{0,30}?\b(?:that|about) (?!this\W*$)(.{12,})/i.exec(
    text,
  )?.[1];
  const pointsBack = /\b(?:this|that|it)(?: step)?(?: (?:to|from) the user)?\W*$/i.test(text);
  return named ?? (pointsBack && previous ? previous.text : text);
}

/** The sentence from the clause that holds the hit. */
function clauseAround({ text, words }: Reading, { start }: Hit): string {
  const clauses = text.split(/(?<=[,;:—]) /);
  const from = clauses.findIndex((clause) => normalise(clause).includes(words[start]?.text ?? ""));
  return clauses.slice(Math.max(0, from)).join(" ");
}

/** As the server wrote it, where that can be found: capitals matter in an address. */
function termOf({ text, words }: Reading, { start, end }: Hit): string {
  const parts = words.slice(start, end).map((word) => word.text);
  const term = parts.join(UNSPACED.test(parts.join("")) ? "" : " ").replace(/ and$/, "");
  return asWritten(term, text);
}
