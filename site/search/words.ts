// How text becomes terms. What is indexed and what is typed both pass through here.
import { stopwords } from "@orama/stopwords/english";
import { stem } from "porter2";

const MAX_WORD = 32;
/** Nearly every listing holds the last few, and the first are what an apostrophe leaves. */
const STOP_WORDS = new Set([...stopwords.map(withoutApostrophes), "a", "s", "mcp", "mcps", "server", "servers"]);
for (const word of ["id", "shell", "well"]) STOP_WORDS.delete(word);
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+/gu;

/** What would be lost in cutting these into words. */
const PHRASES: Record<string, string> = {
  "c++": "cpp",
  "c#": "csharp",
  "to do list": "todo list",
  "sql server": "sql sqlserver",
  "model context protocol": "",
  "text to speech": "tts speech",
  "speech to text": "transcribe speech",
  "customer relationship management": "crm",
  "search engine optimization": "seo",
  "optical character recognition": "ocr",
  "continuous integration": "ci",
  "amazon web services": "aws",
  "google cloud": "gcp google cloud",
};
const PHRASE = new RegExp(`\\b(${Object.keys(PHRASES).join("|").replaceAll("+", "\\+").replaceAll(" ", "[ -]")})`, "g");

function withoutApostrophes(text: string): string {
  return text.replace(/['’]s\b/g, "").replace(/['’]/g, "");
}

/** Scripts without spaces are indexed by each pair of characters. */
const inPairs = (run: string) => ` ${[...run].map((_, at, all) => all.slice(at, at + 2).join("")).join(" ")} `;

/** In lower case, without accents or stop words. */
export function wordsOf(text: string): string[] {
  const plain = /^[ -~]*$/.test(text)
    ? text
    : text
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize("NFC")
        .replace(UNSPACED, inPairs);
  const spelled = withoutApostrophes(plain.toLowerCase()).replace(
    PHRASE,
    (phrase) => ` ${PHRASES[phrase.replaceAll("-", " ")]} `,
  );
  return (spelled.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).filter(
    (word) => word.length <= MAX_WORD && !STOP_WORDS.has(word),
  );
}

/** For a name in code: `readOnlyHint` is found both whole and by its parts. */
export function wordsOfCode(text: string): string[] {
  const parted = text.replace(/([a-z]{2})([A-Z])/g, "$1 $2");
  return parted === text ? wordsOf(text) : [...new Set([...wordsOf(text), ...wordsOf(parted)])];
}

/** Each word joined to the next, so that "homeassistant" finds `home-assistant`. */
export const compoundsOf = (words: string[]) => words.slice(1).map((word, at) => words[at] + word);

/** The stemmer would take these for other words: "accounting" is not about an account. */
const UNSTEMMED = new Set("accessibility accounting animation anime engineering marketing university".split(" "));

/** The stemmer knows only American endings. */
export const termOf = (word: string) =>
  UNSTEMMED.has(word) ? word : stem(word.replace(/(?<=\w{3}[iy])s(?=(e[sdr]?|ing|ations?)$)/, "z"));
