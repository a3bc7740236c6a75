// The order of the directory when nothing is asked of it. The build and the browser run the same code.

import type { Entry } from "../entry.ts";
import { publisherOf } from "../entry-view.ts";

/** A publisher with more matches than this is a crowd, and only its best few keep their place. */
export const CROWD = 10;
const KEPT_OF_CROWD = 3;

/** One row of a list. */
export interface Match {
  entry: Entry;
  /** The component that the row's figures are of, when that is not the one that earned the server's score. */
  component?: string;
  /** The tool by which it was found. */
  tool?: string;
  /** On the last of a crowd to keep its place, how many were moved to the end. */
  more?: number;
}

/** Among equal scores, one that may be on the leaderboard goes first. */
const rankOf = ({ score, ranked }: Entry) => (score === null ? -1 : 2 * score + Number(ranked ?? false));
export const byScore = (a: Entry, b: Entry) => rankOf(b) - rankOf(a) || (a.slug < b.slug ? -1 : 1);

/** For each entry, the number of its publisher, from 1, or 0 if that has too few entries to be a crowd. */
export function crowdsOf(entries: Entry[]): number[] {
  const crowds = [...Map.groupBy(entries, publisherOf)].filter(([, own]) => own.length > CROWD);
  const numbers = new Map(crowds.map(([publisher], at) => [publisher, at + 1]));
  return entries.map((entry) => numbers.get(publisherOf(entry)) ?? 0);
}

/** Moves most of each crowd to the end. `servers` are places in `crowds`. */
export function spread(servers: number[], crowds: number[]): { servers: number[]; more: Map<number, number> } {
  const [totals, seen] = [new Uint32Array(crowds.length), new Uint32Array(crowds.length)];
  for (let at = 0; at < servers.length; at++) (totals[crowds[servers[at] as number] ?? 0] as number)++;

  // Indexed loops over one copy, because this runs on every match at each keystroke.
  const order = servers.slice();
  const moved: number[] = [];
  const more = new Map<number, number>();
  for (let at = 0; at < servers.length; at++) {
    const server = servers[at] as number;
    const crowd = crowds[server] ?? 0;
    const total = totals[crowd] as number;
    const place = crowd === 0 || total <= CROWD ? 0 : ++(seen[crowd] as number);
    if (place <= KEPT_OF_CROWD) order[at - moved.length] = server;
    else moved.push(server);
    if (place === KEPT_OF_CROWD) more.set(server, total - KEPT_OF_CROWD);
  }
  for (let at = 0; at < moved.length; at++) order[order.length - moved.length + at] = moved[at] as number;
  return { servers: order, more };
}

export function directoryOrder(entries: Entry[]): Match[] {
  const sorted = entries.toSorted(byScore);
  const { servers, more } = spread([...sorted.keys()], crowdsOf(sorted));
  return servers.map((server) => ({ entry: sorted[server] as Entry, more: more.get(server) }));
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
