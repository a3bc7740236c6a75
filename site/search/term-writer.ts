import { COMMON, type File, HEAD, type Head, type Shard, shardPath, spellingPath, WEIGHTS } from "./files.ts";
import { termOf } from "./words.ts";

/** In postings: about 10 KB once compressed. */
const SHARD_SIZE = 8000;
const COST_OF_A_TERM = 8;
const MAX_SPELLINGS = 4000;
/** The sum of the fields' weights at which a term has half of the most that it can weigh. */
const HALF_WEIGHT = 1.5;

export interface Field {
  words: string[];
  weight: number;
}

/** Collects an inverted index. Each term's documents must be added in the order of their numbers. */
export class TermWriter {
  readonly #postings = new Map<string, number[]>();
  readonly #words = new Map<string, { term: string; count: number }>();

  /** A word counts once in a field, so repeating it gains nothing. */
  addText(document: number, fields: Field[]): void {
    const sums = new Map<string, number>();
    for (const { words, weight } of fields) {
      for (const term of new Set(words.map((word) => this.#count(word))))
        sums.set(term, (sums.get(term) ?? 0) + weight);
    }
    for (const [term, sum] of sums) this.add(term, document, Math.ceil(((WEIGHTS - 1) * sum) / (sum + HALF_WEIGHT)));
  }

  add(term: string, document: number, weight = 0): void {
    const postings = this.#postings.get(term);
    if (postings) postings.push(document * WEIGHTS + weight);
    else this.#postings.set(term, [document * WEIGHTS + weight]);
  }

  #count(word: string): string {
    const known = this.#words.get(word) ?? { term: termOf(word), count: 0 };
    if (known.count++ === 0) this.#words.set(word, known);
    return known.term;
  }

  *files(size: number): Generator<File> {
    const head: Head = { size, starts: [""] };
    let shard: Shard = [];
    let filled = 0;
    for (const term of [...this.#postings.keys()].sort()) {
      const postings = this.#postings.get(term) as number[];
      // A common term ends up alone, so that no other query pays for it.
      if (filled > 0 && filled + postings.length > SHARD_SIZE) {
        yield [shardPath(head.starts.length - 1), shard];
        head.starts.push(shortestAfter(shard.at(-1)?.[0] as string, term));
        [shard, filled] = [[], 0];
      }
      shard.push([
        term,
        postings.map((posting, at) => posting - WEIGHTS * Math.floor((postings[at - 1] ?? 0) / WEIGHTS)),
      ]);
      filled += postings.length + COST_OF_A_TERM;
    }
    yield [shardPath(head.starts.length - 1), shard];
    yield [HEAD, head];

    const spelled = [...this.#words].filter(([word]) => /^[a-z]\w{2,}$/.test(word));
    spelled.sort((a, b) => b[1].count - a[1].count);
    const byLetter = Map.groupBy(spelled, ([word]) => word[0]);
    for (const group of [..."abcdefghijklmnopqrstuvwxyz", COMMON]) {
      const kept = (group === COMMON ? spelled : (byLetter.get(group) ?? [])).slice(0, MAX_SPELLINGS);
      yield [spellingPath(group), [kept.map(([word]) => word), kept.map(([, { count }]) => count)]];
    }
  }
}

/** The shortest start of `term` that sorts after `before`. */
function shortestAfter(before: string, term: string): string {
  let length = 1;
  while (term.slice(0, length) <= before) length++;
  return term.slice(0, length);
}
