/** Markup that is safe to insert, because `html` escaped everything that went into it. */
export class Markup {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  toString(): string {
    return this.#text;
  }
}

type Part = Markup | string | number | false | null | undefined | Part[];

export const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function render(part: Part): string {
  if (part instanceof Markup) return part.toString();
  if (Array.isArray(part)) return part.map(render).join("");
  return part || part === 0 ? escapeHtml(String(part)) : "";
}

const unindented = new WeakMap<TemplateStringsArray, string[]>();

/** For markup that both the build and the browser draw. Attribute values must be in quotes. Line breaks are dropped. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  const texts = unindented.get(strings) ?? strings.map((text) => text.replace(/\n\s*/g, ""));
  unindented.set(strings, texts);
  return new Markup(texts.reduce((markup, text, index) => markup + text + render(parts[index]), ""));
}
