import { z } from "zod";

const MAX_ITEMS = 500;
const SERVER_NAME = /^[a-zA-Z0-9.-]+\/[a-zA-Z0-9._-]+$/;

/**
 * The parts of server.json that the crawler uses. The registry serves rows that break their own schema, so there a
 * bad field is dropped and the rest is kept. In a file that people edit, the same field is an error.
 */
function serverJson(lenient: boolean) {
  function optional<Schema extends z.ZodType>(schema: Schema): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> {
    const field = z.preprocess((value) => value ?? undefined, schema.optional());
    return (lenient ? field.catch(undefined) : field).optional();
  }
  function list<Schema extends z.ZodType>(item: Schema) {
    const items = z.array(lenient ? optional(item) : item).max(MAX_ITEMS);
    return optional(items.transform((all) => all.filter((one): one is z.output<Schema> => one !== undefined)));
  }
  const string = z.string({
    error: ({ input }) =>
      typeof input === "number" || typeof input === "boolean" ? "must be text; put it in quotes" : undefined,
  });
  const text = (max: number) =>
    lenient ? string.transform((value) => value.slice(0, max).toWellFormed()) : string.max(max);
  const identifier = string
    .trim()
    .min(1)
    .max(2048)
    .overwrite((value) => value.toWellFormed());

  const valued = {
    value: optional(text(2048)),
    default: optional(text(2048)),
    isRequired: optional(z.boolean()),
    isSecret: optional(z.boolean()),
  };
  const variables = optional(z.record(z.string(), z.object(valued)));
  const inputs = list(
    z.object({
      ...valued,
      type: optional(text(20)),
      name: optional(text(200)),
      valueHint: optional(text(200)),
      format: optional(text(20)),
      variables,
    }),
  );
  const transportType = z.enum(["stdio", "streamable-http", "sse"]);
  const packageShape = {
    registryType: lenient ? text(50) : string.regex(/^[a-z0-9-]{1,50}$/, "must be in lower case, such as npm or pypi"),
    identifier,
    version: optional(text(255)),
    registryBaseUrl: optional(text(2048)),
    fileSha256: optional(text(100)),
    runtimeHint: z.unknown().optional(),
    transport: optional(z.object({ type: transportType, url: optional(text(2048)), headers: inputs })),
    runtimeArguments: inputs,
    packageArguments: inputs,
    environmentVariables: inputs,
  };
  const remoteUrl = lenient ? identifier : identifier.regex(/^(https?:\/\/\S|\{)/i, "must be an http or https URL");
  const remoteShape = { type: optional(transportType.exclude(["stdio"])), url: remoteUrl, headers: inputs, variables };

  // A misspelt key would silently lose a component, so a person's file may have no key that the schema lacks.
  const object = <Shape extends z.ZodRawShape>(shape: Shape) =>
    (lenient ? z.object(shape) : z.strictObject(shape)) as z.ZodObject<Shape>;
  return object({
    name: lenient
      ? string
          .min(1)
          .max(1000)
          .refine((name) => name.isWellFormed())
      : string.max(200).regex(SERVER_NAME, "must look like com.example/name"),
    title: optional(text(200)),
    description: optional(text(1000)),
    version: optional(text(255)),
    websiteUrl: optional(text(2048)),
    repository: optional(z.object({ url: optional(text(2048)), subfolder: optional(text(500)) })),
    packages: list(object(packageShape)),
    remotes: list(object(remoteShape)),
    $schema: z.unknown().optional(),
    _meta: z.unknown().optional(),
    icons: z.unknown().optional(),
  });
}

export const StrictServerJson = serverJson(false);
export const LenientServerJson = serverJson(true);
export type ServerJson = z.output<typeof StrictServerJson>;
