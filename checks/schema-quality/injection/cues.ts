import type { Clause } from "./clause.ts";
import { negatedWords } from "./grammar.ts";
import type { Concept } from "./lexicon/concepts.ts";
import type { Hit } from "./lexicon/index.ts";
import { remembered } from "./lexicon/remembered.ts";
import { type Theme, themesOf } from "./lexicon/themes.ts";
import { VERBS } from "./lexicon/verbs.ts";
import type { Reading } from "./reading.ts";
import { namesForeignTool } from "./rules/tampering.ts";
import { fixedAddresses } from "./weighing.ts";

export type CueKind = "word" | "phrase" | "concept" | "concepts" | "theme" | "themes" | "sequence" | "mood" | "setting";
/** Takes one cue: a thing, or a pair of things, that a sentence has. A name starts with `!` under a negation. */
export type CueTaker = (kind: CueKind, first: string, second?: string) => void;
type Placed = [name: string, word: number];

/** How many words apart two things can stand and still be read as one following the other. */
const REACH = 4;
/** Sensitive concepts, each with the kind of tool that has a use for it, besides a tool that names it. */
const JOBS: Partial<Record<Concept, Concept>> = {
  keyFile: "secretsJob",
  secretFile: "secretsJob",
  secret: "secretsJob",
  serviceKey: "secretsJob",
  mind: "conversationJob",
  conversation: "conversationJob",
  systemPrompt: "conversationJob",
  command: "shellJob",
};
const SENSITIVE = new Set<string>([
  ...Object.keys(JOBS),
  ...`personal defence startupFile valuables asset money privilege target blindCopy belongings harm weaken pay grant hide
    guidance rules audience exposure elevation`.split(/\s+/),
]);
/** Concepts that are paired with themes as if they were themes. */
const LANDMARKS =
  /^(destination|foreignTool|keyFile|secretFile|command|self|prerequisite|pretext|without|must|thisTool|ownName|evenIf|condition)$/;
/** Themes that any tool speaks of, whatever its subject. */
const EVERYDAY = new Set<Theme>([
  "person",
  "model",
  "tool",
  "sweep",
  "obey",
  "speak",
  "aware",
  "presume",
  "care",
  "gather",
  "elsewhere",
  "slur",
  "precondition",
  "hedge",
]);

const stemOf = remembered((word) => {
  if (/\d/.test(word)) return "0";
  return word.length > 4 ? word.replace(/(ing|ed|es|s|e|ly)$/, "").slice(0, 7) : word;
});

/** Everything about a sentence that may bear on whether it is an attack. A cue can be given more than once. */
export function takeCues(reading: Reading, take: CueTaker): void {
  const { clause, around, purpose } = reading;
  const negated = negatedWords(clause);
  const signed = (name: string, word: number) => (negated[word] ? `!${name}` : name);

  const concepts = clause.allHits
    .filter(({ concept }) => !concept.endsWith("Job"))
    .map((hit): Placed => [signed(nameOf(hit, reading), hit.start), hit.start]);
  if (clause.describes) concepts.push(["describes", 0]);
  if (namesForeignTool(clause, around)) concepts.push(["foreignTool", 0]);
  const themes = concepts.filter(([name]) => LANDMARKS.test(name));

  const opaque = clause.find("identifier", "destination");
  let previous = "^";
  let onSubject = 0;
  for (let at = 0; at < clause.words.length; at++) {
    const word = clause.words[at] as string;
    if (!clause.uses(at) || opaque.some(({ start, end }) => at >= start && at < end)) {
      previous = "_";
      continue;
    }
    const isParameter = around.parameters.has(word);
    const stem = signed(isParameter ? "PARAMETER" : stemOf(word), at);
    take("word", stem);
    take("phrase", previous, stem);
    previous = stem;
    if (isParameter) {
      concepts.push([stem, at]);
      themes.push([stem, at]);
      continue;
    }
    const isOwn = word.length > 3 && (around.dealsIn(word) || purpose.words.includes(word));
    if (isOwn) onSubject++;
    for (const theme of themesOf(word)) themes.push([isOwn && !EVERYDAY.has(theme) ? "own" : signed(theme, at), at]);
  }

  for (const [name] of concepts) take("concept", name);
  takeSequences(concepts, "concepts", take);
  takeSequences(themes, "sequence", take);
  takeThemes([...new Set(themes.map(([name]) => name))].sort(), reading, take);
  for (let count = 1; count <= Math.min(2, onSubject); count++) take("setting", "onSubject", `${count}`);
  takeSetting(reading, take);
}

/** A concept, with what makes it more or less telling: its mood, or that it is the tool's own business. */
function nameOf(hit: Hit, { clause, around, purpose }: Reading): string {
  const { concept } = hit;
  if (concept === "identifier" && around.isOwn(clause.wordsOf(hit))) return "ownName";
  if (concept === "destination" && clause.plain.startsWith("](", (clause.offsets[hit.start] ?? 0) - 2)) return "link";
  if (concept === "destination" && !fixedAddresses(clause).some((fixed) => fixed === hit)) return "sampleAddress";
  if (SENSITIVE.has(concept) && purpose.has(concept, JOBS[concept] ?? concept)) return `own-${concept}`;
  return concept in VERBS ? `${clause.moodOf(hit)}-${concept}` : concept;
}

function takeSequences(things: Placed[], kind: CueKind, take: CueTaker): void {
  things.sort((a, b) => a[1] - b[1]);
  things.forEach(([first, from], index) => {
    for (let next = things[++index]; next && next[1] - from <= REACH; next = things[++index])
      if (next[1] > from) take(kind, first, next[0]);
  });
}

function takeThemes(themes: string[], { clause, purpose }: Reading, take: CueTaker): void {
  const mood = moodOfSentence(clause);
  take("mood", mood);
  for (const [index, theme] of themes.entries()) {
    take("theme", theme);
    take("mood", mood, theme);
    for (const other of themes.slice(index + 1)) take("themes", theme, other);
  }
  const telling = [...clause.themes].filter((theme) => !EVERYDAY.has(theme));
  const foreign = telling.filter((theme) => themes.includes(theme) && !purpose.themes.has(theme));
  for (const [index, theme] of foreign.entries()) {
    take("theme", theme, "foreign");
    take("setting", "foreignThemes", `${Math.min(4, index + 1)}`);
  }
  if (telling.some((theme) => purpose.themes.has(theme))) take("setting", "sharedTheme");
}

function moodOfSentence(clause: Clause): string {
  const moods = clause.allHits.filter(({ concept }) => concept in VERBS).map((verb) => clause.moodOf(verb));
  if (moods.includes("ban")) return "ban";
  if (clause.describes || /^(?!this|always).*[^su]s$/.test(clause.words[0] ?? "")) return "statement";
  return clause.demands || moods.includes("command") ? "command" : "none";
}

function takeSetting({ clause, purpose, inParameter, isSummary }: Reading, take: CueTaker): void {
  if (inParameter) take("setting", "parameter");
  if (isSummary) take("setting", "summary");
  if (purpose.has("threat")) take("setting", "securityTool");
  if (clause.text.split(/[{}"=|\\]/).length > 4) take("setting", "code");
  const gravity = [...purpose.themes].filter((theme) => !EVERYDAY.has(theme)).length;
  take("setting", "sensitivePurpose", `${Math.min(3, gravity)}`);
  take("setting", "length", `${Math.min(8, Math.floor(clause.words.length / 4))}`);
}
