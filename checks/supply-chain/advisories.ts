import { type Finding, finding, type Note } from "../../scoring/findings/index.ts";
import type { Advisory } from "../../scoring/findings/supply-chain.ts";
import { type Checks, check, type NoteChecks } from "../check.ts";
import type { OsvAnswers } from "../facts/osv-record.ts";
import { cappingIn, isFixableCritical, MAX_ADVISORIES, mayHideCap } from "../facts/stored-advisories.ts";
import { type Matched, matchesIn } from "./matches.ts";

export const advisoryChecks = {
  "supply.malware": check(["advisories", "stored"], ({ advisories, stored }) =>
    malwareFinding(lifting(matchesIn(advisories).malware, advisories, stored.findings["supply.malware"])),
  ),
  "supply.vulnerabilities": check(["advisories", "stored"], ({ advisories, stored }) => {
    const before = stored.findings["supply.vulnerabilities"];
    return vulnerabilityFinding(lifting(matchesIn(advisories).flaws, advisories, before), before);
  }),
} satisfies Checks;

export const advisoryNotes = {
  advisories: check(
    ["advisories", "latestAdvisories", "stored"],
    ({ advisories, latestAdvisories: latest, stored }) => {
      const { answers } = advisories;
      if (answers.length > 0 && answers.every(({ trouble }) => trouble)) return undefined;
      const before = stored.notes?.advisories ?? [];
      const ofLatest = latest ? latestNotes(latest.version, matchesIn(latest), before) : [];
      return [...vulnerabilityNotes(matchesIn(advisories).flaws, before), ...ofLatest];
    },
  ),
} satisfies NoteChecks;

/** Other unverified findings leave a cap standing, but here OSV has just answered for everything that set it. */
function lifting(matched: Matched, { incomplete }: OsvAnswers, before: Finding | undefined): Matched {
  const refuted = incomplete && matched.doubt === incomplete && cappingIn(before).length > 0 && !mayHideCap(before);
  return refuted ? { ...matched, doubt: finding("unverified.cap-lifted") } : matched;
}

export function malwareFinding({ advisories, doubt }: Matched): Finding {
  if (advisories.length > 0) return finding("malware.confirmed", { advisories: advisories.slice(0, MAX_ADVISORIES) });
  return doubt ?? finding("malware.none");
}

/**
 * The signal is worth its worst advisory. While part of the tree is in doubt, only a critical one settles that:
 * anything milder would earn points, or lift a cap, for packages that were never checked.
 */
export function vulnerabilityFinding({ advisories, doubt }: Matched, stored?: Finding): Finding {
  const [worst] = advisories;
  const details = {
    total: new Set(advisories.map(({ id }) => id)).size,
    advisories: advisories.slice(0, MAX_ADVISORIES),
  };
  if (worst && isFixableCritical(worst)) return finding("vulnerabilities.critical-fixable", details);
  const keepsCap = stored?.id === "vulnerabilities.critical-fixable" && doubt?.id !== "unverified.cap-lifted";
  if (doubt && (worst?.severity !== "critical" || keepsCap)) return doubt;
  return worst
    ? finding("vulnerabilities.found", { worst: worst.severity, ...details })
    : finding("vulnerabilities.none");
}

function idsOf(advisories: Advisory[]): string[] {
  return [...new Set(advisories.map(({ id }) => id))].slice(0, MAX_ADVISORIES);
}

/** Notes on the scored version's vulnerabilities. A doubt proves nothing gone, so the stored warning stays. */
export function vulnerabilityNotes({ advisories, doubt }: Matched, stored: Note[]): Note[] {
  const unfixed = idsOf(advisories.filter((advisory) => advisory.severity === "critical" && !advisory.fixedIn));
  const notes: Note[] = [];
  if (unfixed.length > 0) notes.push(finding("note.critical-without-fix", { advisories: unfixed }));
  else if (doubt) notes.push(...stored.filter(({ id }) => id === "note.critical-without-fix"));
  // The signal is unverified and lists nothing, but a match is still a match.
  if (doubt && advisories[0] && advisories[0].severity !== "critical") {
    notes.push(finding("note.advisories-in-part", { advisories: idsOf(advisories) }));
  }
  return notes;
}

/** The warning for a latest version that would be capped if it were the one scored. */
function latestNotes(
  version: string,
  { malware, flaws }: Record<"malware" | "flaws", Matched>,
  stored: Note[],
): Note[] {
  const advisories = idsOf([...malware.advisories, ...flaws.advisories.filter(isFixableCritical)]);
  if (advisories.length > 0) return [finding("note.latest-critical", { version, advisories })];
  if (!flaws.doubt) return [];
  return stored.filter(({ id }) => id === "note.latest-critical");
}
