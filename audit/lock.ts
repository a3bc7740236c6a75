import { z } from "zod";
import { type Capture, isCutShort } from "../scoring/capture.ts";
import { Day } from "../scoring/days.ts";
import { definitionsWithout } from "./echoes.ts";

/** What is approved of one component. Only the one that serves has definitions. */
export const LockedComponent = z.strictObject({
  id: z.string(),
  /** For a remote, a digest of its URL without credentials, since `id` can be masked. */
  address: z.string().optional(),
  version: z.string().optional(),
  integrity: z.string().optional(),
  instructions: z.string().optional(),
  tools: z.array(z.unknown()).optional(),
  prompts: z.array(z.unknown()).optional(),
});
export type LockedComponent = z.infer<typeof LockedComponent>;

const Table = z.record(z.string(), z.string());

/** How an entry starts its server. A value that could be a secret stands as a digest, and one that is as `<secret>`. */
export const Launch = z.strictObject({
  command: z.array(z.string()).optional(),
  variables: Table.optional(),
  headers: Table.optional(),
  client: Table.optional(),
});
export type Launch = z.infer<typeof Launch>;

export const Approval = z.strictObject({
  name: z.string(),
  approved: Day,
  reason: z.string(),
  /** Absent from approvals that were made with version 1. */
  launch: Launch.optional(),
  components: z.array(LockedComponent).min(1),
});
export type Approval = z.infer<typeof Approval>;

export const Lock = z.strictObject({
  lockVersion: z.literal([1, 2], "this version of mcp-trust reads only versions 1 and 2"),
  servers: z.array(Approval),
});
export type Lock = z.infer<typeof Lock>;

/** One field that is not as approved. `before` is absent for an addition, and `after` for a removal. */
export const Difference = z.object({
  path: z.array(z.string()),
  before: z.unknown().optional(),
  after: z.unknown().optional(),
});
export type Difference = z.infer<typeof Difference>;

/** The part of a capture that is locked, or undefined if a list of it was not read to its end. */
export function definitionsOf({ lists, instructions, tools, prompts }: Capture) {
  if ([lists.tools, lists.prompts].some(isCutShort)) return undefined;
  const inOrder = (items: unknown[]) =>
    items.toSorted((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)));
  return { instructions, tools: inOrder(tools), prompts: inOrder(prompts) };
}

/**
 * Unlike the stability signals, this forgives nothing but the order of tools, prompts and keys.
 * `redact` is what `current` has been through, since an older lock file can hold what must not be shown.
 */
export function differencesFrom(locked: LockedComponent, current: LockedComponent, redact = (text: string) => text) {
  // Definitions that could not be read this time were not removed.
  const approved = current.tools
    ? definitionsWithout(locked, redact)
    : { ...current, version: locked.version, integrity: locked.integrity };
  return differences(comparable(approved), comparable(current), []);
}

export function launchDifferences(locked: Launch | undefined, current: Launch | undefined): Difference[] {
  const filled = ({ command = [], variables = {}, headers = {}, client = {} }: Launch) => ({
    command,
    variables,
    headers,
    client,
  });
  return locked && current ? differences(filled(locked), filled(current), ["launch"]) : [];
}

function comparable({ version, integrity, instructions, tools = [], prompts = [] }: LockedComponent) {
  return { version, integrity, instructions, tools: byName(tools), prompts: byName(prompts) };
}

/** A name that is served twice keeps both definitions, so that neither can hide behind the other. */
function byName(items: unknown[]): Record<string, unknown> {
  const groups = [...Map.groupBy(items, nameOf)];
  return Object.fromEntries(groups.map(([name, group]) => [name, group.length === 1 ? group[0] : group]));
}

function nameOf(item: unknown): string {
  return isContainer(item) && typeof item.name === "string" ? item.name : "";
}

function differences(before: unknown, after: unknown, path: string[]): Difference[] {
  if (before === after) return [];
  if (!isContainer(before) || !isContainer(after) || Array.isArray(before) !== Array.isArray(after)) {
    return [{ path, before, after }];
  }
  const own = (container: Record<string, unknown>, key: string) =>
    Object.hasOwn(container, key) ? container[key] : undefined;
  const found = [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) =>
    differences(own(before, key), own(after, key), [...path, key]),
  );
  // A list of plain values, such as an enum, reads best whole.
  const isPlainList = (value: unknown) => Array.isArray(value) && !value.some(isContainer);
  return found.length > 0 && isPlainList(before) && isPlainList(after) ? [{ path, before, after }] : found;
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
