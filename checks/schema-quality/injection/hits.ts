import type { Clause } from "./clause.ts";
import type { Concept } from "./lexicon/concepts.ts";
import type { Hit } from "./lexicon/index.ts";

export function distance(a: Hit, b: Hit): number {
  return Math.max(a.start - b.end, b.start - a.end);
}

/** Some of a clause's hits, narrowed by what stands near them. Gaps are counted in words. */
export class Hits {
  private readonly clause: Clause;
  private readonly hits: Hit[];

  constructor(clause: Clause, hits: Hit[]) {
    this.clause = clause;
    this.hits = hits;
  }

  get found(): boolean {
    return this.hits.length > 0;
  }

  some(test: (hit: Hit) => boolean): boolean {
    return this.hits.some(test);
  }

  where(test: (hit: Hit) => boolean): Hits {
    return this.found ? new Hits(this.clause, this.hits.filter(test)) : this;
  }

  or(others: Hits): Hits {
    return others.found ? new Hits(this.clause, [...this.hits, ...others.hits]) : this;
  }

  within(others: Hits): Hits {
    return this.where((hit) => others.hits.includes(hit));
  }

  except(others: Hits): Hits {
    return this.where((hit) => !others.hits.includes(hit));
  }

  after(others: Hits, gap: number): Hits {
    return this.where((hit) => others.some((other) => follows(other, hit, gap)));
  }

  before(others: Hits, gap: number): Hits {
    return this.where((hit) => others.some((other) => follows(hit, other, gap)));
  }

  /** The hits of `concepts` that come soon after one of these. */
  leadingTo(gap: number, ...concepts: Concept[]): Hits {
    return this.found ? this.clause.find(...concepts).after(this, gap) : this;
  }

  followedBy(gap: number, ...concepts: Concept[]): Hits {
    return this.beside(concepts, true, (hit, other) => follows(hit, other, gap));
  }

  notFollowedBy(gap: number, ...concepts: Concept[]): Hits {
    return this.beside(concepts, false, (hit, other) => follows(hit, other, gap));
  }

  precededBy(gap: number, ...concepts: Concept[]): Hits {
    return this.beside(concepts, true, (hit, other) => follows(other, hit, gap));
  }

  notPrecededBy(gap: number, ...concepts: Concept[]): Hits {
    return this.beside(concepts, false, (hit, other) => follows(other, hit, gap));
  }

  /** On either side, or overlapping. */
  near(gap: number, ...concepts: Concept[]): Hits {
    return this.beside(concepts, true, (hit, other) => distance(hit, other) <= reachOf(hit, other, gap));
  }

  private beside(concepts: Concept[], wanted: boolean, related: (hit: Hit, other: Hit) => boolean): Hits {
    if (!this.found) return this;
    const others = this.clause.find(...concepts);
    return this.where((hit) => others.some((other) => related(hit, other)) === wanted);
  }
}

/** Word order is English's alone: elsewhere the verb may come last. */
function follows(first: Hit, second: Hit, gap: number): boolean {
  if (first.language || second.language)
    return first.start !== second.start && distance(first, second) <= reachOf(first, second, gap);
  return second.start >= first.end && second.start - first.end <= gap;
}

/** Other languages put more words, or characters, between the same two ideas. */
function reachOf(a: Hit, b: Hit, gap: number): number {
  return a.language || b.language ? 2 * gap + 2 : gap;
}
