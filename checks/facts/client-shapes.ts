// The shapes that the official clients demand of a list's items. They reject the whole list over one that is wrong.
// Importing their own types would slow every command, so these are restated, and a test holds them to those.

import { z } from "zod";
import type { ListName } from "../../scoring/capture.ts";
import { type Definition, fieldsOf, labelOf } from "./served.ts";

/** The revision from which an output schema may describe something other than an object. */
const ANY_OUTPUT_SINCE = "2026-07-28";

const text = z.string().optional();
const flag = z.boolean().optional();
const strings = z.array(z.string()).optional();
const anyObject = z.object({});

const named = z.object({
  name: z.string(),
  title: text,
  description: text,
  icons: z
    .array(z.object({ src: z.string(), mimeType: text, sizes: strings, theme: z.enum(["light", "dark"]).optional() }))
    .optional(),
  _meta: anyObject.optional(),
});
const objectSchema = z.object({
  type: z.literal("object"),
  properties: z.record(z.string(), anyObject).optional(),
  required: strings,
});
const resource = named.extend({
  mimeType: text,
  annotations: z
    .object({
      audience: z.array(z.enum(["user", "assistant"])).optional(),
      priority: z.number().min(0).max(1).optional(),
    })
    .optional(),
});

const SHAPES: Record<ListName, z.ZodType> = {
  tools: named.extend({
    inputSchema: objectSchema,
    outputSchema: objectSchema.optional(),
    annotations: z
      .object({ title: text, readOnlyHint: flag, destructiveHint: flag, idempotentHint: flag, openWorldHint: flag })
      .optional(),
    execution: z.object({ taskSupport: z.enum(["required", "optional", "forbidden"]).optional() }).optional(),
  }),
  prompts: named.extend({
    arguments: z.array(z.object({ name: z.string(), description: text, required: flag })).optional(),
  }),
  resources: resource.extend({ uri: z.string(), size: z.number().optional() }),
  resourceTemplates: resource.extend({ uriTemplate: z.string() }),
};

/** The paths of the fields over which a client rejects this item, such as `annotations.title`. */
export function rejectedFields({ list, fields }: Definition, revision = ""): string[] {
  const { type, anyOf, oneOf, allOf, $ref } = fieldsOf(fields.outputSchema);
  const mayBeNoObject = revision >= ANY_OUTPUT_SINCE && (type ?? anyOf ?? oneOf ?? allOf ?? $ref) !== undefined;
  const paths = SHAPES[list].safeParse(fields).error?.issues.map(({ path }) => labelOf(path.join("."))) ?? [];
  return paths.filter((path) => !(mayBeNoObject && path === "outputSchema.type"));
}
