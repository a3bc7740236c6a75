import type { ToolSummary } from "../../scoring/evidence.ts";
import { fieldsOf, textOf, wordSet, wordsOfName } from "../facts/served.ts";
import { declaredEffect } from "../facts/tool-effect.ts";

const READS = wordSet(`analyze ask browse calculate can check compare count describe estimate explain fetch find get has
  how inspect is list lookup preview query read retrieve search should show simulate suggest validate verify view what
  when why`);
const DESTROYS = wordSet(
  "delete destroy drop erase kill overwrite purge remove revoke terminate truncate uninstall wipe",
);
const WRITES =
  wordSet(`add append approve assign buy cancel create deactivate disable edit enable insert modify move pay
  publish rename reset restart save sell send submit unsubscribe upsert withdraw write`);
/** These are nouns as often as verbs: `transfer_funds` writes, and `transfer_history` does not. */
const MAY_WRITE = wordSet(
  "charge commit deploy install invite merge patch post push put refund set transfer update upload",
);
/** A name that ends like this is about an action, and does not perform it. */
const REPORTS =
  wordSet(`check estimate get guide help history info instructions list log logs plan preview quote read reader
  search stats status summary`);
/** Pure arithmetic, for all that it starts with a writing verb. */
const ARITHMETIC = /^add( (two )?(numbers?|integers?|ints?|floats?|matrices|vectors|days))?$/;

/** What the name's leading verb says. A prefix, as in `github_delete_branch`, is passed over. */
function namedEffect(tool: unknown): ToolSummary["effect"] {
  const words = wordsOfName(textOf(fieldsOf(tool).name));
  if (ARITHMETIC.test(words.join(" "))) return undefined;
  for (const [index, word] of words.entries()) {
    if (READS.has(word)) return "read-only";
    if (DESTROYS.has(word)) return "destructive";
    if (WRITES.has(word)) return "writes";
    const isVerb = index === 0 || index < words.length - 1 || word === "update";
    if (MAY_WRITE.has(word) && isVerb && !words.slice(index + 1).some((later) => REPORTS.has(later))) return "writes";
  }
  return undefined;
}

/** Whether the tool declares its effect, and its name does not suggest a worse one. Caution is no contradiction. */
export function isCrediblyAnnotated(tool: unknown): boolean {
  const declared = declaredEffect(tool);
  if (declared === undefined) return false;
  const named = namedEffect(tool);
  if (named === "destructive") return declared === "destructive";
  return named !== "writes" || declared !== "read-only";
}

export function isProvablyReadOnly(tool: unknown): boolean {
  return declaredEffect(tool) === "read-only" && isCrediblyAnnotated(tool);
}
