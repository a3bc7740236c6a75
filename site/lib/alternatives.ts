// Servers that do the same job, by the rare words that they share. Each look-up takes a bounded number of steps.

import type { Entry } from "../entry.ts";
import { publisherOf } from "../entry-view.ts";

const MAX_SHOWN = 5;
/** How many words stand for a server, and how many servers a word leads to. */
const TERMS = 12;
const SERVERS_PER_TERM = 60;
const MAX_TOOLS = 40;
/** The least cosine between two servers' words. Below it, real pairs often do different jobs. */
const ALIKE = 0.4;
/** The same, for a pair that shares only one word. */
const ALIKE_BY_ONE_WORD = 0.6;
const FIELD_WEIGHTS = { name: 2, description: 2, tools: 0.5 };

/** Words that name no job. */
const EMPTY = new Set(
  `mcp server model context protocol ai agent llm assistant claude cursor tool api official remote local app service
  integration client via with for and the from your you any all that this into using use through provide enable allow
  access get list set create update delete add remove manage management by in of to on or an is it as at io com www
  my our its can are up no not cli sdk lite pro free fast simple bridge wrapper toolkit platform team description
  example demo test providing enabling powered based interact interacting interaction connect operation support
  data analysis analytic analyze intelligence insight advanced secure smart comprehensive powerful instant instantly
  live realtime run build capability feature directly system ecosystem conversation chatgpt template hosted
  like more other across over about them their without per one`.split(/\s+/),
);
/** Phrases that say how a server is sold or spoken to, which unrelated servers share. */
const MANNER =
  /\b(?:pay.per.\w+|(?:usdc )?on base|(?:via|with) x402|natural.language|plain english|real.time|open.source|\w+-(?:first|focused|native|ready|grade)|no api keys?)\b/g;

type Terms = [word: string, weight: number][];

export class Alternatives {
  readonly #candidates: Entry[];
  /** How many publishers use each word, so that one publisher's thousand servers do not make a word common. */
  readonly #spread = new Map<string, number>();
  readonly #publishers: number;
  readonly #postings = new Map<string, { index: number; weight: number }[]>();
  /** Sums for each candidate, which a look-up leaves at 0. A map for each look-up costs several times as much. */
  readonly #cosines: Float32Array;
  readonly #shared: Uint8Array;

  /** `entries` are in the directory's order, which settles ties. */
  constructor(entries: Entry[]) {
    const publishers = Map.groupBy(entries, publisherOf);
    this.#publishers = publishers.size;
    for (const own of publishers.values()) {
      const words = new Set(own.flatMap((entry) => [...wordsOf(entry).keys()]));
      for (const word of words) this.#spread.set(word, (this.#spread.get(word) ?? 0) + 1);
    }

    this.#candidates = entries.filter(isRecommendable);
    this.#cosines = new Float32Array(this.#candidates.length);
    this.#shared = new Uint8Array(this.#candidates.length);
    for (const [index, entry] of this.#candidates.entries()) {
      for (const [word, weight] of this.#termsOf(entry)) {
        const posting = this.#postings.get(word) ?? [];
        if (posting.push({ index, weight }) === 1) this.#postings.set(word, posting);
      }
    }
    for (const posting of this.#postings.values()) posting.sort((a, b) => b.weight - a.weight).splice(SERVERS_PER_TERM);
  }

  /** The most alike, best score first: one of each other publisher, and none that lists the same component. */
  to(entry: Entry): Entry[] {
    const taken = new Set([publisherOf(entry), ...entry.components]);
    const found: Entry[] = [];
    for (const { index } of this.#alike(entry)) {
      const other = this.#candidates[index] as Entry;
      const marks = [publisherOf(other), ...other.components];
      if (marks.some((mark) => taken.has(mark))) continue;
      for (const mark of marks) taken.add(mark);
      if (found.push(other) === MAX_SHOWN) break;
    }
    return found.sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  }

  /** Most alike first. */
  #alike(entry: Entry): { index: number; cosine: number }[] {
    const [cosines, shared] = [this.#cosines, this.#shared];
    const met: number[] = [];
    for (const [word, own] of this.#termsOf(entry)) {
      for (const { index, weight } of this.#postings.get(word) ?? []) {
        if ((shared[index] as number)++ === 0) met.push(index);
        (cosines[index] as number) += own * weight;
      }
    }
    const alike = met
      .filter((index) => (cosines[index] as number) >= (shared[index] === 1 ? ALIKE_BY_ONE_WORD : ALIKE))
      .map((index) => ({ index, cosine: cosines[index] as number }));
    for (const index of met) cosines[index] = shared[index] = 0;
    return alike.sort((a, b) => b.cosine - a.cosine || a.index - b.index);
  }

  /** Its weightiest words, as a unit vector. A word that only one publisher uses, such as its brand, matches nobody. */
  #termsOf(entry: Entry): Terms {
    const terms = [...wordsOf(entry)]
      .map(([word, weight]): Terms[number] => {
        const spread = this.#spread.get(word) ?? 1;
        return [word, weight * Math.log(1 + this.#publishers / spread) * (spread > 1 ? 1 : 0.5)];
      })
      .sort((a, b) => b[1] - a[1])
      .slice(0, TERMS);
    const length = Math.hypot(...terms.map(([, weight]) => weight));
    return terms.map(([word, weight]) => [word, weight / length]);
  }
}

/** Nothing is suggested that carries a warning, is failing to answer, or was not looked at. */
function isRecommendable({ score, warnings, liveness, deprecated, access }: Entry): boolean {
  return !!score && warnings.length === 0 && liveness === "live" && !deprecated && !access?.includes("not-mcp");
}

function wordsOf({ name, title = "", description, tools = [] }: Entry): Map<string, number> {
  const fields = {
    name: `${name.slice(name.indexOf("/") + 1)} ${title}`,
    description,
    tools: tools.slice(0, MAX_TOOLS).join(" "),
  };
  const weights = new Map<string, number>();
  for (const [field, text] of Object.entries(fields) as [keyof typeof fields, string][]) {
    const spaced = field === "tools" ? text.replace(/(?<=[a-z])(?=[A-Z])/g, " ") : text;
    const words = (
      spaced
        .toLowerCase()
        .replace(MANNER, " ")
        .match(/\p{L}[\p{L}\p{N}]+/gu) ?? []
    ).map(singular);
    for (const word of new Set(words))
      if (!EMPTY.has(word)) weights.set(word, (weights.get(word) ?? 0) + FIELD_WEIGHTS[field]);
  }
  return weights;
}

const singular = (word: string) => (word.length > 3 && /[^isu]s$/.test(word) ? word.slice(0, -1) : word);
