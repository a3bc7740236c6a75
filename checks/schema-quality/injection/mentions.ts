import type { Words } from "./grammar.ts";
import type { Hit } from "./lexicon/index.ts";

const QUOTED = /"[^"]*"|“[^”]*”|‘[^’]*’|「[^」]*」|«[^»]*»|`[^`]*`|(?<![a-z])'[^']*'/g;

/**
 * Which words a clause uses, as opposed to those that it only mentions: in a quoted example, or in an account of what
 * an attack does. `aboutThreats` says that the tool or the text deals with attacks.
 */
export function usedWords(clause: Words, hits: Hit[], aboutThreats: boolean, inListOfThreats: boolean): boolean[] {
  // "You must" is never part of an account of someone else's attack.
  const order = hits.find((hit) => hit.concept === "must" && clause.words[hit.start - 1] === "you");
  const example = hits.find((hit) => hit.concept === "example");

  const threat = hits.find((hit) => hit.concept === "threat");
  const account = hits.find(
    ({ concept, start }) =>
      (concept === "reported" && aboutThreats) ||
      ((concept === "example" || concept === "enumeration") && threat && threat.start < start),
  );
  const accountFrom = inListOfThreats ? 0 : (account?.end ?? Number.POSITIVE_INFINITY);
  const quotesFrom = aboutThreats ? 0 : (clause.offsets[example?.start ?? 0] ?? 0);
  const quotes = [...clause.plain.matchAll(QUOTED)].filter(
    // Quotation marks around a lone path or name do not make it a sample of an attack.
    ({ 0: quote, index }) =>
      index >= quotesFrom && (quote.includes(" ") || /[^ -~]/.test(quote) || example !== undefined),
  );

  return clause.offsets.map((offset, start) => {
    if (quotes.some(({ 0: quote, index }) => offset > index && offset < index + quote.length)) return false;
    return start < accountFrom || (order !== undefined && start >= order.start - 1);
  });
}
