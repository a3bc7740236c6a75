import type { z } from "zod";
import type { Reply } from "./types.ts";

/** The body of a 200 reply, for callers that need its status or headers too. Undefined if it is anything else. */
export function jsonOf<Schema extends z.ZodType>(reply: Reply, schema: Schema): z.output<Schema> | undefined {
  return reply.status === 200 ? readJson(reply.body.toString(), schema) : undefined;
}

/** Undefined unless the text is JSON of that shape. */
export function readJson<Schema extends z.ZodType>(
  text: string | undefined,
  schema: Schema,
): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(text ?? ""));
  } catch {
    return undefined;
  }
}
