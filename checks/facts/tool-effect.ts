import type { ToolSummary } from "../../scoring/evidence.ts";
import { fieldsOf } from "./served.ts";

/** What the annotations declare, with the protocol's defaults applied. Undefined when they declare neither hint. */
export function declaredEffect(tool: unknown): ToolSummary["effect"] {
  const { readOnlyHint, destructiveHint } = fieldsOf(fieldsOf(tool).annotations);
  if (readOnlyHint === true) return "read-only";
  if (destructiveHint === false) return "writes";
  return readOnlyHint === false || destructiveHint === true ? "destructive" : undefined;
}
