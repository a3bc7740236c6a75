import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InjectionRule } from "../../scoring/findings/schema-quality.ts";
import { readYamlInput } from "../read-input.ts";

const MAX_REASON = 1000;

/** Sets aside one flag on one exact text. It names a rule of the text heuristic, so it can reach no other finding. */
const Dispute = z.strictObject({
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

/** The reviewed disputes of a data folder, by component id. */
export function loadDisputes(dataDir: string): Map<string, Dispute[]> {
  const file = join(dataDir, "disputes.yaml");
  const disputes = existsSync(file) ? readYamlInput(file, z.array(Dispute).default([])) : [];
  return Map.groupBy(disputes, (dispute) => dispute.component);
}
