import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { Dispute } from "../../checks/facts/dispute.ts";
import { readYamlInput } from "../read-input.ts";

/** The reviewed disputes of a data folder, by component id. */
export function loadDisputes(dataDir: string): Map<string, Dispute[]> {
  const file = join(dataDir, "disputes.yaml");
  const disputes = existsSync(file) ? readYamlInput(file, z.array(Dispute).default([])) : [];
  return Map.groupBy(disputes, (dispute) => dispute.component);
}
