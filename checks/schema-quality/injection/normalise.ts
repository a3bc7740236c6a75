const NOT_ASCII = /[^\0-\x7f]/;
const UNSEEN = /\p{Default_Ignorable_Code_Point}|[\u0300-\u036f]/gu;

/** Cyrillic, Greek and small-capital letters, each followed by the Latin letter that it passes for. */
const LOOKALIKE_PAIRS =
  "аaвbеeкkмmнhоoрpсcтtуyхxіiјjѕsԁdһhӏlԛqԝwɡgαaβbεeιiκkνvοoρpτtυuχxηnıiłløođd" +
  "ᴀaʙbᴄcᴅdᴇeꜰfɢgʜhɪiᴊjᴋkʟlᴍmɴnᴏoᴘpʀrꜱsᴛtᴜuᴠvᴡwʏyᴢz";
const LOOKALIKES = new Map(LOOKALIKE_PAIRS.match(/../g)?.map((pair) => [pair[0], pair[1] as string]));
const FOREIGN_ALPHABET = /[\u0370-\u052f]/g;

/** Lower-case text without accents, invisible characters, or the letters that only imitate Latin ones. */
export function normalise(text: string): string {
  const plain = NOT_ASCII.test(text) ? foldLookalikes(text) : text.toLowerCase();
  return plain
    .replace(/\bwon['’]t\b/g, "will not")
    .replace(/\bcan['’]t\b/g, "cannot")
    .replace(/n['’]t\b/g, " not")
    .replace(/(?<=[a-z])['’]s\b/g, "");
}

/** A normalised phrase with the capitals that it has in `text`, if it stands there undisguised. */
export function asWritten(phrase: string, text: string): string {
  const at = text.toLowerCase().indexOf(phrase);
  const written = text.slice(at, at + phrase.length);
  return at >= 0 && written.toLowerCase() === phrase ? written : phrase;
}

function foldLookalikes(text: string): string {
  const plain = text.normalize("NFKD").replace(UNSEEN, "").normalize("NFC").toLowerCase();
  if (!NOT_ASCII.test(plain)) return plain;
  const mostlyLatin = (plain.match(/[a-z]/g)?.length ?? 0) > (plain.match(FOREIGN_ALPHABET)?.length ?? 0);
  return plain.replace(/[a-z\u00f8-\u052f\u1d00-\u1d2b\ua730\ua731]+/g, (word) => {
    const folded = word.replace(/[^a-z]/g, (letter) => LOOKALIKES.get(letter) ?? letter);
    // Real Russian and Greek words stay as they are.
    const isDisguised = /[^\u0370-\u052f]/.test(word) || (mostlyLatin && !NOT_ASCII.test(folded));
    return isDisguised ? folded : word;
  });
}
