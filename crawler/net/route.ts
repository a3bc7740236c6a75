import dns, { type LookupAddress } from "node:dns";
import { isIP } from "node:net";
import { hostOf } from "../../scoring/identity.ts";
import type { Config } from "../config.ts";
import { inRanges, isPublicAddress } from "./address-guard.ts";
import { codeOf, NetworkFailure } from "./failure.ts";
import { parseDestination } from "./settings.ts";

const LOOKUP_CACHE_MS = 60_000;
const LOCAL_NAME = /(^|\.)localhost$|\.test$/;

/** Where a connection may go. The socket is given these very addresses, so a second DNS answer cannot change them. */
export interface Route {
  /** Empty when a proxy is left to resolve the name. */
  addresses: LookupAddress[];
  port: number;
}

/** `trusted` is for a URL that the operator or the user chose. Throws a NetworkFailure if there is no way to go. */
export type Router = (url: URL, trusted: boolean, isProxied?: boolean) => Promise<Route>;

export function createRouter({ network, services }: Config): Router {
  const isAllowedPrivate = inRanges(network.allowPrivate);
  const localOnly = services.endpoints === "off";
  const mappings = new Map(Object.entries(network.connectTo));
  const lookups = new Map<string, Promise<LookupAddress[]>>();

  function mapped(host: string, port: number) {
    const labels = host.split(".");
    const patterns = labels.map((_, skipped) => (skipped === 0 ? host : `*.${labels.slice(skipped).join(".")}`));
    const key = patterns.flatMap((pattern) => [`${pattern}:${port}`, pattern]).find((key) => mappings.has(key));
    return key ? parseDestination(mappings.get(key) ?? "") : undefined;
  }

  function lookUp(host: string): Promise<LookupAddress[]> {
    let found = lookups.get(host);
    if (!found) {
      found = resolve(host);
      lookups.set(host, found);
      found.then(
        () => setTimeout(() => lookups.delete(host), LOOKUP_CACHE_MS).unref(),
        () => lookups.delete(host),
      );
    }
    return found;
  }

  return async (url, trusted, isProxied) => {
    const host = hostOf(url);
    const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
    const destination = mapped(host, port) ?? (isIP(host) ? { address: host } : undefined);
    if (!trusted && localOnly && !destination && !LOCAL_NAME.test(host)) throw new NetworkFailure("off");
    // Any other name must pass the guard here, or a proxy would open its private network to whoever lists a URL.
    if (isProxied && trusted && !destination) return { addresses: [], port };

    const found = destination
      ? [{ address: destination.address, family: isIP(destination.address) }]
      : await lookUp(host).catch((error) => {
          // Behind a proxy, the resolver often knows no outside name.
          throw isProxied ? new NetworkFailure("proxy", "the name does not resolve here") : error;
        });
    const addresses = found.filter(
      ({ address }) => trusted || isAllowedPrivate(address) || (!localOnly && isPublicAddress(address)),
    );
    if (addresses.length === 0) throw new NetworkFailure(localOnly ? "off" : "private-address");
    return { addresses, port: destination?.port ?? port };
  };
}

async function resolve(host: string): Promise<LookupAddress[]> {
  try {
    // RFC 6761 makes every name under localhost loopback, but not every resolver knows that.
    const name = host.endsWith(".localhost") ? "localhost" : host;
    return await dns.promises.lookup(name, { all: true, order: "ipv4first" });
  } catch (error) {
    // Only a resolver's definite answer counts against a host. EAI_AGAIN and the rest mean that it gave none.
    throw new NetworkFailure(codeOf(error) === "ENOTFOUND" ? "no-such-name" : "our-network", codeOf(error));
  }
}
