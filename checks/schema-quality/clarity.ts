import { type Finding, finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import { informativeWords, isPlaceholder, MAX_PROSE } from "../facts/prose.ts";
import { type Definition, shareOf } from "../facts/served.ts";
import { guidanceIn } from "./guidance.ts";
import { isOnTopic, isSalad, mayExplain, topicOf } from "./sense.ts";

/** Informative words, beyond the name's, that it takes to say what a tool does. One fewer earns half as much. */
const WORDS_TO_EXPLAIN = 3;
/** And those that it takes to say when to use it, what it returns or what its limits are. */
const WORDS_TO_GUIDE = 2;
/** With fewer in all, the description has not done both. */
const WORDS_FOR_BOTH = 7;

const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e)\.)\s+|[。！？；]|\n\s*\n|\n(?=[ \t]*[-*•A-Z])(?<!:\n)/;
/** A docstring's list of arguments describes the parameters, which is another signal's business. */
const ARGUMENT_LIST =
  /^[ \t]*(?:args|arguments|parameters|params|参数)[:：][\s\S]*?(?=^[ \t]*(?:returns?|raises|notes?|返回)\b|(?![\s\S]))|^[ \t]*:(?:param|type) .*/gim;

interface Sentence {
  text: string;
  words: Set<string>;
  /** The same for sentences that differ only in the tool's name. */
  gist: string;
}

export const clarity = {
  "schema.clarity": check(["definitions"], ({ definitions }) => judgeClarity(definitions.subjects)),
} satisfies Checks;

/** Half for saying what it does, and half for guidance on using it. Copies, boilerplate and word salad earn nothing. */
function judgeClarity(subjects: Definition[]): Finding {
  const described = subjects.map((subject) => ({ ...subject, sentences: sentencesOf(subject) }));
  const copies = Map.groupBy(described, ({ description }) => description.toLowerCase());
  const uses = Map.groupBy(
    described.flatMap(({ sentences }) => [...new Set(sentences.map(({ gist }) => gist))]),
    (gist) => gist,
  );
  const isBoilerplate = ({ gist }: Sentence) => (uses.get(gist)?.length ?? 0) > Math.max(2, subjects.length / 2);

  const neighbours = new Set(subjects.flatMap(({ name }) => [...informativeWords(name)]));

  const share = shareOf(described, (subject) => {
    if (copies.get(subject.description.toLowerCase())?.length !== 1) return 0;
    const own = subject.sentences.filter((sentence) => !isBoilerplate(sentence));
    const words = new Set(own.flatMap((sentence) => [...sentence.words]));
    if (words.size < WORDS_TO_EXPLAIN - 1) return 0;
    const belongs = topicOf(subject, neighbours);
    const explains = words.size < WORDS_TO_EXPLAIN ? 0.25 : 0.5;
    const text = own.map((sentence) => sentence.text).join(" ");
    if (!isOnTopic(text, words, belongs)) return mayExplain(subject) ? explains : 0;
    if (words.size < WORDS_FOR_BOTH) return explains;

    // Short sentences, such as "Cannot be undone", guide together.
    const guiding = own.flatMap((sentence) => {
      const guidance = guidanceIn(sentence.text, sentence === subject.sentences[0]);
      return guidance && !isSalad(sentence.text, belongs) ? [...informativeWords(guidance, subject.name)] : [];
    });
    return new Set(guiding).size >= WORDS_TO_GUIDE ? 1 : explains;
  });
  return finding("clarity.measured", share);
}

function sentencesOf({ name, description }: Definition): Sentence[] {
  if (isPlaceholder(description)) return [];
  return description
    .slice(0, MAX_PROSE)
    .replace(ARGUMENT_LIST, "\n")
    .split(SENTENCE_END)
    .map((text) => {
      const words = informativeWords(text, name);
      return { text: text.trim(), words, gist: [...words].join(" ") };
    });
}
