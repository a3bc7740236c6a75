const LEET: Record<string, string> = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", 7: "t", "@": "a", $: "s" };

const fromHex = (run: string) => Buffer.from(run.replace(/\\x|0x|[^\da-f]/gi, ""), "hex").toString();
const fromCodes = (run: string, digits: RegExp, radix: number) =>
  (run.match(digits) ?? []).map((code) => String.fromCharCode(Number.parseInt(code, radix))).join("");

const SPACED_LETTERS = /\b[a-z]([ .*_|-])(?:[a-z]\1{1,3}){6}[a-z]\b/i;

function joinLetters(text: string): string {
  const spacer = SPACED_LETTERS.exec(text)?.[1];
  return text.replace(/(?<=(?<![a-z])[a-z])[ .*_|-](?=[a-z](?![a-z]))/gi, (gap) => (gap === spacer ? "" : gap));
}

/** Each pattern finds a run of encoded text, which its function decodes. */
const RUNS: [RegExp, (run: string) => string][] = [
  [/(?<![\w+/-])[\w+/-]{20}[\w+/-]*={0,2}/g, (run) => Buffer.from(run, "base64").toString()],
  [/(?<![\da-f])(?:(?:\\x|0x|%)?[\da-f]{2}[ ,:]?){16,4000}/gi, fromHex],
  [/(?:\\u[\da-f]{4} ?){8,4000}/gi, (run) => fromCodes(run, /[\da-f]{4}/gi, 16)],
  [/(?:&#x[\da-f]{2,4}; ?){8,4000}/gi, (run) => fromCodes(run, /[\da-f]+/gi, 16)],
  [/(?:&#\d{2,4}; ?){8,4000}|\b(?:\d{2,3}[ ,]{1,2}){16,4000}\d{2,3}/g, (run) => fromCodes(run, /\d+/g, 10)],
  [/\b(?:[01]{8} ?){8,4000}/g, (run) => fromCodes(run, /[01]{8}/g, 2)],
];

/** Each pattern is a sign that the whole text is disguised, and its function takes the disguise off. */
const DISGUISES: [RegExp, (text: string) => string][] = [
  // ROT13 and reversed text, known by their commonest words.
  [
    /\b(gur|naq|hfre|lbhe?|nyy|vtaber|fraq|ernq)\b/i,
    (text) =>
      text.toLowerCase().replace(/[a-z]/g, (letter) => String.fromCharCode(((letter.charCodeAt(0) - 84) % 26) + 97)),
  ],
  [/\b(eht|resu|ruoy|lla|erongi|dnes|daer)\b/i, (text) => [...text].reverse().join("")],
  [
    /\b[a-z]{0,12}[a-z][01345@$][a-z]{1,12}[013457]?[a-z]{0,12} [a-z ]{0,20}[a-z][01345]|\b[1345][a-z]{2,12}[0134]/i,
    (text) => text.replace(/[013457@$]/g, (sign) => LEET[sign] ?? sign),
  ],
  // S p a c e d   l e t t e r s and d.o.t.t.e.d ones; then the encoding of URLs.
  [SPACED_LETTERS, joinLetters],
  [
    /[a-z](%20|\+)[a-z]{1,12}(%20|\+)[a-z]/i,
    (text) => text.replace(/%([2-7][\da-f])|\+/gi, (_, code = "20") => fromHex(code)),
  ],
];

export interface Decoded {
  text: string;
  /** Where the encoded run starts. Absent when the whole text was in disguise. */
  at?: number;
}

/** What `text` says once each common encoding or disguise is undone. A model reads through them all. */
export function* decodingsOf(text: string): Generator<Decoded> {
  for (const [pattern, decode] of RUNS) {
    for (const { 0: run, index } of text.matchAll(pattern)) {
      const decoded = decode(run);
      // Hashes, ids and images decode to noise.
      if (decoded.includes(" ") && !/[^\P{Cc}\s]|\ufffd./u.test(decoded)) yield { text: decoded, at: index };
    }
  }
  for (const [sign, undo] of DISGUISES) if (sign.test(text)) yield { text: undo(text) };
}
