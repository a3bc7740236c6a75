import { hash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { Claim } from "../../scoring/evidence.ts";
import { componentIdOf, isEndpoint } from "../../scoring/identity.ts";
import { readYamlInput } from "../read-input.ts";
import { evidencePath } from "../store/paths.ts";

const FOLDER = "claims";
const MAX_SEALED_LENGTH = 32_768;
const ARMOURED = /^-----BEGIN AGE ENCRYPTED FILE-----\n[\w+/=\n]+\n-----END AGE ENCRYPTED FILE-----$/;

/** One file of data/claims. Anyone may submit one, so it counts only while its token is published. */
export const ClaimFile = z
  .strictObject({
    component: z
      .string()
      .transform(componentIdOf)
      .pipe(z.string("must be a URL without placeholders, or a package such as npm:name")),
    proof: Claim.shape.proof,
    credential: z
      .string()
      .max(MAX_SEALED_LENGTH)
      .transform((text) => text.trim())
      // The message must not quote the value, which may be a secret that was pasted in the clear.
      .refine((text) => ARMOURED.test(text), "must be sealed by `mcp-trust claim`; if this is a real secret, revoke it")
      .optional(),
  })
  .superRefine(({ component, proof, credential }, context) => {
    const refuse = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
    if (isEndpoint(component) === (proof === "repository")) {
      refuse("proof", "must be well-known or dns for an endpoint, and repository for a package");
    }
    if (credential && !component.startsWith("https://")) refuse("credential", "is only for an HTTPS endpoint");
  });
export type ClaimFile = z.output<typeof ClaimFile>;

/** A digest of what is claimed. Another component or another credential needs another token, so none can be borrowed. */
export function tokenOf({ component, credential = "" }: ClaimFile): string {
  return `mcp-trust-claim=${hash("sha256", `${component}\n${credential}`)}`;
}

export function claimPath(dataDir: string, id: string): string {
  return join(dataDir, FOLDER, basename(evidencePath(id)));
}

/** Every claim of a data folder, by component id, in order of file name. */
export function loadClaims(dataDir: string): Map<string, ClaimFile[]> {
  const folder = join(dataDir, FOLDER);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^[^.].*\.ya?ml$/i.test(name)) : [];
  const claims = names.sort().map((name) => readYamlInput(join(folder, name), ClaimFile));
  return Map.groupBy(claims, ({ component }) => component);
}
