import { z } from "zod";
import { type Capture, isCutShort } from "../scoring/capture.ts";
import { Day } from "../scoring/days.ts";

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

export const Approval = z.strictObject({
  approved: Day,
  reason: z.string(),
  components: z.array(LockedComponent).min(1),
});
export type Approval = z.infer<typeof Approval>;

export const Lock = z.strictObject({
  lockVersion: z.literal(1, "this version of mcp-trust reads only version 1"),
  servers: z.array(Approval.extend({ name: z.string() })),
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
 * How a component differs from the nearest one that was approved under its server's name.
 * Unlike the stability signals, this forgives nothing but the order of tools, prompts and keys.
 */
export function differencesFrom(approval: Approval, current: LockedComponent): Difference[] {
  const identity = ({ address, id }: LockedComponent) => address ?? id;
  const candidates = approval.components.filter((locked) => identity(locked) === identity(current));
  const [nearest] = candidates
    .map((locked) => differences(comparable(locked), comparable(current), []))
    .sort((a, b) => a.length - b.length);
  return (
    nearest ?? [{ path: ["component"], before: approval.components.map(({ id }) => id).join(", "), after: current.id }]
  );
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
