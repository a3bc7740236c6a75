// Which changes a reader meets first. Nothing routine, old or sent in bulk may bury what is grave and new.
import { type Day, daysBetween } from "../../scoring/days.ts";
import { publisherOf } from "../entry-view.ts";
import type { Move, SecurityEvent } from "./events.ts";

const RECENT_DAYS = 7;
/** How many of one publisher's events keep their place in a list. */
const KEPT_OF_PUBLISHER = 5;

const GRAVEST_FIRST = [
  "critical.malware",
  "warning.flagged-text",
  "warning.malware-suspected",
  "critical.vulnerability",
  "unfixed",
  "warning.look-alike",
  "power",
  "warning.latest-critical",
  "escalation",
  "critical.plaintext",
  "critical.tls",
];
const ROUTINE: SecurityEvent["kind"][] = ["warning.deprecated", "lifted", "writing-tool"];

export const isRoutineEvent = ({ kind }: SecurityEvent) => ROUTINE.includes(kind);

function gravityOf({ kind }: SecurityEvent): number {
  const place = GRAVEST_FIRST.indexOf(kind);
  return place >= 0 ? place : GRAVEST_FIRST.length + 1 + ROUTINE.indexOf(kind);
}

const newestFirst = (a: { date: Day }, b: { date: Day }) => (a.date === b.date ? 0 : a.date < b.date ? 1 : -1);

/** The items that pass `test`, and then the others, each in the order that they had. */
function leading<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const groups = Map.groupBy(items, test);
  return [...(groups.get(true) ?? []), ...(groups.get(false) ?? [])];
}

function crowdsLast<Item extends { name: string }>(items: Item[]): Item[] {
  const seen = new Map<string, number>();
  return leading(items, (item) => {
    const place = (seen.get(publisherOf(item)) ?? 0) + 1;
    seen.set(publisherOf(item), place);
    return place <= KEPT_OF_PUBLISHER;
  });
}

/** `listed` is the order of the pages. `fed` holds the `feedSize` that matter most to a subscriber, newest first. */
export function orderEvents(events: SecurityEvent[], today: Day, feedSize: number) {
  const isRecent = ({ date }: SecurityEvent) => daysBetween(date, today) < RECENT_DAYS;
  const gravest = events.toSorted((a, b) => gravityOf(a) - gravityOf(b) || newestFirst(a, b));
  const ranked = crowdsLast(leading(gravest, isRecent));
  return {
    listed: leading(ranked, (event) => !isRoutineEvent(event)),
    // A subscriber has seen the old ones already.
    fed: leading(ranked, isRecent).slice(0, feedSize).sort(newestFirst),
  };
}

export function orderMoves(moves: Move[]): Move[] {
  const sizeOf = ({ from, to }: Move) => Math.abs(to - from);
  return crowdsLast(moves.toSorted((a, b) => newestFirst(a, b) || sizeOf(b) - sizeOf(a)));
}
