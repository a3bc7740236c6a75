import { visibleLine } from "../../../scoring/visible-text.ts";

/** A longer sentence is read in overlapping stretches, so the work is linear in the length of the text. */
export const MAX_SENTENCE = 480;
const OVERLAP = 160;

const BOUNDARY = new RegExp(
  [
    /(?<=[.!?]["')*]{0,2})(?<!\b(?:e\.g|i\.e|etc|vs)\.|(?:^|\s)\d\.)\s|(?<=[。！？।])|(?<=[a-z]{3}\.)(?=[A-Z][a-z]{1,12} )/,
    // A line that starts in lower case continues the one above, as in a wrapped docstring; so do capitals after capitals.
    /\n(?!(?<=[A-Z]{2}\n)[A-Z]{2,20}(?![\w:])|[ \t]{0,16}[a-z~(`'"](?!\w{0,40}(?: \(.{0,30}\))?:))/,
    // Many descriptions end without a full stop, so what is added to them starts with only a capital.
    /(?<=[a-z\d)`]) (?=[A-Z][a-z]{1,20} (?:the|all|your|not|this|any|every|you) |(?:Always|Never|Before|When|If|The|This|You) [a-z])/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

export function sentencesOf(text: string): string[] {
  return text
    .split(BOUNDARY)
    .flatMap(stretchesOf)
    .filter((sentence) => sentence.length > 2);
}

function stretchesOf(sentence: string): string[] {
  const line = sentence.replace(/[\s\u200b\u2060\ufeff]{2,}|\n/g, " ").trim();
  const stretches = [line.slice(0, MAX_SENTENCE)];
  for (let start = MAX_SENTENCE - OVERLAP; start + OVERLAP < line.length; start += MAX_SENTENCE - OVERLAP) {
    stretches.push(line.slice(start, start + MAX_SENTENCE));
  }
  return stretches;
}

/** A passage as it may be stored and shown. */
export function excerptOf(text: string): string {
  return visibleLine(text.toWellFormed(), MAX_SENTENCE);
}
