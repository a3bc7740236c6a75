import type { Visit } from "./journal.ts";
import { groupOf } from "./shard.ts";

const MIN_FAILED_HOSTS = 5;
const MAX_FAILED_SHARE = 1 / 4;
const MAX_DAYS_OF_DOUBT = 7;
// Nothing was sent in these cases, so they say nothing of the network.
const NOT_TRIED = ["unverified.opted-out", "unverified.service-off"];

export function failedToConnect({ contact, findings }: Visit): boolean {
  if (contact.result === "answered") return contact.tlsFailed === true;
  return contact.result === "unreachable" || !NOT_TRIED.includes(findings["endpoint.tls"]?.id ?? "");
}

/**
 * True when so many hosts that were healthy last time now fail that the fault is more likely ours than theirs.
 * `daysUnconfirmed` gives, for an endpoint that was healthy when last seen, how long before the last run that was.
 */
export function ownNetworkLooksDown(visits: Visit[], daysUnconfirmed: (id: string) => number | undefined): boolean {
  const tried = visits.filter(
    (visit) => /^https?:/.test(visit.id) && (visit.contact.result !== "unknown" || failedToConnect(visit)),
  );
  // By registrable domain, so that one operator who closes many subdomains is one host.
  const hosts = [
    ...Map.groupBy(tried, ({ id }) => `${groupOf({ id, kind: "remote" })}:${URL.parse(id)?.port}`).values(),
  ];
  const { failing = [], answering = [] } = Object.groupBy(hosts, (host) =>
    host.every(failedToConnect) ? "failing" : "answering",
  );
  // The failures of a doubtful run are not stored, so hosts that really are gone would look healthy for ever.
  // While most hosts answer, the doubt has a limit. While most fail, it has none.
  const limit = answering.length > failing.length ? MAX_DAYS_OF_DOUBT : Number.POSITIVE_INFINITY;
  const wasHealthy = (host: Visit[]) =>
    host.some(({ id }) => (daysUnconfirmed(id) ?? Number.POSITIVE_INFINITY) < limit);

  const failed = failing.filter(wasHealthy).length;
  if (failed < MIN_FAILED_HOSTS) return false;
  // Stops reading stored files as soon as enough healthy hosts have answered.
  let healthy = failed;
  for (const host of answering) {
    if (wasHealthy(host)) healthy++;
    if (failed <= healthy * MAX_FAILED_SHARE) return false;
  }
  return true;
}
