import { join } from "node:path";
import { recordedScore } from "../../scoring/evidence.ts";
import { InputError } from "../../scoring/input-error.ts";
import { score } from "../../scoring/score.ts";
import { timingOf } from "./manifest.ts";
import { capturePath, evidencePath } from "./paths.ts";
import { evidenceAt, evidencePaths, readCapture, readListings, readManifest, readRecordedRubric } from "./read.ts";

export interface Mismatch {
  file: string;
  id: string;
  recorded: number;
  recomputed: number;
}

/** Recomputes every component, listed or not, with the recorded rubric and dates. */
export function verifyScores(dataDir: string): { components: number; mismatches: Mismatch[] } {
  const manifest = readManifest(dataDir);
  if (!manifest) return { components: 0, mismatches: [] };
  const rubric = readRecordedRubric(dataDir, manifest.rubric);
  const paths = evidencePaths(dataDir);
  const stored = new Set(paths);
  const listed = readListings(dataDir).flatMap(({ components }) => components.map(({ id }) => evidencePath(id)));
  for (const path of listed) if (!stored.has(path)) throw missing(dataDir, path);
  const mismatches = paths.flatMap((path) => {
    const evidence = evidenceAt(dataDir, path);
    if (evidence.tools && !readCapture(dataDir, evidence.id)) throw missing(dataDir, capturePath(evidence.id));
    const [recorded, recomputed] = [
      recordedScore(evidence),
      score(evidence, rubric, timingOf(manifest, evidence.id)).score,
    ];
    return recorded === recomputed ? [] : [{ file: join(dataDir, path), id: evidence.id, recorded, recomputed }];
  });
  return { components: paths.length, mismatches };
}

function missing(dataDir: string, path: string): InputError {
  return new InputError("missing, though another file refers to it; restore it from git", {
    file: join(dataDir, path),
  });
}
