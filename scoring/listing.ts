import { z } from "zod";
import { Day } from "./days.ts";
import { ComponentKind } from "./kinds/index.ts";

/** An argument, environment variable or header. `value` has its variables' defaults filled in, and is never a secret. */
export const Input = z.strictObject({
  /** Absent for a positional argument. */
  name: z.string().optional(),
  value: z.string().optional(),
  hint: z.string().optional(),
  format: z.string().optional(),
  required: z.boolean().optional(),
  secret: z.boolean().optional(),
});
export type Input = z.infer<typeof Input>;

/** How one listing declares one component. */
export const Declaration = z.strictObject({
  /** The component's identity, the same across versions and listings: a normalised URL, or kind:name. */
  id: z.string(),
  kind: ComponentKind,
  /** As declared: a package's name, an image reference, a bundle's URL or an endpoint's URL. */
  identifier: z.string(),
  /** For an image, its digest or tag. Absent when the listing pins none. */
  version: z.string().optional(),
  fileSha256: z.string().optional(),
  transport: z.enum(["stdio", "streamable-http", "sse"]),
  /** Where a package that serves HTTP listens. */
  localUrl: z.string().optional(),
  runtimeArguments: z.array(Input).optional(),
  arguments: z.array(Input).optional(),
  environment: z.array(Input).optional(),
  headers: z.array(Input).optional(),
});
export type Declaration = z.infer<typeof Declaration>;

export const RepositoryLink = z.strictObject({ url: z.string(), subfolder: z.string().optional() });
export type RepositoryLink = z.infer<typeof RepositoryLink>;

/** One file of data/servers. */
export const Listing = z.strictObject({
  name: z.string(),
  slug: z.string().regex(/^[a-z0-9][a-z0-9.-]*$/),
  title: z.string().optional(),
  description: z.string(),
  version: z.string().optional(),
  status: z.enum(["active", "deprecated", "deleted"]),
  /** For any status but `active`, the day on which a crawl first saw it. */
  statusSince: Day.optional(),
  origin: z.enum(["registry", "local"]),
  websiteUrl: z.string().optional(),
  repository: RepositoryLink.optional(),
  /** The name of another publisher's listing, of which this one is a look-alike. */
  passesFor: z.string().optional(),
  components: z.array(Declaration),
});
export type Listing = z.infer<typeof Listing>;

export function hasPlaceholder(text: string): boolean {
  return /\{[^{}]*\}/.test(text);
}
