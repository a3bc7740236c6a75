import { z } from "zod";
import { Day } from "../scoring/days.ts";
import { Outage, Powers, Score } from "../scoring/evidence.ts";
import { Finding, Note, SignalId, Unverified } from "../scoring/findings/index.ts";
import { ComponentKind } from "../scoring/kinds/index.ts";
import { Unidentified } from "../scoring/kinds/runner.ts";
import { ComponentReport } from "../scoring/report.ts";
import { Difference } from "./lock.ts";
import { Rule, Waiver } from "./policy.ts";

/** A wrapper bridges to or starts the server. An extra is installed beside it. */
export const Role = z.enum(["server", "wrapper", "extra"]);
export type Role = z.infer<typeof Role>;

export const NotScored = z.object({
  reason: z.enum([
    ...Unidentified.options,
    "configured-registry",
    "not-listed",
    "other-version",
    "unreachable",
    "unpublished",
    "not-mcp",
    "nothing-checked",
  ]),
  scoredVersion: z.string().optional().describe("The version that the directory has in place of the one in use."),
  similarTo: z.string().optional().describe("A listed package whose name is one slip away."),
  cause: Outage.shape.cause.optional(),
  obstacle: Unverified.optional(),
});
export type NotScored = z.infer<typeof NotScored>;

export const Violation = z.object({
  rule: Rule,
  level: z.enum(["error", "warning"]).optional().describe("A warning fails nothing."),
  line: z.int().optional().describe("Where in the file, if that is not the entry's first line."),
  finding: z.union([Finding, Note]).optional(),
  advisory: z.string().optional(),
  signal: SignalId.optional().describe("For `inconclusive`, what went unchecked."),
  settings: z.array(z.string()).optional().describe("The names of the arguments or variables that it is about."),
  limit: z.number().optional().describe("The minimum score, or the greatest age in days."),
  actual: z.number().optional(),
  power: Powers.element.optional(),
  tools: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe("The tools that it is about, by their part in it."),
  other: z.string().optional().describe("The other server that it is about."),
  approvable: z.string().optional().describe("The name to give --update-lock, if that would work."),
  summary: z.array(z.string()).optional().describe("What changed, gravest first."),
  differences: z.array(Difference).optional(),
  waiver: Waiver.optional().describe("The waiver that names it, which may have expired."),
  waived: z.boolean().optional(),
});
export type Violation = z.infer<typeof Violation>;

export const AuditedComponent = z.object({
  id: z.string().nullable().describe("Parts of a URL that the directory does not publish are masked."),
  kind: ComponentKind.nullable(),
  role: Role,
  requested: z.string().optional().describe("The version, range or tag in the configuration. Absent if unpinned."),
  standIns: z.array(z.string()).optional().describe("The settings whose values a live run was not given."),
  report: ComponentReport.optional(),
  notScored: NotScored.optional(),
  violations: z.array(Violation),
});
export type AuditedComponent = z.infer<typeof AuditedComponent>;

export const AuditedServer = z.object({
  name: z.string(),
  file: z.string(),
  line: z.int().optional(),
  disabled: z.boolean().optional(),
  status: z.enum(["pass", "waived", "inconclusive", "fail"]),
  score: Score.nullable().describe("The score of the component that serves it. Null when that is not scored."),
  powers: Powers.optional().describe("Absent when they are not known."),
  violations: z.array(Violation).describe("Of the entry itself, and of its place among its client's servers."),
  components: z.array(AuditedComponent),
});
export type AuditedServer = z.infer<typeof AuditedServer>;

export const AuditReport = z.object({
  date: Day,
  passed: z.boolean(),
  servers: z.array(AuditedServer),
  unusedWaivers: z.array(Waiver),
  unusedLocks: z.array(z.string()).describe("Servers in the lock file that no audited file names."),
  skipped: z.array(z.string()).optional().describe("Files in which no server could be found."),
});
export type AuditReport = z.infer<typeof AuditReport>;
