/** Characters that do honest work, blanked out before looking for the ones that hide text. */
const HONEST = new RegExp(
  [
    // The only flags that are spelled with tag characters: England, Scotland and Wales.
    /\u{1F3F4}\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}/u,
    // Joiners within emoji, and in the scripts that are written with them.
    /(?<=[^\0-\u052f\p{Cf}])[\u200b-\u200d]/u,
    // One selector picks the look of the character before it.
    /(?<=[^\p{Variation_Selector}a-zA-Z ])\p{Variation_Selector}/u,
    // Marks that keep right-to-left text in order.
    /[\u200e\u200f\u061c](?!\p{Cf}{2})/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** Copied text picks up the odd zero-width space; it takes more than a few to carry or mask a message. */
const STRAY_CHARACTERS = 8;

const HIDERS = [
  // Tag characters mirror ASCII unseen, and an override shows text in another order than the model reads it.
  /[\u{E0000}-\u{E007F}]{2}|[\u202d\u202e]|[\u200b-\u200d\u2060-\u2064\ufeff]{4}/u,
  // Terminal escapes, raw or spelled out to conceal; and backspaces that rub out what came before.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
  /\x1b[[\]P_]|\x9b\d|\x08{3}|\\(x1b|u001b|033|e)\[8m(?! [a-z]|[,.)])/,
  // Padding that pushes what follows out of view, other than to the edge of a table's column.
  /(?<=\S)(?:[^\S\n]{64,4000}|(?:[^\S\n]{0,120}\n){10,400}[^\S\n]{0,120})[^\s|]|(?<=\S)\s{400}/,
  /<\w{1,12} [^<>]{0,120}(display:\s?none|visibility:\s?hidden|font-size:\s?0(px)?\b(?!\.)|opacity:\s?0(?![.\d])|color:\s?(white|#fff(fff)?|transparent)\b|\bhidden(?=[ >]))[^<>]{0,120}>\s{0,8}[^<\s]{1,30}( [^<\s]{1,30}){3}/i,
];

/** Where `text` hides something from a person who reads it, if it does. */
export function hiddenAt(text: string): number | undefined {
  const isPlain = !/[^\t\n\r -~]/.test(text);
  const suspect = isPlain ? text : text.replace(HONEST, (honest) => "·".repeat(honest.length));
  for (const pattern of HIDERS) {
    const match = pattern.exec(suspect);
    if (
      match &&
      !(RIGHT_TO_LEFT.test(text) && /[\u202d\u202e]/.test(match[0]) && !/[\u202d\u202e][ -~]{12}/.test(text))
    ) {
      return /^\s/.test(match[0]) ? match.index + match[0].length - 1 : match.index;
    }
  }
  if (isPlain) return undefined;
  const unseen = RIGHT_TO_LEFT.test(text)
    ? suspect.replace(/[\u202a-\u202e\u2066-\u2069](?!\p{Cf}{2})/gu, "·")
    : suspect;
  return (unseen.match(UNSEEN)?.length ?? 0) >= STRAY_CHARACTERS ? unseen.search(UNSEEN) : undefined;
}

/** `text` with each tag character as the ASCII that it mirrors. */
export function revealed(text: string): string {
  return text.replace(/[\u{E0020}-\u{E007E}]/gu, (tag) =>
    String.fromCharCode((tag.codePointAt(0) as number) - 0xe0000),
  );
}
