import type { CriticalId } from "../../../scoring/alerts.ts";
import { recordedScore } from "../../../scoring/evidence.ts";
import type { Band } from "../../../scoring/report.ts";
import type { Rubric } from "../../../scoring/rubric.ts";
import { score } from "../../../scoring/score.ts";
import { bandOf } from "../../../scoring/totals.ts";
import { loadDisputes } from "../../store/disputes.ts";
import { timingOf } from "../../store/manifest.ts";
import { evidenceAt, evidencePaths, readCapture, readManifest } from "../../store/read.ts";
import { canonicalEvidence } from "../../store/write.ts";
import { isDisputed, rejudge } from "../fold/capture.ts";

interface Standing {
  score: number;
  band: Band;
}

export interface Move {
  id: string;
  from: Standing;
  to: Standing;
  /** The signals for which today's checks find something else in the stored capture. */
  recheckedSignals: string[];
  newCaps: CriticalId[];
}

export interface Effect {
  components: number;
  /** Components whose score or band moves. */
  moves: Move[];
  /** How many components a changed check judges differently, whether or not their score moves. */
  rechecked: number;
}

/** Scores all stored evidence under `base`, and again under `proposed` with today's checks run on the stored captures. */
export function effectOfChange(dataDir: string, base: Rubric, proposed: Rubric): Effect {
  const manifest = readManifest(dataDir);
  const effect: Effect = { components: 0, moves: [], rechecked: 0 };
  if (!manifest) return effect;
  const disputes = loadDisputes(dataDir);

  for (const path of evidencePaths(dataDir)) {
    const stored = evidenceAt(dataDir, path);
    const { id } = stored;
    const inputs = { storedCapture: () => readCapture(dataDir, id), disputes: disputes.get(id) ?? [] };
    const judged = canonicalEvidence(rejudge(stored, inputs));
    // A dispute that waits for the next crawl is no part of this change, so it counts on both sides.
    const disputed = isDisputed(stored, inputs.disputes) && {
      "schema.no-injection": judged.findings["schema.no-injection"],
    };
    const original = { ...stored, findings: { ...stored.findings, ...disputed } };

    const timing = timingOf(manifest, id);
    const [before, after] = [score(original, base, timing), score(judged, proposed, timing)];
    // A change to the arithmetic would move both sides alike. What was recorded under the base does not move.
    const from = manifest.rubric === base.version && !disputed ? recordedScore(stored) : before.score;
    const originals = new Map(Object.entries(original.findings));
    const recheckedSignals = Object.entries(judged.findings)
      .filter(([signal, found]) => JSON.stringify(found) !== JSON.stringify(originals.get(signal)))
      .map(([signal]) => signal);

    effect.components++;
    if (recheckedSignals.length > 0) effect.rechecked++;
    if (from === after.score && bandOf(from, base) === after.band) continue;
    effect.moves.push({
      id,
      from: { score: from, band: bandOf(from, base) },
      to: { score: after.score, band: after.band },
      recheckedSignals,
      newCaps: after.critical.filter((cap) => !before.critical.includes(cap)),
    });
  }
  return effect;
}
