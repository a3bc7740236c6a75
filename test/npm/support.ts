import { afterAll, beforeEach } from "vitest";
import { Config } from "../../crawler/config.ts";
import { gatherer as npm } from "../../crawler/kinds/npm/index.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { scratch } from "../support/scratch.ts";
import { startNpmRegistry } from "../world/npm-registry.ts";

const toClose = [];
afterAll(() => Promise.all(toClose.map((open) => open.close())));

export const TODAY = "2026-12-01";

/** A new run, with every service off but those named. */
export function newContext({ services = {}, ...sections } = {}, today = TODAY) {
  const config = Config.parse({ network: { retries: 0 }, ...sections, services: { others: "off", ...services } });
  const network = createNetwork(config);
  toClose.push(network);
  return { config, network, today };
}

/** A registry for one test file, and a way to open its packages. */
export async function useRegistry(options = {}) {
  const registry = await startNpmRegistry(options);
  toClose.push(registry);
  beforeEach(() => {
    registry.intercept = undefined;
    registry.requests.length = 0;
  });
  const context = (sections = {}, today = TODAY) =>
    newContext({ ...sections, services: { npm: registry.url, downloads: registry.url, ...sections.services } }, today);
  const lookUp = (identifier, declared = {}, run = context()) =>
    npm.open({ kind: "npm", identifier, ...declared }, scratch(), run);
  const open = async (...args) => (await lookUp(...args)).value;
  return { registry, context, lookUp, open };
}

export const unknown = (id, details = {}) => ({ status: "unknown", reason: { id: `unverified.${id}`, details } });
