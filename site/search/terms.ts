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

/** The documents by falling value, and by number among equals. Values are whole numbers from 0 to 2 ** 28. */
export function byFalling(documents: number[], valueFor: (document: number) => number): number[] {
  // Sorting plain numbers is several times quicker than sorting with a comparison.
  const span = 2 ** 24;
  const keys = new Float64Array(documents.map((document) => (2 ** 28 - valueFor(document)) * span + document)).sort();
  return documents.map((_, at) => (keys[at] as number) % span);
}
