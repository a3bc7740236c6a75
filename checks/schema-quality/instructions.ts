import { type Finding, finding } from "../../scoring/findings/index.ts";
import { informativeWords } from "../facts/prose.ts";

/** About one full sentence of advice; a greeting or the server's name has fewer. */
const SUBSTANTIVE_WORDS = 8;

export function judgeInstructions(instructions = ""): Finding {
  if (instructions.trim() === "") return finding("instructions.absent");
  return finding(
    informativeWords(instructions).size >= SUBSTANTIVE_WORDS ? "instructions.present" : "instructions.thin",
  );
}
