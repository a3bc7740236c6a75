// Finding, filtering and ordering the directory. The build and the browser run the same code.
import { displayName, type Entry, publisherOf, standingOf, withoutCommonPrefix } from "../entry.ts";

/** A publisher with more matches than this is a crowd, and only its best few keep their place. */
export const CROWD = 10;
const KEPT_OF_CROWD = 3;

const isOnlyNotMcp = ({ kinds, access }: Entry) => kinds.join() === "remote" && access?.join() === "not-mcp";

const FILTERS = {
  band: (entry, value) => standingOf(entry) === value,
  kind: (entry, value) => entry.kinds.some((kind) => kind === value),
  auth: ({ access = [] }, value) => access.some((answer) => answer === value),
  liveness: (entry, value) => (value === "hide-not-mcp" ? !isOnlyNotMcp(entry) : entry.liveness === value),
  warnings: ({ warnings }, value) =>
    value === "none" ? warnings.length === 0 : warnings.some((id) => value === "any" || id.startsWith(value)),
  // A server whose powers are not known is not known to lack one.
  power: ({ powers }, value) => {
    if (!powers || value === "unknown") return !powers && value === "unknown";
    if (value === "none") return powers.length === 0;
    return powers.some((power) => power === value.replace(/^no-/, "")) !== value.startsWith("no-");
  },
  claimed: (entry, value) => Boolean(entry.claimed) === (value === "yes"),
  publisher: (entry, value) => publisherOf(entry) === value,
} satisfies Record<string, (entry: Entry, value: string) => boolean>;

export type Query = Partial<Record<keyof typeof FILTERS | "q" | "sort", string>>;

export interface Match {
  entry: Entry;
  /** The tool by which it was found. */
  tool?: string;
  /** On the last of a crowd to keep its place, how many were moved to the end. */
  more?: number;
}

/** All that a keystroke or a sort reads, in one shape and as numbers where it can be. Lower keys come first. */
interface Searchable {
  entry: Entry;
  slug: string;
  publisher: number;
  name: string;
  text: string;
  score: number;
  tokens: number;
  changed: number;
}

type Order = "score" | "tokens" | "changed";
const LAST = 2 ** 29;

/** Entries that can arrive in parts, prepared once so that each keystroke is one pass over them. */
export class Catalogue {
  readonly #items: Searchable[] = [];
  readonly #publishers = new Map<string, number>();
  #sorted: Partial<Record<Order, Searchable[]>> = {};

  get size(): number {
    return this.#items.length;
  }

  add(entries: Entry[]): this {
    for (const entry of entries) {
      const publisher = this.#publishers.get(publisherOf(entry)) ?? this.#publishers.size;
      this.#publishers.set(publisherOf(entry), publisher);
      const name = `${displayName(entry)} ${withoutCommonPrefix(entry.name)}`.toLowerCase();
      this.#items.push({
        entry,
        slug: entry.slug,
        publisher,
        name,
        text: [name, entry.description, ...entry.components, ...(entry.tools ?? [])].join(" ").toLowerCase(),
        // Among equal scores, one that may be on the leaderboard goes first.
        score: entry.score === null ? LAST : -2 * entry.score - Number(entry.ranked ?? false),
        tokens: entry.tokens || LAST,
        changed: entry.changed ? -Number(entry.changed.replaceAll("-", "")) : LAST,
      });
    }
    this.#sorted = {};
    return this;
  }

  #inOrder(order: Order): Searchable[] {
    this.#sorted.score ??= this.#items.sort((a, b) => a.score - b.score || (a.slug < b.slug ? -1 : 1));
    this.#sorted[order] ??= this.#sorted.score.toSorted((a, b) => a[order] - b[order]);
    return this.#sorted[order];
  }

  /** Unless an order is asked for, matches in the name come first. */
  find(query: Query): Match[] {
    const items = this.#inOrder(query.sort === "tokens" || query.sort === "changed" ? query.sort : "score");
    const words = wordsOf(query);
    const filters = Object.entries(FILTERS).flatMap(([key, passes]) => {
      const value = query[key as keyof Query];
      return value ? [(entry: Entry) => passes(entry, value)] : [];
    });
    const named: Searchable[] = [];
    const others: Searchable[] = [];
    for (const item of items) {
      if (!words.every((word) => item.text.includes(word)) || !filters.every((passes) => passes(item.entry))) continue;
      (query.sort || words.every((word) => item.name.includes(word)) ? named : others).push(item);
    }
    const found = named.concat(others);
    return query.publisher ? found : spread(found, this.#publishers.size);
  }
}

const wordsOf = ({ q = "" }: Query) => q.toLowerCase().split(/\s+/).map(withoutCommonPrefix).filter(Boolean);

/** The tool that explains why an entry matched, if one does. */
export function matchingTool({ tools }: Entry, query: Query): string | undefined {
  const words = wordsOf(query);
  return words.length > 0 ? tools?.find((tool) => words.every((word) => tool.toLowerCase().includes(word))) : undefined;
}

export const directoryOrder = (entries: Entry[]) =>
  new Catalogue()
    .add(entries)
    .find({})
    .map(({ entry }) => entry);

function spread(items: Searchable[], publishers: number): Match[] {
  const [totals, seen] = [new Uint32Array(publishers), new Uint32Array(publishers)];
  const count = (counts: Uint32Array, { publisher }: Searchable) => ++(counts[publisher] as number);
  for (const item of items) count(totals, item);

  const kept: Match[] = [];
  const moved: Match[] = [];
  for (const item of items) {
    const total = totals[item.publisher] as number;
    const place = count(seen, item);
    if (total <= CROWD || place < KEPT_OF_CROWD) kept.push(item);
    else if (place === KEPT_OF_CROWD) kept.push({ entry: item.entry, more: total - KEPT_OF_CROWD });
    else moved.push(item);
  }
  return kept.concat(moved);
}

/** The first `limit` items, taking at most `each` from one publisher. */
export function fewPerPublisher<Item extends Pick<Entry, "name">>(items: Item[], each: number, limit: number): Item[] {
  const seen = new Map<string, number>();
  return items
    .filter((item) => {
      const place = (seen.get(publisherOf(item)) ?? 0) + 1;
      seen.set(publisherOf(item), place);
      return place <= each;
    })
    .slice(0, limit);
}
