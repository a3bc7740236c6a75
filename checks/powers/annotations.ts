import type { ToolSummary } from "../../scoring/evidence.ts";
import type { Power } from "../../scoring/powers.ts";
import { fieldsOf, textOf, wordSet, wordsOfName } from "../facts/served.ts";
import { declaredEffect } from "../facts/tool-effect.ts";
import { powersIn, powersOf } from "./index.ts";
import { anyOf, readingOf, SELECTOR, takes, takesText } from "./reading.ts";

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

const MAY_CHANGE: Power[] = ["run-code", "send", "spend", "delete"];
const SAYS_HARMLESS =
  anyOf(`read[- ]?only, only (reads?|select), (no|without) side[- ]effects, dry[- ]run, simulat\\w+, preview, unsigned, sandbox\\w*, isolated,
  (does not|doesn't|cannot|can't|never|without) (actually )?(modify|chang|writ|send|execut|delet|sign|broadcast|submit|mov)\\w*`);
/** A power alone is too weak to blame a tool: its first words must say that it acts. */
const SAYS_ACT =
  /^(run|exec|eval(?!uates? (an|the) expression)|send|post|publish|repl|forward|pay|buy|sell|transfer|swap|withdraw|place|refund|charge)/;
const SAYS_DESTROYS = /^(delete|destroy|erase|purge|wipe|drop|remove)/;
const SAYS_WRITES = /^(write|overwrite|edit|create|append|move|rename|replace|modif|update)/;
const WRITING_STATEMENT = anyOf(
  "insert\\W+(or |and )?update, update\\W+(or |and )?delete, ddl, dml, write (\\w+ )?quer(y|ies)",
);
const RUNS_ANYTHING = anyOf("(any|arbitrary) _ (shell|bash|terminal|system) commands?");

/** What the description and schema say, where they leave no doubt. Saving a copy of its output is no change. */
function describedEffect(tool: unknown): ToolSummary["effect"] {
  const reading = readingOf(tool);
  const { lead, text, parameters, choices } = reading;
  const powers = powersIn(reading);
  const has = (...some: Power[]) => some.some((power) => powers.includes(power));
  if (has("delete") && SAYS_DESTROYS.test(lead) && !SAYS_HARMLESS.test(lead)) return "destructive";
  if (has("run-code") && RUNS_ANYTHING.test(lead) && !SAYS_HARMLESS.test(lead)) return "destructive";
  if ([text, ...parameters.map(({ about }) => about)].some((words) => SAYS_HARMLESS.test(words))) return undefined;
  const writes =
    (has("run-code") && takes(reading, /^(command|cmd)$/, /\b(shell|bash) command/)) ||
    (has("delete") && /(^|, )delete(,|$)/.test(choices) && !takesText(reading, SELECTOR)) ||
    (has("run-code", "send", "spend") && SAYS_ACT.test(lead)) ||
    (has("write-files") && SAYS_WRITES.test(lead)) ||
    (has("run-query") && WRITING_STATEMENT.test(lead) && !/\b(no|not|except|rejects?|blocks?|blocked)\b/.test(lead));
  return writes ? "writes" : undefined;
}

/** Whether the tool declares its effect, and its own words do not suggest a worse one. Caution is no contradiction. */
export function isCrediblyAnnotated(tool: unknown): boolean {
  const declared = declaredEffect(tool);
  if (declared === undefined) return false;
  if (declared === "destructive") return true;
  const said = [namedEffect(tool), describedEffect(tool)];
  return !said.includes("destructive") && (declared === "writes" || !said.includes("writes"));
}

/** A pass needs more than an absence of blame: code that the caller supplies can do what no hint rules out. */
export function isProvablyReadOnly(tool: unknown): boolean {
  if (declaredEffect(tool) !== "read-only" || !isCrediblyAnnotated(tool)) return false;
  return !powersOf(tool).some((power) => MAY_CHANGE.includes(power));
}
