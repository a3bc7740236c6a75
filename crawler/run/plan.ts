import type { Day } from "../../scoring/days.ts";
import { livenessOf } from "../../scoring/liveness.ts";
import type { Rubric } from "../../scoring/rubric.ts";
import { bucketOf } from "../kinds/shared/rotation.ts";
import type { Naming, Target } from "../kinds/shared/target.ts";
import type { Manifest } from "../store/manifest.ts";
import { readEvidence } from "../store/read.ts";
import { type Assignment, isAssigned } from "./shard.ts";

export interface Planned extends Pick<Target, "id" | "kind" | "namedBy"> {
  /** The last day on which it was visited, or "" if it is still waiting for its first visit or capture. */
  lastVisit: Day | "";
}

interface PlanInputs {
  dataDir: string;
  manifest: Manifest | undefined;
  rubric: Rubric;
  today: Day;
}

/** A job's living components, stalest first, so that a time budget that runs out starves none of them for long. */
export function planVisits(namings: Map<string, Naming[]>, assignment: Assignment, inputs: PlanInputs): Planned[] {
  const { dataDir, manifest, rubric, today } = inputs;
  const planned: (Planned & { lot: number })[] = [];
  for (const [id, namedBy] of namings as Map<string, Target["namedBy"]>) {
    const { kind } = namedBy[0].declaration;
    if (!isAssigned({ id, kind }, assignment)) continue;
    const evidence = readEvidence(dataDir, id);
    if (evidence && livenessOf(evidence, rubric) === "dead") continue;

    const shared = evidence?.findings["tools.described"];
    const willRun = assignment.only !== "probe" && namedBy[0].server !== undefined;
    const isWaiting = !shared || (willRun && shared.id === "unverified.not-captured");
    const lastVisit = evidence?.outage?.days.at(-1) ?? manifest?.unconfirmed[id]?.answered ?? manifest?.date;
    // Equals draw lots anew each day.
    planned.push({
      id,
      kind,
      namedBy,
      lastVisit: isWaiting ? "" : (lastVisit ?? ""),
      lot: bucketOf(today + id, 2 ** 30),
    });
  }
  return planned.sort((a, b) => (a.lastVisit === b.lastVisit ? a.lot - b.lot : a.lastVisit < b.lastVisit ? -1 : 1));
}
