import { z } from "zod";

export const ListName = z.enum(["tools", "prompts", "resources", "resourceTemplates"]);
export type ListName = z.infer<typeof ListName>;

/**
 * How far a declared list was read: to its last page, to a repeated cursor, to an error, to a limit of ours, or to
 * an error for want of something that the sandbox withholds.
 */
export const ListEnding = z.enum([
  "complete",
  "cursor-loop",
  "failed",
  "over-limit",
  "needs-network",
  "needs-credential",
]);

/** Whether it may have items that were not read. */
export const isCutShort = (ending: z.infer<typeof ListEnding> = "complete") =>
  ending !== "complete" && ending !== "cursor-loop";

/** Something that we forgave in order to read a server, and that an official client rejects or hangs on. */
export const Lapse = z.enum([
  "initialize-first",
  "refuses-revision",
  "bad-greeting",
  "bad-envelope",
  "unended-event",
  "bad-cursor",
  "refuses-cursor",
  "null-list",
]);
export type Lapse = z.infer<typeof Lapse>;

// Items stay exactly as served, so that a malformed one is a finding and not a lost capture.
const items = z.array(z.unknown());

/** What a component served, the same for every kind and transport. */
export const Capture = z.strictObject({
  /** The newest revision that it speaks. Absent for a saved list of tools. */
  protocolVersion: z.string().optional(),
  serverInfo: z.strictObject({
    name: z.string().optional(),
    title: z.string().optional(),
    version: z.string().optional(),
  }),
  instructions: z.string().optional(),
  tools: items,
  prompts: items,
  resources: items,
  resourceTemplates: items,
  /** Only the lists that the server declared. */
  lists: z.partialRecord(ListName, ListEnding),
  stdoutNoise: z.boolean().optional(),
  lapses: z.array(Lapse).optional(),
  /** Absent when the question could not be put, or its answer was lost for a reason of ours. */
  refusesUnknownMethod: z.boolean().optional(),
});
export type Capture = z.infer<typeof Capture>;

/** How long a stored capture may be, in characters. The longest real one that we know of has under a million. */
export const MAX_CAPTURE_LENGTH = 16_000_000;

/** About how long `value` is as indented JSON, in which deep nesting can make a short reply very long. */
export function storedLength(value: unknown): number {
  let length = 0;
  const pending: [value: unknown, depth: number][] = [[value, 1]];
  for (let next = pending.pop(); next && length <= MAX_CAPTURE_LENGTH; next = pending.pop()) {
    const [one, depth] = next;
    const isContainer = typeof one === "object" && one !== null;
    length += 2 * depth + 4 + (isContainer ? 2 * depth : String(one).length);
    for (const [key, child] of isContainer ? Object.entries(one) : []) {
      length += key.length;
      pending.push([child, depth + 1]);
    }
  }
  return length;
}
