// A refusal, silence, a reset or a page on port 80 may be the doing of our own firewall or proxy. Only a whole job can tell.

import { z } from "zod";
import { Finding, type Findings } from "../../scoring/findings/index.ts";

export const Port80 = z.strictObject({
  /** `open` is an answer that only the endpoint's own host would give. */
  state: z.enum(["open", "doubtful"]),
  /** For a doubtful one, the finding once the port is known to be open from here. */
  ifOpen: Finding.optional(),
});
export type Port80 = z.infer<typeof Port80>;

type FromHere = "open" | "unknown";

/** What one job's visits show of its own way to port 80. */
export function port80FromHere(visits: { id: string; port80?: Port80 }[]): FromHere {
  return visits.some(({ port80 }) => port80?.state === "open") ? "open" : "unknown";
}

export function settlePort80<Seen extends { findings: Findings; port80?: Port80 }>(
  observation: Seen,
  fromHere: FromHere,
): Seen {
  const { port80, findings } = observation;
  const settled = fromHere === "open" && port80?.ifOpen;
  return settled ? { ...observation, findings: { ...findings, "endpoint.https": settled } } : observation;
}
