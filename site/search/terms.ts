import { HEAD, type Head, type Read, type Shard, shardPath, WEIGHTS } from "./files.ts";

/** The postings of a term, still packed. */
export async function postingsOf(read: Read, term: string): Promise<number[]> {
  const { starts } = await read<Head>(HEAD);
  const shard = await read<Shard>(shardPath(starts.findLastIndex((start) => start <= term)));
  return shard.find(([own]) => own === term)?.[1] ?? [];
}

export function eachPosting(postings: number[], visit: (document: number, weight: number) => void): void {
  let document = 0;
  for (const posting of postings) {
    document += Math.floor(posting / WEIGHTS);
    visit(document, posting % WEIGHTS);
  }
}

export async function documentsWith(read: Read, term: string): Promise<{ document: number; weight: number }[]> {
  const found: { document: number; weight: number }[] = [];
  eachPosting(await postingsOf(read, term), (document, weight) => found.push({ document, weight }));
  return found;
}

const BITS = 14;
const DIGITS = 2 ** BITS;

/** The documents by falling value. Equals keep their order. Values are whole numbers below 2 ** 28. */
export function byFalling(documents: number[], valueFor: (document: number) => number): number[] {
  // A radix sort, in two passes. At 100,000 matches any sort by comparison takes much of a keystroke's time.
  const keys = new Uint32Array(documents.length);
  let order = new Uint32Array(documents.length);
  for (let at = 0; at < keys.length; at++) {
    keys[at] = DIGITS ** 2 - 1 - valueFor(documents[at] as number);
    order[at] = at;
  }
  for (const shift of [0, BITS]) {
    const starts = new Uint32Array(DIGITS + 1);
    for (let at = 0; at < keys.length; at++) (starts[(((keys[at] as number) >> shift) & (DIGITS - 1)) + 1] as number)++;
    for (let digit = 1; digit < DIGITS; digit++) (starts[digit] as number) += starts[digit - 1] as number;
    const next = new Uint32Array(keys.length);
    for (let place = 0; place < keys.length; place++) {
      const at = order[place] as number;
      next[(starts[((keys[at] as number) >> shift) & (DIGITS - 1)] as number)++] = at;
    }
    order = next;
  }
  return documents.map((_, place) => documents[order[place] as number] as number);
}
