import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { isIP, isIPv6, type Socket } from "node:net";
import { unescape as percentDecoded } from "node:querystring";
import tls, { type DetailedPeerCertificate, type TLSSocket } from "node:tls";
import { hostOf } from "../../scoring/identity.ts";
import { codeOf, NetworkFailure } from "./failure.ts";

/** Asks a proxy for a connection to `host`. Its failure says nothing of that host, whatever the proxy claims. */
export async function openTunnel(proxy: URL, host: string, port: number, signal: AbortSignal): Promise<Socket> {
  const authority = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const login = Buffer.from(percentDecoded(`${proxy.username}:${proxy.password}`)).toString("base64");
  const request = (proxy.protocol === "https:" ? https : http).request({
    host: hostOf(proxy),
    port: proxy.port || undefined,
    // Otherwise it would be taken from the Host header, which names the destination.
    servername: isIP(hostOf(proxy)) ? "" : hostOf(proxy),
    method: "CONNECT",
    path: authority,
    headers: { host: authority, ...(proxy.username && { "proxy-authorization": `Basic ${login}` }) },
    agent: false,
    rejectUnauthorized: true,
  });
  request.on("error", () => {}).end();
  const [reply, socket] = await once(request, "connect", { signal }).catch((error) => {
    request.destroy();
    throw new NetworkFailure("proxy", signal.aborted ? "no answer" : codeOf(error));
  });
  if (reply.statusCode === 200) return socket;
  socket.destroy();
  throw new NetworkFailure("proxy", `HTTP ${reply.statusCode}`);
}

let publicRoots: Set<string> | undefined;

/** A proxy that reads the traffic signs with an authority that was added to this machine, and never with a public one. */
export function hasPublicRoot(socket: TLSSocket): boolean {
  publicRoots ??= new Set(tls.rootCertificates.map((pem) => pem.replace(/-----.*?-----|\s/g, "")));
  const chain = new Set<DetailedPeerCertificate>();
  for (let link = socket.getPeerCertificate(true); link?.raw && !chain.has(link); link = link.issuerCertificate)
    chain.add(link);
  return publicRoots.has([...chain].at(-1)?.raw.toString("base64") ?? "");
}
