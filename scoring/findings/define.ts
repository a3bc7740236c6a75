import { z } from "zod";

/** What stood in the way of a check: the server's owner, this crawler, or a service that it relies on. */
export const Obstacle = z.enum(["owner", "crawler", "upstream"]);
export type Obstacle = z.infer<typeof Obstacle>;

export interface FindingDefinition<Details extends z.ZodType = z.ZodType> {
  details: Details;
  /** One or two plain sentences. Details may hold a server's text, so whoever shows it must escape it. */
  say(details: z.output<Details>): string;
  /** Nothing is wrong: its value only has to grow with the days. */
  growsWithTime?: boolean;
  /** Something went wrong, and only the days undo it. */
  healsWithTime?: boolean;
}

export interface UnverifiedDefinition<Details extends z.ZodType = z.ZodType> extends FindingDefinition<Details> {
  obstacle: Obstacle;
  /** A passing trouble: evidence from before it stands for the rubric's `holdDays`. */
  transient?: boolean;
}

export interface SignalDefinition {
  title: string;
  findings: Record<string, FindingDefinition>;
}

export function define<Shape extends z.ZodRawShape>(
  shape: Shape,
  say: (details: z.output<z.ZodObject<Shape, z.core.$strict>>) => string,
): FindingDefinition<z.ZodObject<Shape, z.core.$strict>> {
  return { details: z.strictObject(shape), say };
}

export const defineClock: typeof define = (shape, say) => ({ ...define(shape, say), growsWithTime: true });

export const defineSetback: typeof define = (shape, say) => ({ ...define(shape, say), healsWithTime: true });

export const Count = z.int().nonnegative();

/** The measurement behind a share. `failing` names the first few items that did not pass. */
export const share = { passed: z.number().nonnegative(), total: Count, failing: z.array(z.string()).optional() };

/** The days on an endpoint's clock that earn nothing, because it was not seen on them. */
export const unseen = Count.optional();
export const lessUnseen = (days: number | undefined) =>
  days ? ` ${counted(days, "day")} on which it was not seen ${days === 1 ? "does" : "do"} not count.` : "";

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count < 1000 ? count : count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** "2 of 3 tools", and the wording that agrees with it. */
export function outOf(passed: number, total: number, noun: string, [one, many]: [string, string], plural?: string) {
  return `${passed} of ${counted(total, noun, plural)} ${total === 1 ? one : many}`;
}

/** " Missing: a, b." for a list that has items, and otherwise nothing. */
export function listed(label: string, items: string[] | undefined): string {
  return items?.length ? ` ${label}: ${items.join(", ")}.` : "";
}

/** " (detail)" when there is one. */
export function aside(detail: string | number | undefined): string {
  return detail === undefined ? "" : ` (${detail})`;
}
