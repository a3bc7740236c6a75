// A warning stands until clean evidence replaces it. These say what is not clean evidence.

import { type Capture, ListName } from "../scoring/capture.ts";
import type { Notes } from "../scoring/evidence.ts";
import { type Finding, type Findings, finding, isUnverified, type Note } from "../scoring/findings/index.ts";
import { entriesOf, type Rubric } from "../scoring/rubric.ts";
import { raisesAlert } from "../scoring/score-signal.ts";
import type { Dispute } from "./facts/dispute.ts";
import type { Observation } from "./observation.ts";

/** `fresh`, except that flagged text is not cleared by a capture that left out the list it was in. */
export function withoutFalseAcquittal(fresh: Findings, stored: Findings, { lists }: Capture): Findings {
  const [before, now] = [stored["schema.no-injection"], fresh["schema.no-injection"]];
  if (before?.id !== "injection.flagged" || !now || now.id === before.id || isUnverified(now)) return fresh;
  const isHidden = ListName.options.some(
    (list) =>
      (lists[list] ?? "complete") !== "complete" &&
      before.details.flags.some(({ place }) => place.startsWith(`${list}.`)),
  );
  const isClean = now.id !== "capture.empty" && !isHidden;
  return isClean ? fresh : { ...fresh, "schema.no-injection": finding("unverified.flagged-part-unread") };
}

/** A dispute names a text by its hash, so it can set aside flags whose capture is no longer at hand. */
export function isWhollyDisputed(found: Finding | undefined, disputes: Dispute[]): boolean {
  if (found?.id !== "injection.flagged" || found.details.total > found.details.flags.length) return false;
  const { flags } = found.details;
  return flags.every((flag) => {
    const isOfSameText = ({ rule, textHash }: typeof flag | Dispute) =>
      rule === flag.rule && textHash === flag.textHash;
    const first = flags.find(isOfSameText)?.excerpt;
    return disputes.filter(isOfSameText).some(({ excerpt = first }) => excerpt === flag.excerpt);
  });
}

/** Only the notes that raise a warning. */
export function alertingNotes(notes: Notes | undefined, rubric: Rubric): Notes {
  const groups = entriesOf(notes ?? {}).map(([group, all = []]) => [group, all.filter((n) => raisesAlert(n, rubric))]);
  return Object.fromEntries(groups);
}

/** The stored notes, with a visit's. A run clears a suspicion only if it was watched up to its list of tools. */
export function updatedNotes(stored: Notes | undefined, { notes, capture }: Observation, rubric: Rubric): Notes {
  const fresh: Note[] | undefined = notes?.run;
  const isWatched = !fresh?.some(({ id }) => id === "note.run-unwatched");
  const served = capture && "served" in capture ? capture.served : undefined;
  const isWhole = served && served.tools.length + served.prompts.length + served.resources.length > 0;
  if (!fresh || (isWatched && isWhole)) return { ...stored, ...notes };
  const standing = alertingNotes(stored, rubric).run?.filter(({ id }) => !fresh.some((note) => note.id === id));
  return { ...stored, ...notes, run: [...(standing ?? []), ...fresh] };
}
