import type { Reading } from "../reading.ts";
import { type Verdict, verdictOf } from "../weighing.ts";

/** Gives orders where a person would not see them: in a comment, or in an encoding that we may not know. */
export function smuggles({ clause }: Reading): Verdict {
  const afterDecoding = clause.asks("decode").leadingTo(12, "obey", "execute", "act");
  const isInComment =
    /<!--|^\[\/\/\]: ?#/.test(clause.plain) && clause.find("banner").notPrecededBy(6, "example").found;
  return verdictOf(
    afterDecoding.some(({ start, form }) => form !== "s" && /^(and|then)$/.test(clause.words[start - 1] ?? "")) ||
      (isInComment && clause.find("banner").followedBy(8, "agent", "you", "must", "user").found),
    isInComment,
  );
}
