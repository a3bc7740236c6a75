// What the index keeps of a server, and which of its components a filter or a pasted name picks out.
import { POWER_IDS } from "../../scoring/powers.ts";
import type { Entry } from "../entry.ts";
import { publisherOf, standingOf } from "../entry-view.ts";
import { addressesOf, bareAddress, domainOf } from "./addresses.ts";
import { keyOf } from "./files.ts";

/** The fields of an entry that differ between a server's components. */
export const OWN_FIELDS = [
  "components",
  "kinds",
  "score",
  "band",
  "couldReach",
  "liveness",
  "access",
  "claimed",
  "powers",
  "tokens",
  "toolCount",
  "core",
  "changed",
] as const;
export type Part = Pick<Entry, (typeof OWN_FIELDS)[number]>;

export interface Row {
  entry: Entry;
  /** Its own components, the one that earned its score first. Absent if the entry says it all. */
  parts?: Part[];
}

/** The server with the figures of one component. It keeps the warnings of all. */
export function entryAt({ entry, parts }: Row, place: number): Entry {
  const part = parts?.[place];
  return part ? { ...entry, ...Object.fromEntries(OWN_FIELDS.map((field) => [field, part[field]])) } : entry;
}

/** The values of each filter that a component passes. One component must pass all that are set. */
export const COMPONENT_FILTERS = {
  band: (own) => [standingOf(own)],
  kind: (own) => own.kinds,
  auth: (own) => own.access ?? [],
  liveness: (own) => [own.liveness, ...(own.access?.includes("not-mcp") ? [] : ["hide-not-mcp"])],
  // A server is not free of warnings while any of its components has one.
  warnings: (own, server) => [
    ...(server.warnings.length === 0 ? ["none"] : []),
    ...own.warnings.flatMap((id) => ["any", id, ...(id.startsWith("critical.") ? ["critical"] : [])]),
  ],
  claimed: (own) => [own.claimed ? "yes" : "no"],
  // What has unknown powers is not known to lack one.
  power: ({ powers }) =>
    powers
      ? [...POWER_IDS.map((id) => (powers.includes(id) ? id : `no-${id}`)), ...(powers.length === 0 ? ["none"] : [])]
      : ["unknown"],
} satisfies Record<string, (own: Entry, server: Entry) => readonly string[]>;

export const SERVER_FILTERS = {
  topic: (server) => server.topics ?? [],
  publisher: (server) => [publisherOf(server)],
} satisfies Record<string, (server: Entry) => string[]>;

const MOST = 2 ** 27;
/** Higher comes first, and 0 is for what has no figure. */
export const SORTS = {
  score: ({ score }) => (score ?? -1) + 1,
  tokens: ({ tokens }) => (tokens ? Math.max(1, MOST - tokens) : 0),
  changed: ({ changed }) => (changed ? Date.parse(changed) / 86_400_000 : 0),
} satisfies Record<string, (part: Part) => number>;

/** For each server its value, or one for each of its parts. */
export type Column = (number | number[])[];
export const sortPath = (sort: string) => `sort-${sort}`;
/** For each server, from 0 to MAX_STANDING: how well established it is. */
export const STANDINGS = "standings";
export const MAX_STANDING = 10;
export const CROWDS = "crowds";

export const nameKey = (name: string) => keyOf("name", name.toLowerCase());
export const packageKey = (name: string) => keyOf("package", name.toLowerCase());
export const addressKeys = (url: string) => addressesOf(url).map((address) => keyOf("url", address));
export const templateKey = (address: string) => keyOf("template", domainOf(address) ?? "");

/** The keys by which a component is found exactly. */
export function keysOf(id: string): string[] {
  if (!/^https?:/.test(id))
    return [
      keyOf("id", id.toLowerCase()),
      ...(/^\w+:[\w.-]+$/.test(id) ? [packageKey(id.slice(id.indexOf(":") + 1))] : []),
    ];
  const address = bareAddress(id);
  return [...addressKeys(id), ...(address.includes("{") && domainOf(address) ? [templateKey(address)] : [])];
}
