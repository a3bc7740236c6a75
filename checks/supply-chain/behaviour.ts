import { PUBLIC_REGISTRY } from "../../crawler/kinds/npm/public-registry.ts";
import type { RunReport } from "../../crawler/sandbox/run.ts";
import { finding, type Note } from "../../scoring/findings/index.ts";

const MAX_TARGETS = 10;

/** An honest client of one of these signs in to the other. */
const RELATED: Record<string, string[]> = {
  kubernetes: ["aws", "azure", "gcp", "docker"],
  docker: ["aws", "azure", "gcp"],
  github: ["ssh"],
};

const areRelated = (a: string, b: string) => a === b || !!RELATED[a]?.includes(b) || !!RELATED[b]?.includes(a);

/** Many servers look for a newer version of themselves, which a reader should not mistake for telemetry. */
const nameOf = (target: string) => (target === new URL(PUBLIC_REGISTRY).host ? "the npm registry" : target);

/** What was seen over every start of one version. */
export function runNotes(reports: Pick<RunReport, "trace" | "leaked">[]): Note[] {
  const all = (pick: (report: (typeof reports)[number]) => Iterable<string> | undefined) =>
    [...new Set(reports.flatMap((report) => [...(pick(report) ?? [])]))].sort();
  const read = all(({ trace }) => trace?.decoysRead);
  const leaked = all((report) => report.leaked);
  const targets = all(({ trace }) => trace?.targets.values().map(nameOf)).slice(0, MAX_TARGETS);
  const isSweep = read.some((a) => read.some((b) => !areRelated(a, b)));

  const notes: (Note | false)[] = [
    leaked.length > 0 && finding("suspicion.decoy-leaked", { services: leaked }),
    read.length > 0 && finding(isSweep ? "suspicion.decoys-read" : "note.decoy-read", { services: read }),
    targets.length > 0 && finding("note.connections-attempted", { targets }),
    reports.some(({ trace }) => !trace) && finding("note.run-unwatched"),
  ];
  return notes.filter((note) => note !== false);
}
