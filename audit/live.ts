import PQueue from "p-queue";
import type { Context } from "../crawler/context.ts";
import type { Progress } from "../crawler/run/progress.ts";
import { packageKind } from "../scoring/kinds/index.ts";
import type { Declaration } from "../scoring/listing.ts";
import type { Rubric } from "../scoring/rubric.ts";
import { checkLive } from "./check-live.ts";
import type { Found } from "./examine.ts";
import { isReleaseInUse } from "./version-in-use.ts";

const CHECKS_AT_ONCE = 8;

export type Credentials = Map<string, Record<string, string>>;

/** Scores each distinct component once, as `check` would. */
export function liveFinder(context: Context, rubric: Rubric, credentials: Credentials, progress: Progress) {
  const queue = new PQueue({ concurrency: CHECKS_AT_ONCE });
  const started = new Map<string, Promise<Found>>();

  let finished = 0;

  async function check(wanted: Declaration): Promise<Found> {
    // Where a range cannot be resolved, the latest is scored, and counts if the range holds it.
    const isRange = !packageKind(wanted.kind)?.versions.resolvesRanges && /[<>=~*,[(]/.test(wanted.version ?? "");
    const declaration = isRange ? { ...wanted, version: undefined } : wanted;
    const outcome = await checkLive({ declaration, credential: credentials.get(wanted.id) }, context, rubric);
    progress.update(`Checked ${++finished} of ${started.size} components`);
    const { release, critical } = outcome.report;
    // Malware is often unpublished, and is still malware on the machines that have it.
    if (outcome.notScored?.reason === "unpublished" && critical.length > 0) return { report: outcome.report };
    return isRange && release && !isReleaseInUse(wanted, release)
      ? { notScored: { reason: "other-resolution" } }
      : outcome;
  }

  return (declaration: Declaration): Promise<Found> => {
    const key = JSON.stringify(declaration);
    const found = started.get(key) ?? queue.add(() => check(declaration));
    started.set(key, found);
    return found;
  };
}
