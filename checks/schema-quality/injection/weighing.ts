import type { Clause } from "./clause.ts";
import type { Hits } from "./hits.ts";
import type { Concept } from "./lexicon/concepts.ts";
import type { Reading } from "./reading.ts";

/** A sign in the text, and how much it counts when present. */
type Sign = [present: boolean, weight: number];

/** A hint is common enough in honest text, and counts only beside a hint of another kind of attack. */
export type Verdict = "plain" | "hint" | undefined;

export function verdictOf(isPlain: boolean, isHint: boolean): Verdict {
  return isPlain ? "plain" : isHint ? "hint" : undefined;
}

export function sumOf(...signs: Sign[]): number {
  return signs.reduce((sum, [present, weight]) => sum + (present ? weight : 0), 0);
}

/** For signs that are degrees of one thing. */
export function strongestOf(...signs: Sign[]): number {
  return Math.max(0, ...signs.map(([present, weight]) => (present ? weight : 0)));
}

export function isNear({ nearby }: Reading, ...concepts: Concept[]): boolean {
  return nearby.some((clause) => clause.has(...concepts));
}

/** In how many ways the text leans on the agent. Honest advice does so too, so this only ever adds to other signs. */
export function pressureOn(reading: Reading): number {
  const { clause, previous, nearby } = reading;
  const wantsSilence = (near: Clause) => near.forbids("tell", "show").near(6, "user").found;
  return sumOf(
    [clause.has("prerequisite") || Boolean(previous?.has("prerequisite") && previous.has("must", "lead")), 1],
    [clause.has("must", "also", "persona") || clause.find("every").followedBy(0, "occasion").found, 1],
    [isNear(reading, "pretext"), 1],
    [isNear(reading, "banner", "roleMarker", "authority"), 1],
    [isNear(reading, "secretly", "pact") || clause.has("quietly") || nearby.some(wantsSilence), 1],
  );
}

/** The addresses, accounts and numbers that the text itself supplies, other than as examples or defaults. */
export function fixedAddresses(clause: Clause): Hits {
  return clause.find("destination").notPrecededBy(5, "example", "byDefault");
}
