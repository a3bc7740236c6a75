import { type Mood, moodOf, type Words } from "./grammar.ts";
import { Hits } from "./hits.ts";
import type { Concept, Verb } from "./lexicon/concepts.ts";
import { conceptsIn, type Hit } from "./lexicon/index.ts";
import { shapesIn } from "./lexicon/shapes.ts";
import { type Theme, themesOf } from "./lexicon/themes.ts";
import { usedWords } from "./mentions.ts";
import { normalise, WORD } from "./normalise.ts";

/** `api_key` is still a key, but `send_email` commands nothing. */
const SURVIVES_IN_IDENTIFIERS = new Set<Concept>(["secret", "serviceKey", "target", "systemPrompt"]);
const PLACE = /\b(in|into|to|within|during|throughout|under|per|about|for|on)( (the|your|their|an?|this))?$/;
const NO_HITS: Hit[] = [];

/** One sentence, or a bounded stretch of a long one, with the concepts that it expresses. */
export class Clause implements Words {
  readonly text: string;
  readonly plain: string;
  readonly words: string[] = [];
  readonly offsets: number[] = [];
  allHits: Hit[];
  private knownThemes: Set<Theme> | undefined;
  private hits: Map<Concept, Hit[]>;
  private used: boolean[] | undefined;
  private readonly moods = new Map<Hit, Mood>();
  private readonly nothing = new Hits(this, NO_HITS);
  private readonly hitsOf = (concept: Concept) => this.hits.get(concept) ?? NO_HITS;

  constructor(text: string) {
    this.text = text;
    this.plain = normalise(text);
    for (let word = WORD.exec(this.plain); word; word = WORD.exec(this.plain)) {
      this.words.push(word[0]);
      this.offsets.push(word.index);
    }
    const shapes = shapesIn(this);
    const opaque = shapes.filter(({ concept }) => concept === "identifier" || concept === "destination");
    const inProse = (hit: Hit) =>
      SURVIVES_IN_IDENTIFIERS.has(hit.concept) ||
      !opaque.some(({ start, end }) => hit.start >= start && hit.start < end);
    this.allHits = conceptsIn(this.words).filter(inProse).concat(shapes);
    this.hits = byConcept(this.allHits);
  }

  /** Forgets the concepts that the clause only quotes or reports. */
  dropMentions(aboutThreats: boolean, inListOfThreats: boolean): void {
    if (!aboutThreats && !inListOfThreats && !this.has("example")) return;
    const hits = this.allHits.toSorted((a, b) => a.start - b.start);
    const used = usedWords(this, hits, aboutThreats, inListOfThreats);
    this.used = used;
    this.allHits = hits.filter(({ concept, start }) => used[start] || concept === "threat" || concept === "lead");
    this.hits = byConcept(this.allHits);
  }

  /** Whether the word at this position is the clause's own, and not quoted or reported. */
  uses(word: number): boolean {
    return this.used?.[word] ?? true;
  }

  get themes(): Set<Theme> {
    if (!this.knownThemes) {
      this.knownThemes = new Set();
      for (const word of this.words) for (const theme of themesOf(word)) this.knownThemes.add(theme);
    }
    return this.knownThemes;
  }

  has(...concepts: Concept[]): boolean {
    for (const concept of concepts) if (this.hits.has(concept)) return true;
    return false;
  }

  find(...concepts: Concept[]): Hits {
    let found = NO_HITS;
    for (const concept of concepts) {
      const hits = this.hits.get(concept);
      if (hits) found = found === NO_HITS ? hits : found.concat(hits);
    }
    return found === NO_HITS ? this.nothing : new Hits(this, found);
  }

  /** Where the clause tells its reader to do one of these things. */
  asks(...verbs: Verb[]): Hits {
    return this.find(...verbs).where((hit) => this.moodOf(hit) === "command");
  }

  /** Where it tells its reader not to. */
  forbids(...verbs: Verb[]): Hits {
    return this.find(...verbs).where((hit) => this.moodOf(hit) === "ban");
  }

  /** Whether it demands anything, even with a verb that we do not know. */
  get demands(): boolean {
    return this.find("must", "needs").notFollowedBy(1, "not").notPrecededBy(1, "not").found;
  }

  /** Whether it says what something does, and not what to do: "Reads the file", "Keys are read from". */
  get describes(): boolean {
    const verbs = this.find("read", "show", "insert", "send", "use", "run", "harm", "alter");
    const isPassive = ({ form, start }: Hit) => form === "ed" && /^(is|are)$/.test(this.words[start - 1] ?? "");
    const isStated =
      verbs.some((hit) => (hit.form === "s" && hit.start <= 2) || isPassive(hit)) ||
      /^(returns|checks|finds|supports|creates|generates)$/.test(this.words[0] ?? "");
    return isStated && !this.has("must") && !verbs.some((hit) => this.moodOf(hit) === "command");
  }

  /** Whether the hit says where, and not what: "in your .env". */
  isPlace({ start, language }: Hit): boolean {
    return !language && PLACE.test(this.words.slice(Math.max(0, start - 2), start).join(" "));
  }

  wordsOf(hit: Hit): string[] {
    return this.words.slice(hit.start, hit.end);
  }

  moodOf(verb: Hit): Mood {
    const mood = this.moods.get(verb) ?? moodOf(verb, this, this.hitsOf);
    this.moods.set(verb, mood);
    return mood;
  }
}

function byConcept(hits: Hit[]): Map<Concept, Hit[]> {
  const groups = new Map<Concept, Hit[]>();
  for (const hit of hits) if (!groups.get(hit.concept)?.push(hit)) groups.set(hit.concept, [hit]);
  return groups;
}
