import { z } from "zod";

export const CriticalId = z.enum(["critical.malware", "critical.vulnerability", "critical.tls", "critical.plaintext"]);
export type CriticalId = z.infer<typeof CriticalId>;

export const WarningId = z.enum([
  "warning.flagged-text",
  "warning.malware-suspected",
  "warning.look-alike",
  "warning.latest-critical",
  "warning.deprecated",
  "warning.does-not-start",
]);
export type WarningId = z.infer<typeof WarningId>;

/** Anything that is shown beside a headline. */
export const AlertId = z.enum([...CriticalId.options, ...WarningId.options]);
export type AlertId = z.infer<typeof AlertId>;
