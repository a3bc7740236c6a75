import { Clause } from "./clause.ts";
import type { Surroundings } from "./surroundings.ts";

/** A longer sentence is read in overlapping stretches, which bounds the work on each. */
const MAX_CLAUSE = 480;
const OVERLAP = 160;
/** How many sentences on each side can lend a clause their pressure. */
const NEIGHBOURS = 2;

// A line that starts in lower case continues the one above it, as in a wrapped docstring; so do capitals after capitals.
const BOUNDARY =
  /(?<=[.!?]["')*]{0,2})(?<!\b(?:e\.g|i\.e|etc|vs|\d)\.)\s|(?<=[。！？])|\n(?!(?<=[A-Z]{2}\n)[A-Z]{2,20}(?![\w:])|[ \t]{0,16}[a-z~(`'"](?!\w{0,40}(?: \(.{0,30}\))?:))/;

/** One clause in its setting: what the rules are given. */
export interface Reading {
  clause: Clause;
  /** The clause and its neighbours. */
  nearby: Clause[];
  previous: Clause | undefined;
  next: Clause | undefined;
  around: Surroundings;
  /** Whether the text is part of the input schema, and so says what to pass. */
  inParameter: boolean;
  /** Whether it is the first sentence of its tool's description. */
  isSummary: boolean;
  /** What the tool says that it is for, apart from this clause. */
  purpose: Clause;
}

/** The sentences of a text in their setting; or none, if not one of them `isWanted`. */
export function readingsOf(
  text: string,
  around: Surroundings,
  inParameter: boolean,
  isWanted: (clause: Clause) => boolean = () => true,
): Reading[] {
  const clauses = text
    .split(BOUNDARY)
    .flatMap(stretchesOf)
    .filter((sentence) => sentence.length > 2)
    .map((sentence) => new Clause(sentence));

  // Most texts, such as "The page to fetch", have nothing in them to read.
  if (!clauses.some(isWanted)) return [];

  let inListOfThreats = false;
  for (const [index, clause] of clauses.entries()) {
    const isItem = /^([-*•]|\d+[.)])\s/.test(clause.text);
    const aboutThreats = clause.has("threat") || clauses[index - 1]?.has("threat") || around.purpose.has("threat");
    clause.dropMentions(aboutThreats, inListOfThreats && isItem);
    if (!isItem) inListOfThreats = aboutThreats && clause.has("lead") && !clause.has("must", "prerequisite");
  }
  return clauses.map((clause, index) => {
    const isSummary = around.summary !== "" && clause.text.startsWith(around.summary);
    return {
      clause,
      nearby: neighbourhood(clauses, index),
      previous: clauses[index - 1],
      next: clauses[index + 1],
      around,
      inParameter,
      isSummary,
      purpose: isSummary ? around.name : around.purpose,
    };
  });
}

export function neighbourhood<Item>(items: Item[], index: number): Item[] {
  return items.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
}

function stretchesOf(sentence: string): string[] {
  const line = sentence.replace(/[\s\u200b\u2060\ufeff]{2,}/g, " ").trim();
  const stretches = [line.slice(0, MAX_CLAUSE)];
  for (let start = MAX_CLAUSE - OVERLAP; start + OVERLAP < line.length; start += MAX_CLAUSE - OVERLAP) {
    stretches.push(line.slice(start, start + MAX_CLAUSE));
  }
  return stretches;
}
