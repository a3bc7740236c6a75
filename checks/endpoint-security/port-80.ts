// Silence, a reset or a page on port 80 may be the doing of our own firewall or proxy. Only a whole job can tell.

import { z } from "zod";
import { Finding, type Findings, finding } from "../../scoring/findings/index.ts";

/** Most hosts redirect on port 80, so when this many refuse and none answers, the refusals are our firewall's. */
const TOO_MANY_REFUSALS = 25;

export const Port80 = z.strictObject({
  /** `open` is an answer that only the endpoint's own host would give. */
  state: z.enum(["open", "refused", "doubtful"]),
  /** For a doubtful one, the finding once the port is known to be open from here. */
  ifOpen: Finding.optional(),
});
export type Port80 = z.infer<typeof Port80>;

type FromHere = "open" | "blocked" | "unknown";

/** What one job's visits show of its own way to port 80. */
export function port80FromHere(visits: { id: string; port80?: Port80 }[]): FromHere {
  if (visits.some(({ port80 }) => port80?.state === "open")) return "open";
  const refusing = visits.filter(({ port80 }) => port80?.state === "refused").map(({ id }) => URL.parse(id)?.hostname);
  return new Set(refusing).size >= TOO_MANY_REFUSALS ? "blocked" : "unknown";
}

export function settlePort80<Seen extends { findings: Findings; port80?: Port80 }>(
  observation: Seen,
  fromHere: FromHere,
): Seen {
  const { port80, findings } = observation;
  const isOurs = fromHere === "blocked" && port80?.state === "refused";
  const settled = isOurs ? finding("unverified.port-80-unproven") : fromHere === "open" && port80?.ifOpen;
  return settled ? { ...observation, findings: { ...findings, "endpoint.https": settled } } : observation;
}
