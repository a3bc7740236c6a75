import { z } from "zod";
import { InjectionRule } from "../../scoring/findings/schema-quality.ts";

const MAX_REASON = 1000;

/** Sets aside one flag on one exact text. It names a rule of the text heuristic, so it can reach no other finding. */
export const Dispute = z.strictObject({
  component: z.string().trim().min(1),
  rule: InjectionRule,
  textHash: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^sha256:[0-9a-f]{64}$/, "must be the flag's whole textHash: sha256: and 64 hexadecimal digits"),
  /** Chooses the passage when one rule flags several in the text. Without it, the first is meant. */
  excerpt: z.string().trim().optional(),
  reason: z.string().trim().min(1, "must say why the flag is wrong").max(MAX_REASON),
});

export type Dispute = z.infer<typeof Dispute>;
