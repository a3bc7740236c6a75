import net, { type Socket, type TcpNetConnectOpts } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import tls, { type ConnectionOptions, type SecureContext, type TLSSocket } from "node:tls";
import { hostOf } from "../../scoring/identity.ts";
import type { Config } from "../config.ts";
import { inRanges } from "./address-guard.ts";
import { codeOf, failedWith, NetworkFailure } from "./failure.ts";
import { createRouter, type Route } from "./route.ts";
import type { Peer } from "./types.ts";

/** After this many timeouts in a row, a port is taken to be down for a while, so its other URLs do not each wait. */
const TIMEOUTS_BEFORE_SKIPPING = 3;
const SKIP_MS = 60_000;

const isLoopback = inRanges(["127.0.0.0/8", "::1/128"]);

interface ConnectOptions {
  trusted: boolean;
  proxy?: URL;
  signal: AbortSignal;
  /** One short try, for a port that is expected to be closed. */
  brief?: boolean;
}

/** Opens a guarded socket, with its certificate verified for https. Throws a NetworkFailure. */
export type Connector = (url: URL, options: ConnectOptions) => Promise<Socket & { tunnel?: Peer }>;

export function createConnector(config: Config): Connector {
  const { connectSeconds, addressSeconds, silenceSeconds, backoffSeconds } = config.network;
  const route = createRouter(config);
  const timeouts = new Map<string, { count: number; last: number }>();
  // Loading the trusted roots costs more than a handshake, so it is done once.
  let secureContext: SecureContext | undefined;

  async function attempt(url: URL, { trusted, proxy, signal }: ConnectOptions, total: number, perAddress: number) {
    const found = await route(url, trusted, !!proxy);
    // A lookup may have queued behind others for a long time, so the clock starts only now.
    if (signal.aborted) throw new NetworkFailure("our-network");
    if (url.protocol === "https:") secureContext ??= tls.createSecureContext({ minVersion: "TLSv1.2" });
    if (proxy && !isLoopback(found.addresses[0]?.address ?? "")) {
      return throughProxy(proxy, url, found, total * 1000, signal, secureContext);
    }
    return established(dial(url, found, perAddress * 1000, secureContext), total * 1000, signal);
  }

  /** A failure is reported only if it happens twice, in the same way. */
  async function confirmed(url: URL, options: ConnectOptions): Promise<Socket> {
    let first: NetworkFailure;
    try {
      return await attempt(url, options, connectSeconds, addressSeconds);
    } catch (error) {
      if (!(error instanceof NetworkFailure) || failedWith(error, "off", "private-address", "stalled")) throw error;
      first = error;
    }
    await sleep(backoffSeconds * 1000);
    try {
      // This time a slow address is given all the time there is.
      return await attempt(url, options, connectSeconds, connectSeconds);
    } catch (error) {
      const differs = error instanceof NetworkFailure && error.message !== first.message;
      throw differs && !failedWith(error, "our-network") ? new NetworkFailure("lost", error.detail) : error;
    }
  }

  return async (url, options) => {
    if (options.brief) return attempt(url, options, Math.min(silenceSeconds, connectSeconds), addressSeconds);
    const { count = 0, last = 0 } = timeouts.get(url.origin) ?? {};
    if (count >= TIMEOUTS_BEFORE_SKIPPING && Date.now() - last < SKIP_MS) throw new NetworkFailure("connect-timeout");
    try {
      const socket = await confirmed(url, options);
      timeouts.delete(url.origin);
      return socket;
    } catch (error) {
      if (failedWith(error, "connect-timeout")) {
        timeouts.set(url.origin, { count: (timeouts.get(url.origin)?.count ?? 0) + 1, last: Date.now() });
      }
      throw error;
    }
  };
}

function dial(url: URL, { addresses, port }: Route, perAddressMs: number, secureContext?: SecureContext): Socket {
  const host = hostOf(url);
  const options: TcpNetConnectOpts = {
    host,
    port,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: Math.ceil(perAddressMs),
    lookup: (_host, _options, done) => process.nextTick(done, null, addresses),
  };
  // Node skips the lookup for an IP literal, which connectTo may have mapped elsewhere.
  if (net.isIP(host)) options.host = addresses[0]?.address;
  return url.protocol === "https:" ? secured(host, options, secureContext) : net.connect(options);
}

/** The proxy is given the address that passed the guard, so that its own resolver cannot choose another. */
async function throughProxy(
  proxy: URL,
  url: URL,
  { addresses, port }: Route,
  timeoutMs: number,
  signal: AbortSignal,
  secureContext?: SecureContext,
) {
  const { openTunnel, hasPublicRoot } = await import("./tunnel.ts");
  const [host, address] = [hostOf(url), addresses[0]?.address];
  const socket = await openTunnel(
    proxy,
    address ?? host,
    port,
    AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]),
  );
  // Whoever uses it next hears of its errors.
  socket.on("error", () => {});
  if (url.protocol !== "https:") return Object.assign(socket, { tunnel: { address, isProxied: true } });

  const secure = secured(host, { host, socket }, secureContext);
  await established(secure, timeoutMs, signal).catch((error: NetworkFailure) => {
    throw new NetworkFailure("proxy", error.detail);
  });
  return Object.assign(secure, { tunnel: { address, isProxied: true, isIntercepted: !hasPublicRoot(secure) } });
}

function secured(host: string, options: ConnectionOptions, secureContext?: SecureContext): TLSSocket {
  return tls.connect({
    ...options,
    secureContext,
    servername: net.isIP(host) ? undefined : host,
    ALPNProtocols: ["http/1.1"],
    // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn a bad certificate into a pass.
    rejectUnauthorized: true,
  });
}

function established(socket: Socket, timeoutMs: number, signal: AbortSignal): Promise<Socket> {
  const { promise, resolve, reject } = Promise.withResolvers<Socket>();
  let address: string | undefined;
  const fail = (failure: unknown) => {
    socket.destroy();
    reject(failure);
  };
  const abort = () => fail(signal.reason);
  const timer = setTimeout(
    () => fail(new NetworkFailure(address === undefined ? "connect-timeout" : "stalled")),
    timeoutMs,
  );
  signal.addEventListener("abort", abort);
  socket
    .once("connect", () => {
      address = socket.remoteAddress ?? "";
    })
    .once(socket instanceof tls.TLSSocket ? "secureConnect" : "connect", () => resolve(socket.setNoDelay()))
    .on("error", (error) => {
      fail(address === undefined ? connectFailure(error) : Object.assign(handshakeFailure(error, socket), { address }));
    });
  return promise.finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  });
}

/** A host with several addresses fails with one error for each. Those that we have no route to say nothing of it. */
function connectFailure(error: Error): NetworkFailure {
  const codes = (error instanceof AggregateError ? error.errors : [error]).map(codeOf);
  if (codes.includes("ETIMEDOUT")) return new NetworkFailure("connect-timeout");
  if (codes.includes("ECONNREFUSED")) return new NetworkFailure("refused");
  return new NetworkFailure(codes.includes("ECONNRESET") ? "lost" : "our-network", codes[0]);
}

function handshakeFailure(error: Error, socket: Socket): NetworkFailure {
  const code = codeOf(error);
  if ((socket as TLSSocket).authorizationError) return new NetworkFailure("certificate", code);
  return new NetworkFailure(code.startsWith("ERR_SSL_") ? "tls" : "lost", code);
}
