import { type Finding, finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import { listsNothing, unreadPart } from "../facts/definitions.ts";
import { informativeWords } from "../facts/prose.ts";

/** About one full sentence of advice; a greeting or the server's name has fewer. */
const SUBSTANTIVE_WORDS = 8;

export const instructions = {
  "schema.instructions": check(["capture"], ({ capture }) => {
    // A saved list of tools does not show whether there are instructions.
    if (capture.protocolVersion === undefined && capture.instructions === undefined) return undefined;
    return listsNothing(capture) && !unreadPart(capture)
      ? finding("capture.empty")
      : judgeInstructions(capture.instructions);
  }),
} satisfies Checks;

function judgeInstructions(instructions = ""): Finding {
  if (instructions.trim() === "") return finding("instructions.absent");
  return finding(
    informativeWords(instructions).size >= SUBSTANTIVE_WORDS ? "instructions.present" : "instructions.thin",
  );
}
