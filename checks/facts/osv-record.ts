import { z } from "zod";
import type { Unverified } from "../../scoring/findings/index.ts";
import { compareText } from "./served.ts";

const list = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const Ratings = list(z.object({ type: z.string(), score: z.string() }));
// These objects are free-form, so a value of another shape is no fault of the record.
const Labelled = z
  .object({ severity: z.string().optional(), urgency: z.string().optional() })
  .optional()
  .catch(undefined);

const Range = z.object({
  type: z.string(),
  events: list(
    z.object({ introduced: z.string().optional(), fixed: z.string().optional(), last_affected: z.string().optional() }),
  ),
});
export type Range = z.output<typeof Range>;

/** The parts of an OSV record that are judged: https://ossf.github.io/osv-schema/ */
export const OsvRecord = z.object({
  id: z.string(),
  modified: z.string(),
  withdrawn: z.string().nullish(),
  aliases: list(z.string()),
  summary: z.string().nullish(),
  severity: Ratings,
  database_specific: Labelled,
  affected: list(
    z.object({
      package: z.object({ ecosystem: z.string(), name: z.string() }).optional(),
      severity: Ratings,
      ecosystem_specific: Labelled,
      ranges: list(Range),
    }),
  ),
});
export type OsvRecord = z.output<typeof OsvRecord>;

/** What OSV is asked about. Without a version, every record of the package matches. */
export interface OsvQuery {
  ecosystem: string;
  name: string;
  version?: string;
}

/** A record that OSV says matches. `record` is absent when it could not be read. */
export interface OsvMatch {
  id: string;
  modified: string;
  record?: OsvRecord;
}

export interface QueryNode extends OsvQuery {
  mayBeOwn?: boolean;
  path: string[];
}

/** `trouble` is set when there may be more matches than these. */
export interface OsvAnswer {
  matches: OsvMatch[];
  trouble?: Unverified;
}

export interface OsvAnswers {
  answers: (QueryNode & OsvAnswer)[];
  /** Set when there are contents that could not be asked about. */
  incomplete?: Unverified;
}

/** Nearest the root first, and the same on every run. */
export function byPath(a: { path: string[] }, b: { path: string[] }): number {
  return a.path.length - b.path.length || compareText(a.path.join(" "), b.path.join(" "));
}

/** One package can be in a tree many times. Its shortest path is the one to show. */
export function distinctNodes(nodes: QueryNode[]): QueryNode[] {
  const distinct = new Map<string, QueryNode>();
  for (const node of nodes) {
    const key = `${node.ecosystem}\n${node.name}\n${node.version}`;
    const other = distinct.get(key);
    if (!other || byPath(node, other) < 0) distinct.set(key, node);
  }
  return [...distinct.values()];
}
