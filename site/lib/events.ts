// What has happened to a server, for the lists of recent changes and for the security feed.
import type { AlertId, CriticalId } from "../../scoring/alerts.ts";
import { type Change, describeChange } from "../../scoring/change.ts";
import type { Day } from "../../scoring/days.ts";
import { describeMove } from "../../scoring/moves.ts";
import { POWERS, WATCHED_POWERS } from "../../scoring/powers.ts";
import type { ComponentReport, ServerReport } from "../../scoring/report.ts";
import { bestOf, signalsIn } from "../../scoring/summary.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { ALERTS } from "../../scoring/wording.ts";
import { fewPerPublisher } from "../directory/query.ts";
import type { Entry } from "../entry.ts";

const MAX_TEXT = 240;
/** A publisher's share of a list, at most. */
const PUBLISHER_SHARE = 1 / 8;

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
  kind: AlertId | "power" | "escalation" | "writing-tool";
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
  const index = history.findLastIndex(({ cause }) => cause === "evidence" || cause === "liveness");
  const [before, after] = [history[index - 1], history[index]];
  if (!before || !after || before.score === after.score || status === "deleted") return [];
  const { name, slug } = entry;
  return [{ name, slug, entry, date: after.date, from: before.score, to: after.score, cause: describeMove(after) }];
}

export function securityEventsIn({ name, slug, components }: ServerReport, crawled: Day): SecurityEvent[] {
  return components.flatMap((component) => {
    const about = { name: visibleLine(name), slug, component: visibleLine(component.id, MAX_TEXT) };
    const events = component.warnings.map(
      (kind): SecurityEvent => ({
        ...about,
        kind,
        date: raisedOn(component, kind, crawled),
        title: ALERTS[kind].title,
      }),
    );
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

export function cappedIn({ name, slug, components }: ServerReport, crawled: Day): Capped[] {
  return components.flatMap((component) => {
    const { id, release, critical } = component;
    if (!critical[0]) return [];
    const advisories = signalsIn(component).flatMap(({ finding }) => {
      if (finding.id === "malware.confirmed") return finding.details.advisories;
      if (finding.id !== "vulnerabilities.critical-fixable") return [];
      return finding.details.advisories.filter(({ severity }) => severity === "critical");
    });
    const since = raisedOn(component, critical[0], crawled);
    return {
      id,
      version: release?.version,
      critical,
      advisories: advisories.map(({ id }) => id),
      since,
      server: name,
      slug,
    };
  });
}

function raisedOn({ warnedSince }: ComponentReport, alert: AlertId, crawled: Day): Day {
  return warnedSince?.[alert] ?? crawled;
}

export function newest<Item extends Event>(events: Item[], limit: number): Item[] {
  const sorted = events.toSorted((a, b) => (a.date === b.date ? 0 : a.date < b.date ? 1 : -1));
  return sorted.length > limit ? fewPerPublisher(sorted, limit * PUBLISHER_SHARE, limit) : sorted;
}
