import { afterAll } from "vitest";
import { Observation } from "../../checks/observation.ts";
import { Config } from "../../crawler/config.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { checkTarget } from "../../crawler/run/check.ts";
import { remoteIdentity } from "../../scoring/identity.ts";
import { observeWhole } from "../support/judged.ts";
import { rubric } from "../support/rubric.ts";
import { startDns } from "../world/dns.ts";
import { startEndpoints } from "../world/endpoints.ts";

export const TODAY = "2027-03-01";
/** For a test in which something never answers. */
export const IMPATIENT = { requestSeconds: 1.5, silenceSeconds: 0.5, connectSeconds: 1.5 };

export const world = await startEndpoints();
world.authority.trust();
const dns = await startDns();
afterAll(() => Promise.all([world.close(), dns.close()]));

let hosts = 0;

/** An endpoint on a host of its own. */
export function serve({ host: hostOptions, path = "/mcp", ...options } = {}) {
  const name = `host-${++hosts}.test`;
  const endpoint = world.add(`https://${name}${path}`, options);
  return Object.assign(endpoint, { origin: `https://${name}`, host: world.host(name, hostOptions) });
}

export function targetOf(url, { transport = "streamable-http", headers, ...rest } = {}) {
  const identity = remoteIdentity(url);
  return { id: identity.id, kind: "remote", namedBy: [{ declaration: { ...identity, transport, headers } }], ...rest };
}

export async function inRun({ network, services } = {}, work) {
  const reachable = world.network();
  const config = Config.parse({
    contact: "crawler@operator.test",
    services: { dns: dns.url, others: "off", ...services },
    network: {
      ...reachable,
      backoffSeconds: 0.001,
      ...network,
      connectTo: { ...reachable.connectTo, ...network?.connectTo },
    },
  });
  const context = { config, network: createNetwork(config), today: TODAY };
  try {
    return await work(context);
  } finally {
    await context.network.close();
  }
}

/** Observes one URL in a run of its own. `ids` has each signal's finding id, and `capture`'s reason if it has one. */
export function probe(endpoint, { network, services, ...options } = {}) {
  return inRun({ network, services }, async (context) => {
    const observation = Observation.parse(await observeWhole(targetOf(endpoint.url ?? endpoint, options), context));
    const ids = Object.entries(observation.findings).map(([signal, { id }]) => [signal.split(".")[1], id]);
    const { served, reason } = observation.capture ?? {};
    return { ...observation, served, ids: { ...Object.fromEntries(ids), capture: reason?.id } };
  });
}

export async function scored(endpoint, { network, ...options } = {}) {
  const target = targetOf(endpoint.url ?? endpoint, options);
  return (await inRun({ network }, (context) => checkTarget(target, context, rubric))).report;
}
