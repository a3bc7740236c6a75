import type { Lookup } from "../../checks/facts/lookup.ts";
import type { Network, Service } from "../net/types.ts";
import type { ServiceTally } from "./journal.ts";

/** `network`, counting each service's look-ups into `tally`, so that an outage can be told from a stray failure. */
export function withTally(network: Network, tally: ServiceTally): Network {
  const service: Network["service"] = (name, defaults) => {
    const inner = network.service(name, defaults);
    async function counted<Value>(pending: Promise<Lookup<Value>>): Promise<Lookup<Value>> {
      const lookup = await pending;
      tally[name] ??= { answered: 0, failed: 0 };
      if (lookup.status !== "unknown") tally[name].answered++;
      else if (lookup.reason.id === "unverified.service-failed") tally[name].failed++;
      return lookup;
    }
    return {
      ...inner,
      json: (...request) => counted(inner.json(...request)),
      request: (...request) => counted(inner.request(...request)),
      download: (...request) => counted(inner.download(...request)),
    } satisfies Service;
  };
  return { ...network, service };
}
