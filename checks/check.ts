import type { Notes } from "../scoring/evidence.ts";
import type { CategoryId, Finding, Findings, Note, SignalId, SignalOf } from "../scoring/findings/index.ts";
import { entriesOf } from "../scoring/rubric.ts";
import type { Facts, Gathered } from "./facts/index.ts";
import { isLacking, type Lacking } from "./facts/lookup.ts";

/** A pure function of the facts that it names. It gives undefined when it has nothing new to say. */
export interface Check<Result> {
  reads: (keyof Facts)[];
  judge(facts: Facts): Result | undefined;
}

export type Checks<Signal extends SignalId = SignalId> = Partial<Record<Signal, Check<Finding>>>;
export type NoteChecks = Partial<Record<keyof Notes, Check<Note[]>>>;

/** Every signal of these categories, so that one without a check is a type error. */
export type ChecksOf<Category extends CategoryId> = Required<Checks<SignalOf<Category>>>;

export function check<Read extends keyof Facts, Result>(
  reads: Read[],
  judge: (facts: Pick<Facts, Read>) => Result | undefined,
): Check<Result> {
  return { reads, judge };
}

/** A check that lacks a fact gives the reason for that. One whose fact was not gathered today gives nothing. */
export function findingsOf(checks: Checks, facts: Gathered): Findings {
  return resultsOf(checks, facts, ({ lacking }) => lacking);
}

/** A group of notes whose facts are lacking is left out, and so stays as it is stored. */
export function notesOf(checks: NoteChecks, facts: Gathered): Notes {
  return resultsOf(checks, facts, () => undefined);
}

function resultsOf<Key extends string, Result>(
  checks: Partial<Record<Key, Check<Result>>>,
  facts: Gathered,
  without: (fact: Lacking) => Result | undefined,
) {
  const results: Partial<Record<Key, Result>> = {};
  for (const [key, { reads, judge }] of entriesOf(checks)) {
    const values: unknown[] = reads.map((name) => facts[name]);
    if (values.includes(undefined)) continue;
    const missing = values.find(isLacking);
    const result = missing ? without(missing) : judge(facts as Facts);
    if (result !== undefined) results[key] = result;
  }
  return results;
}
