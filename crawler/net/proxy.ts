import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { hostOf, isLoopbackUrl } from "../../scoring/identity.ts";
import { InputError } from "../../scoring/input-error.ts";
import { inRanges } from "./address-guard.ts";

/** As written in the environment or in npm's configuration. */
export interface ProxySettings {
  https?: string;
  http?: string;
  /** Hosts that are reached directly, separated by commas or spaces. */
  except?: string;
}

/** The proxy for a URL, or undefined to go directly. */
export type ProxyChooser = (url: URL) => URL | undefined;

/** Whatever `own` leaves out comes from the environment. */
export function proxyChooser(own: ProxySettings = {}, env = process.env): ProxyChooser {
  const proxies: Record<string, URL | undefined> = {
    "https:": parseProxy(own.https || env.https_proxy || env.HTTPS_PROXY),
    "http:": parseProxy(own.http || env.http_proxy || env.HTTP_PROXY),
  };
  const exceptions = (own.except || env.no_proxy || env.NO_PROXY || "")
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const isInRange = inRanges(exceptions.filter((entry) => ipaddr.isValidCIDR(entry)));

  function isExcepted(url: URL): boolean {
    const [host, port] = [hostOf(url), url.port || (url.protocol === "https:" ? "443" : "80")];
    const covers = (entry: string) => {
      const [, name = entry, onPort = port] = isIP(entry)
        ? []
        : (/^(?:\*?\.)?\[?(.+?)\]?(?::(\d+))?$/.exec(entry) ?? []);
      return onPort === port && (name === "*" || host === name || host.endsWith(`.${name}`));
    };
    // A proxy's own loopback is another machine.
    return isLoopbackUrl(url) || isInRange(host) || exceptions.some(covers);
  }
  return (url) => (proxies[url.protocol] && !isExcepted(url) ? proxies[url.protocol] : undefined);
}

function parseProxy(written: string | undefined): URL | undefined {
  if (!written) return undefined;
  const proxy = URL.parse(written.includes("://") ? written : `http://${written}`);
  if (proxy?.protocol === "http:" || proxy?.protocol === "https:") return proxy;
  // It is not quoted, since it may hold a password.
  throw new InputError("a proxy in HTTPS_PROXY, HTTP_PROXY or npm's configuration must be an http or https URL");
}
