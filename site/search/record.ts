import type { ListedComponent, ServerReport } from "../../scoring/report.ts";
import type { Rubric } from "../../scoring/rubric.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { componentEntry, type Entry, entryOf } from "../entry.ts";
import { displayName } from "../entry-view.ts";
import { sharedCore } from "../lib/coverage.ts";
import { keyOf } from "./files.ts";
import {
  addressKeys,
  COMPONENT_FILTERS,
  keysOf,
  MAX_STANDING,
  nameKey,
  OWN_FIELDS,
  type Part,
  type Row,
} from "./row.ts";
import { topicsOf } from "./topics.ts";

const MAX_PARTS = 50;

/** All that the index needs of one server, so that its report can be let go. */
export interface SearchRecord extends Row {
  /** For each part, the filters that it passes, as keys on one line. */
  filters: string[];
  /** The keys by which it is found exactly, and whether what each names is proven to be its own. */
  keys: [key: string, isProven: boolean][];
  standing: number;
}

export function recordOf(server: ServerReport, rubric: Rubric): SearchRecord {
  const own = server.liveness === "dead" ? [] : server.components.filter(({ owner }) => !owner).slice(0, MAX_PARTS);
  const entry: Entry = { ...entryOf(server), core: own[0] && sharedCore(own[0], rubric) };
  const topics = topicsOf(displayName(entry), entry.description);
  if (topics.length > 0) entry.topics = topics;

  const isSimple = server.components.length === 1 || own.length === 0;
  const views = isSimple
    ? [entry]
    : own.map((one) => ({ ...componentEntry(server, one), core: sharedCore(one, rubric) }));
  const described = views.map((view) => ({ part: partOf(view), filters: filtersOf(view, entry) }));
  // Only the first few can be filtered for, so those that add nothing to an earlier one go last.
  const isNew = (one: (typeof described)[number]) => described.find(({ filters }) => filters === one.filters) === one;
  const ordered = described.toSorted((a, b) => Number(isNew(b)) - Number(isNew(a)));

  const unproven = [nameKey(server.name), nameKey(server.slug), ...addressKeys(server.repository?.url ?? "").slice(-1)];
  return {
    entry,
    parts: isSimple ? undefined : ordered.map(({ part }) => part),
    filters: ordered.map(({ filters }) => filters),
    keys: [
      ...server.components.flatMap(({ id, tied }) => keysOf(id).map((key): [string, boolean] => [key, tied])),
      ...unproven.filter((key) => !key.endsWith("=")).map((key): [string, boolean] => [key, false]),
    ],
    standing: standingAmongPeers(entry, own),
  };
}

const partOf = (entry: Entry) => Object.fromEntries(OWN_FIELDS.map((field) => [field, entry[field]])) as Part;

function filtersOf(own: Entry, server: Entry): string {
  const keys = Object.entries(COMPONENT_FILTERS).flatMap(([name, valuesOf]) =>
    valuesOf(own, server).map((value) => keyOf(name, value)),
  );
  return [...new Set(keys)].join(" ");
}

/** Proof of the publisher counts most, then adoption, then the score. A copy can borrow neither of the first two. */
function standingAmongPeers({ score, deprecated, warnings }: Entry, components: ListedComponent[]): number {
  if (deprecated || warnings.some((id) => /^critical\.|look-alike|deprecated/.test(id))) return 0;
  const isProven = components.some(({ tied, claim }) => tied || claim);
  const downloads = components
    .filter(({ tied, otherListings }) => tied || otherListings === 0)
    .flatMap(signalsIn)
    .map(({ finding }) => (finding.id === "adoption.measured" ? finding.details.downloads : 0));
  const adoption = Math.min(1, Math.log10(1 + Math.max(0, ...downloads)) / 6);
  return Math.round(MAX_STANDING * (0.45 * Number(isProven) + 0.35 * adoption + (0.2 * (score ?? 0)) / 100));
}
