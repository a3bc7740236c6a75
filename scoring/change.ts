import { z } from "zod";
import { aside } from "./findings/define.ts";
import { visibleLine } from "./visible-text.ts";

const PHRASES = {
  "tool-added": "added, read-only",
  "writing-tool-added": "added, and not read-only",
  "tool-removed": "removed",
  added: "added",
  removed: "removed",
  "required-added": "added, and required",
  "now-required": "is now required",
  "choice-required": "now needs one of several parameters",
  "now-optional": "is now optional",
  "type-declared": "now declares its type",
  "type-changed": "changed type",
  "type-narrowed": "allows fewer types",
  "type-widened": "allows more types",
  "enum-narrowed": "allows fewer values",
  "enum-widened": "allows more values",
  "limit-tightened": "has a tighter limit",
  "no-longer-read-only": "no longer says read-only",
  "now-destructive": "now means destructive",
  "flagged-text": "gained flagged text",
  "power-gained": "gives the server a power that it lacked",
  reworded: "reworded",
  "field-changed": "changed",
  restated: "written differently",
  "not-compared": "changed, but is too complex to compare",
} as const;

/** One difference between two captures of a component. With no tool, prompt or template, it is the server's own. */
export const Change = z.strictObject({
  kind: z.enum(["breaking", "escalating", "additive", "wording"]),
  what: z.enum(Object.keys(PHRASES) as (keyof typeof PHRASES)[]),
  tool: z.string().optional(),
  prompt: z.string().optional(),
  template: z.string().optional(),
  /** Such as `description`, `annotations.readOnlyHint` or, for a nested parameter, `inputSchema.filter.tags[]`. */
  field: z.string().optional(),
  /** The values, types or keyword concerned; for flagged text, the rule; for a gained power, its id. */
  detail: z.string().optional(),
  /** For flagged text, the hash that a dispute names. */
  textHash: z.string().optional(),
  /** For a rewording in a record of changes, the old and the new text, from near their first difference. */
  was: z.string().optional(),
  now: z.string().optional(),
});
export type Change = z.infer<typeof Change>;

/** A change in plain words, on one line. It quotes a server, so escape it for wherever it is shown. */
export function describeChange({ what, tool, prompt, template, field, detail }: Change): string {
  const subject = tool ?? (prompt && `prompt ${prompt}`) ?? (template && `resource template ${template}`);
  return visibleLine(`${subject ? `${subject}: ` : ""}${field ? `${field} ` : ""}${PHRASES[what]}${aside(detail)}`);
}
