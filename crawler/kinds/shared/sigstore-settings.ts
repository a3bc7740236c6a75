import { z } from "zod";

/** The `sigstore` section of mcp-trust.yaml. */
export const SigstoreSettings = z.strictObject({
  /** The TUF root.json of a private Sigstore. The public one, and any mirror of it, needs none. */
  root: z.string().optional(),
});
