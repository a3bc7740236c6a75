import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import type { Day } from "../../scoring/days.ts";
import { counted } from "../../scoring/findings/define.ts";
import { ServerReport } from "../../scoring/report.ts";
import type { Rubric } from "../../scoring/rubric.ts";
import { bestOf } from "../../scoring/summary.ts";
import type { ScoredDirectory } from "../build.ts";
import { directoryOrder } from "../directory/order.ts";
import type { Index } from "../entry.ts";
import { isCrawlGap } from "../lib/coverage.ts";
import { orderEvents, orderMoves } from "../lib/event-order.ts";
import { cappedIn, movesIn, securityEventsIn } from "../lib/events.ts";
import { type Overview, toolsFile } from "../lib/overview.ts";
import { countRubricMoves } from "../lib/rubric-changes.ts";
import type { Settings } from "../lib/settings.ts";
import { shownTools } from "../lib/shown-tools.ts";
import * as published from "../published.ts";
import { recordOf, type SearchRecord } from "../search/record.ts";
import { badgeOf } from "./badge.ts";
import type { Write } from "./output-folder.ts";

const BUCKETS = 256;
const MAX_LISTED = 3000;
const FEED_SIZE = 200;
const PROGRESS_EVERY = 5000;
const YIELD_EVERY = 250;

/** One pass over the reports: writes every machine-readable file that comes from them, and keeps only a summary. `handOver` takes what Astro needs but is not published. */
export async function writeData(
  directory: ScoredDirectory,
  rubrics: Rubric[],
  settings: Settings,
  { write, handOver }: Record<"write" | "handOver", Write>,
  progress: (message: string) => void,
): Promise<{ overview: Overview; records: SearchRecord[] }> {
  const { date, rubric } = directory;
  const lookups = new Map(
    Array.from({ length: BUCKETS }, (_, byte) => [published.bucketPath(byte), new Map<string, string[]>()]),
  );
  const found: Omit<Overview, "settings" | "rubric" | "rubrics" | "totals" | "feed"> = {
    slugs: [],
    entries: [],
    crawlGaps: 0,
    moves: [],
    securityEvents: [],
    capped: [],
    rubricMoves: {},
  };
  const countedComponents = new Set<string>();
  const records: SearchRecord[] = [];

  for (const server of directory.servers()) {
    const { slug, components } = server;
    const best = bestOf(server);
    const record = recordOf(server, rubric);
    const { entry } = record;
    write(published.reportPath(slug), JSON.stringify(underBase(server, settings.base)));
    if (components.some(({ tools }) => tools.length > 0))
      handOver(toolsFile(slug), JSON.stringify(components.map((one) => shownTools(one, directory.outlines(one)))));
    write(published.badgePath(slug), badgeOf(entry, settings.demo));

    // A string parsed from YAML can be a slice that keeps its whole file in memory. A clone is not.
    const kept = structuredClone({
      entry,
      record,
      ids: components.map(({ id }) => id),
      moves: movesIn(server, entry),
      securityEvents: securityEventsIn(server, date as Day, rubric),
      capped: cappedIn(server, date as Day),
    });
    for (const id of kept.ids) {
      const bucket = lookups.get(published.lookupPath(id));
      bucket?.set(id, [...(bucket.get(id) ?? []), kept.entry.slug]);
    }
    countRubricMoves(server, found.rubricMoves, countedComponents);
    records.push(kept.record);
    found.slugs.push(kept.entry.slug);
    if (server.liveness !== "dead") found.entries.push(kept.entry);
    if (best && entry.couldReach !== undefined && isCrawlGap(best)) found.crawlGaps++;
    found.moves.push(...kept.moves);
    found.securityEvents.push(...kept.securityEvents);
    found.capped.push(...kept.capped);

    if (found.slugs.length % PROGRESS_EVERY === 0) progress(`Scored ${counted(found.slugs.length, "server")}`);
    // Lets an interrupt be heard.
    if (found.slugs.length % YIELD_EVERY === 0) await setImmediate();
  }

  const entries = directoryOrder(found.entries).map(({ entry }) => entry);
  const index: Index = { date, rubric: rubric.version, servers: entries };
  write(published.INDEX_PATH, JSON.stringify(index));
  write(published.CAPPED_PATH, JSON.stringify({ date, rubric: rubric.version, components: found.capped }));
  write(published.SCHEMA_PATH, JSON.stringify(z.toJSONSchema(ServerReport, { reused: "ref" })));
  for (const [path, bucket] of lookups)
    write(path, JSON.stringify(Object.fromEntries(bucket) satisfies published.Lookup));

  const { listed, fed } = orderEvents(found.securityEvents, date as Day, FEED_SIZE);
  const overview = {
    ...found,
    settings,
    date,
    rubric,
    rubrics: [...rubrics.filter(({ version }) => version !== rubric.version), rubric].sort(
      (a, b) => a.version - b.version,
    ),
    entries,
    moves: orderMoves(found.moves).slice(0, MAX_LISTED),
    securityEvents: listed.slice(0, MAX_LISTED),
    totals: { moves: found.moves.length, securityEvents: listed.length },
    feed: fed,
  };
  return { overview, records };
}

/** So that each guide's path works as a link on a site that is published under a sub-path. */
function underBase(server: ServerReport, base: string): ServerReport {
  const components = server.components.map((component) => ({
    ...component,
    categories: component.categories.map((category) => ({
      ...category,
      signals: category.signals.map((signal) => ({ ...signal, guide: base + signal.guide.slice(1) })),
    })),
  }));
  return { ...server, components };
}
