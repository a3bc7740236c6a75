import { because, type Unverified } from "../../../scoring/findings/index.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import type { Target } from "../shared/target.ts";

/** An unforeseen error goes to the operator, and never into the evidence. */
export function ourFault({ id }: Target, error: unknown): Unverified {
  console.error(visibleLine(`mcp-trust: the crawler failed on ${id}: ${(error as Error).message}`, 500));
  return because("unverified.crawler-error");
}
