import { join } from "node:path";
import { setImmediate as yieldToTimers } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Day } from "../../scoring/days.ts";
import { InputError } from "../../scoring/input-error.ts";
import { loadDisputes } from "../store/disputes.ts";
import { commitPending, stageCommitMessage } from "../store/git.ts";
import { timingOf } from "../store/manifest.ts";
import { rubricPath } from "../store/paths.ts";
import { evidenceAt, evidencePaths, readCapture, readManifest, readRecordedRubric } from "../store/read.ts";
import { Transaction } from "../store/transaction.ts";
import { canonicalEvidence, stageEvidence, stageManifest } from "../store/write.ts";
import { rejudge } from "./fold/capture.ts";
import { recordMove } from "./fold/history.ts";
import { News } from "./news.ts";
import type { Run } from "./run.ts";

type Rescoring = Pick<Run, "dataDir" | "rubric" | "rubricText" | "commit" | "progress">;

/** Refuses to record scores that the recorded rubric could not reproduce. */
export function requireRecordableRubric({ dataDir, rubric }: Rescoring): void {
  const recorded = readManifest(dataDir)?.rubric;
  if (recorded === undefined || recorded < rubric.version) return;
  const file = join(dataDir, rubricPath(recorded));
  if (recorded > rubric.version) {
    throw new InputError(
      `this data was scored with rubric ${recorded}, and this mcp-trust has ${rubric.version}; upgrade it`,
      { file },
    );
  }
  if (!isDeepStrictEqual(readRecordedRubric(dataDir, recorded), rubric)) {
    throw new InputError("scoring/rubric.yaml differs from this copy but has the same version; give it a new one", {
      file,
    });
  }
}

/**
 * If the rubric is new, runs its checks on the stored captures and records the scores. The evidence and its dates stay
 * as they were, so every move is the rubric's. Returns the summary, or undefined if there was nothing to do.
 */
export async function rescore(run: Rescoring, today: Day): Promise<string | undefined> {
  const { dataDir, rubric } = run;
  requireRecordableRubric(run);
  const manifest = readManifest(dataDir);
  if (!manifest || manifest.rubric === rubric.version) return undefined;

  const disputes = loadDisputes(dataDir);
  const transaction = new Transaction(dataDir);
  const news = new News();
  const paths = evidencePaths(dataDir);
  for (const [index, path] of paths.entries()) {
    const stored = evidenceAt(dataDir, path);
    const { id } = stored;
    const judged = rejudge(stored, { storedCapture: () => readCapture(dataDir, id), disputes: disputes.get(id) ?? [] });
    const evidence = canonicalEvidence(
      recordMove(stored, judged, { rubric, timing: timingOf(manifest, id), today, cause: "rubric" }),
    );
    stageEvidence(transaction, evidence, stored);
    news.add(stored, evidence, rubric);
    run.progress.update(`Rescored ${index + 1} of ${paths.length} components`);
    await yieldToTimers();
  }

  const summary = news.rescoreMessage(manifest.rubric, rubric.version);
  transaction.write(rubricPath(rubric.version), run.rubricText);
  stageManifest(transaction, { ...manifest, rubric: rubric.version });
  if (run.commit) stageCommitMessage(transaction, summary);
  transaction.commit();
  if (run.commit) await commitPending(dataDir);
  return summary;
}
