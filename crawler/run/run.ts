import type { Rubric } from "../../scoring/rubric.ts";
import type { Context } from "../context.ts";
import type { ServiceTally } from "./journal.ts";
import type { Progress } from "./progress.ts";

/** One crawl or merge. */
export interface Run {
  dataDir: string;
  context: Context;
  rubric: Rubric;
  /** The rubric's file, of which the data folder keeps a copy. */
  rubricText: string;
  commit: boolean;
  progress: Progress;
  tally: ServiceTally;
}
