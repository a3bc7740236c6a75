import type { Day } from "../../scoring/days.ts";
import type { Rubric } from "../../scoring/rubric.ts";
import type { Entry } from "../entry.ts";
import type { Capped, Move, SecurityEvent } from "./events.ts";
import type { RubricMoves } from "./rubric-changes.ts";
import type { Settings } from "./settings.ts";

export const OVERVIEW_FILE = "overview.json";
/** The tools of each of a server's components, as its page shows them. */
export const toolsFile = (slug: string) => `tools/${slug}.json`;

/** What the pass over the reports hands to Astro, which reads each server's own report from the output. */
export interface Overview {
  settings: Settings;
  date?: Day;
  rubric: Rubric;
  /** Every version that is known, oldest first. */
  rubrics: Rubric[];
  rubricMoves: RubricMoves;
  /** Every server that has a page. */
  slugs: string[];
  /** Those that are not dead, in the directory's order. */
  entries: Entry[];
  /** How many of those are partly checked mostly for want of a service that the crawl relies on. */
  crawlGaps: number;
  moves: Move[];
  securityEvents: SecurityEvent[];
  /** How many there were of each, before the lists were cut. */
  totals: Record<"moves" | "securityEvents", number>;
  feed: SecurityEvent[];
  capped: Capped[];
}
