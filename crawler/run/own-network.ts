// Tells a failure of our own network from the failures of the hosts that it cannot reach.
import { isEndpoint } from "../../scoring/identity.ts";
import type { ServiceTally, Visit } from "./journal.ts";
import { groupOf } from "./shard.ts";

/** Fewer failures than this may well be chance, and fewer answers prove little. */
const ENOUGH = 5;
const MAX_HEALTHY_SHARE_FAILED = 1 / 4;
const MAX_SHARE_FAILED = 3 / 4;
export const MAX_DAYS_OF_DOUBT = 7;
// Nothing was sent in these cases, so they say nothing of the network.
const NOT_TRIED = ["opted-out", "service-off", "url-template", "invalid-url"].map((id) => `unverified.${id}`);

/** What was stored of an endpoint: that it was failing already, or how long before the last run it was last healthy. */
export type Past = "failing" | { daysUnconfirmed: number } | undefined;
type PastOf = (id: string) => Past;
type Domain = Visit[];

const tlsOf = ({ findings }: Visit) => findings["endpoint.tls"]?.id ?? "";

export function failedToConnect(visit: Visit): boolean {
  const { id, contact } = visit;
  if (!isEndpoint(id)) return false;
  if (contact.result === "answered") return contact.tlsFailed === true;
  return contact.result === "unreachable" || !NOT_TRIED.includes(tlsOf(visit));
}

/** True when the failures of one job's visits are more likely ours than theirs. */
export function ownNetworkLooksDown(visits: Visit[], pastOf: PastOf, services: ServiceTally = {}): boolean {
  const tried = visits.filter(
    (visit) =>
      isEndpoint(visit.id) &&
      (visit.contact.result !== "unknown" || failedToConnect(visit)) &&
      // A private address is news only from a name that used to be public, as when a resolver starts to filter.
      (tlsOf(visit) !== "unverified.private-address" || typeof pastOf(visit.id) === "object"),
  );
  // One operator who closes many ports or subdomains is one failure.
  const domains = Map.groupBy(tried, ({ id }) => groupOf({ id, kind: "remote" })).values();
  const { failing = [], answering = [] } = Object.groupBy(domains, (domain) =>
    domain.every(failedToConnect) ? "failing" : "answering",
  );
  if (answering.length === 0) return tried.length >= ENOUGH || (tried.length > 0 && allFailed(services));
  return fewAnswer(failing, answering, pastOf) || manyHealthyFail(failing, answering, pastOf);
}

function allFailed(services: ServiceTally): boolean {
  const counts = Object.values(services);
  return counts.some(({ failed }) => failed > 0) && counts.every(({ answered }) => answered === 0);
}

/** This needs no history, so it covers a new directory. Listing dead names cannot bring it about where others answer. */
function fewAnswer(failing: Domain[], answering: Domain[], pastOf: PastOf): boolean {
  if (answering.length >= ENOUGH) return false;
  const failed = failing.filter((domain) => domain.some(({ id }) => pastOf(id) !== "failing")).length;
  return failed >= ENOUGH && failed > (failed + answering.length) * MAX_SHARE_FAILED;
}

function manyHealthyFail(failing: Domain[], answering: Domain[], pastOf: PastOf): boolean {
  // The failures of a doubtful run are not stored, so the same hosts would keep every other failure from counting for
  // ever. While most hosts answer, that has a limit. While most fail, it has none.
  const limit = answering.length > failing.length ? MAX_DAYS_OF_DOUBT : Number.POSITIVE_INFINITY;
  const wasHealthy = (domain: Domain) =>
    domain.some(({ id }) => {
      const past = pastOf(id);
      return typeof past === "object" && past.daysUnconfirmed < limit;
    });

  const failed = failing.filter(wasHealthy).length;
  if (failed < ENOUGH) return false;
  // Stops reading stored files as soon as enough healthy hosts have answered.
  let healthy = failed;
  for (const domain of answering) {
    if (wasHealthy(domain)) healthy++;
    if (failed <= healthy * MAX_HEALTHY_SHARE_FAILED) return false;
  }
  return true;
}
