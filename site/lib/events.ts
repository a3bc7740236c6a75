// What has happened to a server, for the lists of recent changes and for the security feed.
import type { AlertId, CriticalId } from "../../scoring/alerts.ts";
import { type Change, describeChange } from "../../scoring/change.ts";
import type { Day } from "../../scoring/days.ts";
import { describeFinding } from "../../scoring/findings/index.ts";
import { describeMove, isRoutine } from "../../scoring/moves.ts";
import { POWERS, WATCHED_POWERS } from "../../scoring/powers.ts";
import type { ComponentReport, ServerReport } from "../../scoring/report.ts";
import type { Rubric } from "../../scoring/rubric.ts";
import { advisoriesBehind, bestOf, findingBehind } from "../../scoring/summary.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { ALERTS, UNFIXED_TITLE } from "../../scoring/wording.ts";
import type { Entry } from "../entry.ts";
import { isRoutineEvent } from "./event-order.ts";
import { someOf } from "./format.ts";
import { marksOf } from "./marks.ts";

const MAX_TEXT = 240;

interface Event {
  name: string;
  slug: string;
  date: Day;
}

export interface Move extends Event {
  from: number;
  to: number;
  cause: string;
  /** How the server stands now. */
  entry: Entry;
}

export interface SecurityEvent extends Event {
  component: string;
  kind: AlertId | "unfixed" | "power" | "escalation" | "writing-tool" | "lifted";
  title: string;
  detail?: string;
}

export interface Capped {
  id: string;
  version?: string;
  critical: CriticalId[];
  advisories: string[];
  since: Day;
  server: string;
  slug: string;
}

/** The headline's last move, leaving aside what the calendar or a new rubric does to every server. */
export function movesIn({ status, components }: ServerReport, entry: Entry): Move[] {
  const history = bestOf({ components })?.history ?? [];
  const index = history.findLastIndex((move) => move.cause !== "rubric" && !isRoutine(move));
  const [before, after] = [history[index - 1], history[index]];
  if (!before || !after || before.score === after.score || status === "deleted") return [];
  const { name, slug } = entry;
  return [
    {
      name,
      slug,
      entry: { ...entry, tools: undefined },
      date: after.date,
      from: before.score,
      to: after.score,
      cause: describeMove(after),
    },
  ];
}

export function securityEventsIn(
  { name, slug, components }: ServerReport,
  crawled: Day,
  rubric: Rubric,
): SecurityEvent[] {
  return components.flatMap((component) => {
    const about = { name: visibleLine(name), slug, component: visibleLine(component.id, MAX_TEXT) };
    const events = component.warnings.map(
      (kind): SecurityEvent => ({
        ...about,
        kind,
        date: raisedOn(component, kind, crawled),
        title: ALERTS[kind].title,
        detail: groundsOf(kind, component, rubric),
      }),
    );
    for (const note of component.notes) {
      if (note.id !== "note.critical-without-fix") continue;
      const detail = visibleLine(someOf(note.details.advisories), MAX_TEXT);
      events.push({ ...about, kind: "unfixed", date: component.unfixedSince ?? crawled, title: UNFIXED_TITLE, detail });
    }
    for (const { date, lifted } of component.history) {
      if (!lifted) continue;
      const title = `Lifted: ${lifted.map(({ id }) => ALERTS[id].title).join(", ")}`;
      events.push({
        ...about,
        kind: "lifted",
        date,
        title,
        detail: visibleLine(lifted.flatMap(({ advisories = [] }) => advisories).join(", "), MAX_TEXT) || undefined,
      });
    }
    for (const { date, changes } of component.changes) {
      const add = (kind: SecurityEvent["kind"], title: string, found: Change[]) => {
        if (found.length === 0) return;
        events.push({
          ...about,
          kind,
          date,
          title,
          detail: visibleLine(found.map(describeChange).join("; "), MAX_TEXT),
        });
      };
      const gains = changes.filter(({ what }) => what === "power-gained");
      const gained = WATCHED_POWERS.filter((power) => gains.some(({ detail }) => detail === power));
      add("power", `Can now ${gained.map((power) => POWERS[power].phrase).join(" and ")}`, gains);
      add(
        "escalation",
        "A tool gained power",
        changes.filter(({ kind }) => kind === "escalating"),
      );
      add(
        "writing-tool",
        "New tool that is not read-only",
        changes.filter(({ what }) => what === "writing-tool-added"),
      );
    }
    return events;
  });
}

/** Its advisories, the places of its flagged text, or else what was found. */
function groundsOf(alert: AlertId, component: ComponentReport, rubric: Rubric): string | undefined {
  const found = findingBehind(alert, component, rubric);
  const places = marksOf(component).flatMap(({ label, place }) => (label === "Flagged" ? place : []));
  const named = alert === "warning.flagged-text" ? [...new Set(places)] : advisoriesBehind(alert, component);
  const grounds = named.length > 0 ? someOf(named) : found && describeFinding(found);
  return grounds && visibleLine(grounds, MAX_TEXT);
}

export function cappedIn({ name, slug, components }: ServerReport, crawled: Day): Capped[] {
  return components.flatMap((component) => {
    const { id, release, critical } = component;
    if (!critical[0]) return [];
    const since = raisedOn(component, critical[0], crawled);
    return {
      id,
      version: release?.version,
      critical,
      advisories: critical.flatMap((alert) => advisoriesBehind(alert, component)),
      since,
      server: name,
      slug,
    };
  });
}

function raisedOn({ warnedSince }: ComponentReport, alert: AlertId, crawled: Day): Day {
  return warnedSince?.[alert] ?? crawled;
}

export function toneOfEvent(event: SecurityEvent): string {
  return isRoutineEvent(event) ? "" : `alert ${event.kind.startsWith("critical.") ? "low" : "medium"}`;
}
