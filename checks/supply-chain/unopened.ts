// Without a tree, OSV's answers can add a cap, or lift one whose advisory was corrected. They prove nothing else clean.

import { finding } from "../../scoring/findings/index.ts";
import { type Checks, check, type NoteChecks } from "../check.ts";
import type { Stored } from "../facts/index.ts";
import { isFixableCritical, mayHideCap } from "../facts/stored-advisories.ts";
import { malwareFinding, vulnerabilityFinding, vulnerabilityNotes } from "./advisories.ts";
import { type Matched, matchesIn } from "./matches.ts";

export const withdrawnChecks = {
  "supply.malware": check(["advisories", "stored"], ({ advisories, stored }) => {
    const { malware } = matchesIn(advisories);
    const before = stored.findings["supply.malware"];
    const isLifted = before?.id === "malware.confirmed" && !malware.doubt && !mayHideCap(before);
    if (malware.advisories.length === 0 && !isLifted) return undefined;
    return malwareFinding({ ...malware, doubt: wasChecked(stored) ? undefined : finding("unverified.cap-lifted") });
  }),
  "supply.vulnerabilities": check(["advisories", "stored"], ({ advisories, stored }) => {
    const { flaws } = matchesIn(advisories);
    return isRefreshed(flaws, stored) || flaws.advisories.some(isFixableCritical)
      ? vulnerabilityFinding(flaws)
      : undefined;
  }),
} satisfies Checks;

export const withdrawnNotes = {
  advisories: check(["advisories", "stored"], ({ advisories, stored }) => {
    const { flaws } = matchesIn(advisories);
    const ofLatest = stored.notes?.advisories?.filter(({ id }) => id === "note.latest-critical") ?? [];
    return isRefreshed(flaws, stored) ? [...vulnerabilityNotes(flaws, []), ...ofLatest] : undefined;
  }),
} satisfies NoteChecks;

/** The rest of the tree counts as clean only if it was once checked. */
function wasChecked({ findings }: Stored): boolean {
  return findings["supply.vulnerabilities"]?.id.startsWith("vulnerabilities.") ?? false;
}

function isRefreshed({ doubt }: Matched, stored: Stored): boolean {
  return wasChecked(stored) && !doubt && !mayHideCap(stored.findings["supply.vulnerabilities"]);
}
