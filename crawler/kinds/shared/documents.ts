import type { z } from "zod";
import type { PastRelease } from "../../../checks/facts/package.ts";
import { type Day, dayOf, daysBetween } from "../../../scoring/days.ts";
import { because } from "../../../scoring/findings/index.ts";
import { obstructed } from "../../net/attempt.ts";

/** NuGet dates an unlisted release in 1900, and reproducible images date themselves in 1970 or 1980. */
export function publishedDay(time: string | null | undefined): Day | undefined {
  const date = new Date(time ?? Number.NaN);
  return date.getUTCFullYear() >= 2000 && date.getUTCFullYear() <= 9999 ? dayOf(date) : undefined;
}

/** For a registry that counts only the total. */
export function monthlyAverage(total: number, since: Day, today: Day): number {
  return Math.round((total * 30) / Math.max(30, daysBetween(since, today)));
}

/** The server names that a README claims with `mcp-name: NAME`. As in the registry, a name may end at a comment's end. */
export function ownershipMarkers(readme: string): string[] {
  const names = readme.matchAll(/mcp-name: ([\w.-]{1,200}\/[\w.-]{1,200}?)(?=--!?>|[^\w./-]|$)/g);
  return [...new Set(Array.from(names, ([, name]) => name as string))].slice(0, 20);
}

/** The releases that have a date, oldest first. Those of one day keep their order. */
export function datedHistory(releases: (Omit<PastRelease, "published"> & { published?: Day })[]): PastRelease[] {
  const dated = releases.filter((release): release is PastRelease => release.published !== undefined);
  if (dated.length === 0) throw obstructed(because("unverified.no-release-history"));
  return dated.sort((a, b) => daysBetween(b.published, a.published));
}

/** A field that is left out when it has another shape, so that one oddity does not spoil a document. */
export const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
