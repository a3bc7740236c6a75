import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Day } from "../../scoring/days.ts";
import { InputError } from "../../scoring/input-error.ts";
import { WORK } from "../store/paths.ts";
import { readManifest } from "../store/read.ts";
import { asWriter } from "./crawl.ts";
import type { Delivery } from "./deliveries.ts";
import { Journal } from "./journal.ts";
import { syncListings } from "./listings.ts";
import { record } from "./record.ts";
import { rescore } from "./rescore.ts";
import type { Run } from "./run.ts";
import { assignmentOf, journalName, MAX_SHARDS } from "./shard.ts";

export interface MergeSources {
  /** Journals, or folders of them. By default, the data folder's own work folder. */
  paths: string[];
  /** A folder that jobs running strangers' code could write to. Only captures are taken from it. */
  captures?: string;
}

/** Stores what the shards observed, as one crawl. Returns the summary of each commit. */
export function merge(run: Run, { paths, captures }: MergeSources): Promise<string[]> {
  const { dataDir, context, progress } = run;
  return asWriter(run, undefined, async () => {
    const places = paths.length > 0 ? paths : [join(dataDir, WORK)];
    const found = [
      ...places.flatMap(deliveriesIn),
      // With every capture job lost there is no such folder, and the probes are still worth storing.
      ...(captures && existsSync(captures) ? deliveriesIn(captures).filter(({ untrusted }) => untrusted) : []),
    ];
    const today = dayOfCrawl(found, context.today, readManifest(dataDir)?.date);
    if (!today)
      throw new InputError(
        "no journal of a shard that is as new as the stored data; run `mcp-trust crawl --shard I/N` first",
        { file: places.join(", ") },
      );

    // A capture job that starts after the probes may start after midnight. Captures carry no date of their own.
    const deliveries = found.filter(
      ({ journal, untrusted }) => journal.date && (untrusted ? journal.date >= today : journal.date === today),
    );
    for (const { journal } of found.filter((delivery) => !deliveries.includes(delivery))) {
      progress.note(`Left out ${journal.file}, which is not from ${today}.`);
    }
    const listings = await syncListings(dataDir, context, progress);
    const summaries = [
      await rescore(run, today),
      await record(run, { today, listings, deliveries, lostShards: lostShards(deliveries, captures !== undefined) }),
    ];
    return summaries.filter((summary) => summary !== undefined);
  });
}

function deliveriesIn(path: string): Delivery[] {
  if (!existsSync(path)) throw new InputError("no such file or folder", { file: path });
  const files = statSync(path).isDirectory()
    ? readdirSync(path, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
    : [path];
  return files.sort().flatMap((file) => {
    const assignment = assignmentOf(basename(file));
    if (!assignment || assignment.count > MAX_SHARDS) return [];
    return [{ journal: new Journal(file), assignment, untrusted: assignment.only === "capture" }];
  });
}

/** The day of the newest probe. An untrusted job never sets the date: with captures alone, it is today. */
function dayOfCrawl(deliveries: Delivery[], today: Day, last: Day | undefined): Day | undefined {
  const probeDays = deliveries.flatMap(({ journal, untrusted }) => (untrusted ? [] : (journal.date ?? [])));
  const day = probeDays.sort().at(-1) ?? (deliveries.some(({ journal }) => journal.date === today) ? today : undefined);
  return day && day >= (last ?? day) ? day : undefined;
}

/** The jobs that gave no journal, or one that ends early. */
function lostShards(deliveries: Delivery[], expectsCaptures: boolean): string[] {
  const whole = new Set(
    deliveries.filter(({ journal }) => journal.closing).map(({ assignment }) => journalName(assignment)),
  );
  const expected = deliveries.flatMap(({ assignment }) =>
    Array.from({ length: assignment.count }, (_, index) => journalName({ ...assignment, index: index + 1 })),
  );
  const lost = [...new Set(expected)].filter((name) => !whole.has(name)).map((name) => basename(name, ".jsonl"));
  return expectsCaptures && !deliveries.some(({ untrusted }) => untrusted) ? [...lost, "every capture job"] : lost;
}
