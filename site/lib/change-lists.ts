import { CAPPED_PATH } from "../published.ts";
import { overview } from "./site-data.ts";

export const CHANGES_PER_PAGE = 30;

const { securityEvents, moves, capped, totals } = overview;

/** The lists of /changes/, which holds the first page of each. `whole` is where a program can read it. */
export const LISTS = {
  security: {
    title: "Security changes",
    order: "the last week’s first, gravest first, and routine ones last",
    items: securityEvents,
    total: totals.securityEvents,
    empty: "None has been seen.",
    whole: ["Atom feed", "changes/feed.xml"],
  },
  scores: {
    title: "Scores that moved",
    order: "newest and largest first",
    items: moves,
    total: totals.moves,
    empty: "No score has moved yet. Changes show here from the second crawl on.",
    whole: undefined,
  },
  capped: {
    title: "Capped at 0",
    order: "newest first",
    items: capped.toSorted((a, b) => b.since.localeCompare(a.since)),
    total: capped.length,
    empty: "No component has a critical finding.",
    whole: ["All as JSON", CAPPED_PATH],
  },
};
export type ListId = keyof typeof LISTS;

export const pagesOf = (list: ListId) => Math.ceil(LISTS[list].items.length / CHANGES_PER_PAGE);
