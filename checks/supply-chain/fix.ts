import { kindOfEcosystem } from "../../scoring/kinds/index.ts";
import { dottedOrder, semanticOrder, type VersionOrder } from "../../scoring/kinds/version-order.ts";
import type { OsvQuery, OsvRecord, Range } from "../facts/osv-record.ts";

const FROM_THE_START = "0";

/** A record's entries for this package. One record can cover several packages, each with its own fix and rating. */
export function entriesFor(record: OsvRecord, { ecosystem, name }: OsvQuery): OsvRecord["affected"] {
  const spelled = (identifier: string) => kindOfEcosystem(ecosystem)?.identify({ identifier }).name ?? identifier;
  return record.affected.filter(
    (entry) => entry.package?.ecosystem === ecosystem && spelled(entry.package.name) === spelled(name),
  );
}

/** The version that ends the affected range which ours is in. A fix on another release line is no fix for ours. */
export function fixFor(record: OsvRecord, query: OsvQuery): string | undefined {
  const { ecosystem, version } = query;
  if (version === undefined) return undefined;
  const ranges = versionRanges(record, query);
  for (const range of ranges) {
    const order =
      range.type === "SEMVER"
        ? semanticOrder
        : (kindOfEcosystem(ecosystem)?.versions.order ?? plainOrder(range, version));
    const fix = order ? fixInRange(range, version, order) : soleFix(ranges);
    if (fix) return fix;
  }
  return undefined;
}

export function coversEveryVersion(record: OsvRecord, query: OsvQuery): boolean {
  return versionRanges(record, query).some(
    ({ events }) => events.length > 0 && events.every((event) => event.introduced === FROM_THE_START),
  );
}

/** GIT ranges hold commits, which say nothing about a published version. */
function versionRanges(record: OsvRecord, query: OsvQuery): Range[] {
  return entriesFor(record, query).flatMap((entry) => entry.ranges.filter((range) => range.type !== "GIT"));
}

/** Events come in any order, so this finds the nearest start below our version and the nearest end after that. */
function fixInRange({ events }: Range, version: string, order: VersionOrder): string | undefined {
  // An unreadable version compares as NaN, which fails every test below.
  const compare = (a: string, b: string) =>
    a === FROM_THE_START ? -1 : b === FROM_THE_START ? 1 : (order(a, b) ?? NaN);
  const start = events
    .flatMap((event) => event.introduced ?? [])
    .filter((introduced) => compare(introduced, version) <= 0)
    .sort(compare)
    .at(-1);
  if (start === undefined) return undefined;
  const [end] = events
    .flatMap((event) => event.fixed ?? [])
    .filter((fixed) => compare(start, fixed) < 0)
    .sort(compare);
  if (end === undefined || !(compare(version, end) < 0)) return undefined;
  const endsUnfixed = events.some(
    ({ last_affected: last }) => last && compare(version, last) <= 0 && compare(last, end) < 0,
  );
  return endsUnfixed ? undefined : end;
}

/** Every ecosystem orders versions that are only numbers and dots alike. */
function plainOrder({ events }: Range, version: string): VersionOrder | undefined {
  const versions = [version, ...events.flatMap((event) => Object.values(event))];
  return versions.every((text) => /^\d+(\.\d+){0,3}$/.test(text)) ? dottedOrder : undefined;
}

/** Where we cannot order versions, OSV's match tells which range ours is in only if there is just one. */
function soleFix(ranges: Range[]): string | undefined {
  const events = ranges.flatMap((range) => range.events);
  return events.length === 2 ? events.find((event) => event.fixed)?.fixed : undefined;
}
