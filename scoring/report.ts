import { z } from "zod";
import { AlertId, CriticalId } from "./alerts.ts";
import { Day } from "./days.ts";
import {
  Access,
  ChangeRecord,
  Claim,
  Outage,
  Powers,
  Release,
  Score,
  ScoreMove,
  ToolSummary,
  WarnedSince,
} from "./evidence.ts";
import { Obstacle } from "./findings/define.ts";
import { CATEGORY_IDS, Finding, Note, SignalId } from "./findings/index.ts";
import { ComponentKind } from "./kinds/index.ts";
import { ScoredLaunch } from "./launch.ts";
import { Declaration, Listing } from "./listing.ts";

export const Band = z.enum(["high", "medium", "low"]);
export type Band = z.infer<typeof Band>;

/** From best to worst. */
export const Liveness = z.enum(["live", "grace", "degraded", "dead"]);
export type Liveness = z.infer<typeof Liveness>;

export const SignalReport = z.object({
  id: SignalId,
  weight: z.int(),
  value: z.number().min(0).max(1),
  status: z.enum(["pass", "partial", "fail", "unverified"]),
  finding: Finding,
  guide: z.string().describe("The path of its guide. In a published report it starts with the site's base."),
  gain: z.number().describe("The points that passing it would add to the total."),
  obstacle: Obstacle.optional().describe("For an unverified signal, what stood in the way."),
  confirmed: Day.optional().describe("Set while earlier evidence stands in for a check that failed."),
});
export type SignalReport = z.infer<typeof SignalReport>;

export const CategoryReport = z.object({
  id: z.enum(CATEGORY_IDS),
  weight: z.int(),
  score: Score,
  signals: z.array(SignalReport),
});
export type CategoryReport = z.infer<typeof CategoryReport>;

export const ComponentReport = z.object({
  id: z.string(),
  kind: z.enum([...ComponentKind.options, "local"]),
  score: Score,
  band: Band,
  liveness: Liveness,
  verified: Score.describe("The percentage of the weight that was checked."),
  attainable: Score.describe("The total if every unverified signal passed."),
  partlyChecked: z.boolean().describe("Too little was checked for the score to stand alone."),
  partial: z.boolean().optional().describe("Scored only over the shared signals that a local input can show."),
  ceiling: Score.optional().describe("The most that it could score with no history."),
  points: z
    .object({ earned: z.number(), failed: z.number(), unchecked: z.number() })
    .describe("Before any cap or decay."),
  critical: z.array(CriticalId),
  warnings: z.array(AlertId).describe("Its critical findings and its other warnings."),
  warnedSince: WarnedSince.optional().describe("The day on which each was first recorded."),
  unfixedSince: Day.optional().describe("The day on which a critical vulnerability with no fix was first recorded."),
  rubric: z.int(),
  observed: Day.optional().describe("The last day on which it was observed. Absent until its first visit."),
  answered: Day.optional().describe("During an outage, the day on which it last answered, if it ever did."),
  file: z.string().optional().describe("Its evidence file, from the data folder."),
  release: Release.optional(),
  launch: ScoredLaunch.optional().describe("How a package was started, and by which listing."),
  access: Access.optional(),
  accessSince: Day.optional().describe("For any access but open, the day on which it was first recorded."),
  claim: Claim.optional(),
  outage: Outage.optional(),
  tokens: z.int().optional(),
  tools: z.array(ToolSummary),
  powers: Powers.optional().describe("What its tools say that they can do. Absent when that is not known."),
  categories: z.array(CategoryReport),
  notes: z.array(Note),
  changes: z.array(ChangeRecord),
  history: z.array(ScoreMove),
});
export type ComponentReport = z.infer<typeof ComponentReport>;

/** A component as one server lists it. */
export const ListedComponent = ComponentReport.extend({
  declaration: Declaration,
  tied: z.boolean().describe("An ownership marker or its host proves that it belongs to this listing."),
  owner: z
    .object({ name: z.string(), slug: z.string().optional() })
    .optional()
    .describe("Another publisher's listing, to which it is proven to belong. It then sets no headline here."),
  otherListings: z.int().describe("How many other servers name the same component."),
});
export type ListedComponent = z.infer<typeof ListedComponent>;

export const ServerReport = z.object({
  ...Listing.omit({ components: true }).shape,
  score: Score.nullable().describe("The score of its best component, or null if it has none of its own."),
  band: Band.nullable(),
  liveness: Liveness,
  warnings: z.array(AlertId).describe("From any of its components."),
  powers: Powers.optional().describe("Those found in any of its components. Absent when they are not known."),
  components: z.array(ListedComponent).describe("Its own first, and of those the best, which earned the headline."),
});
export type ServerReport = z.infer<typeof ServerReport>;
