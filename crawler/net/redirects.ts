import { redirectOf } from "../../checks/facts/http.ts";
import { NetworkFailure } from "./failure.ts";
import type { OpenReply, RequestOptions, Visit } from "./types.ts";

export const MAX_REDIRECTS = 5;
const HARMLESS_HEADERS = /^(accept|accept-encoding|content-type|range)$/i;

export function keepsMethod(status: number, method = "GET"): boolean {
  return status >= 307 || method === "GET" || method === "HEAD";
}

/** Follows redirects, though never from https to http. Another origin gets no header that could be a credential. */
export async function openFollowing(visit: Visit, start: URL, options: RequestOptions = {}): Promise<OpenReply> {
  let url = start;
  let request = options;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const sent = Date.now();
    const reply = await visit.open(url, request);
    const next = redirectOf(reply);
    if (!next || options.followRedirects === false) return reply;
    if (url.protocol === "https:" && next.protocol === "http:") return reply;
    reply.discard();

    if (request.timeoutMs) request = { ...request, timeoutMs: Math.max(1, request.timeoutMs - (Date.now() - sent)) };
    if (!keepsMethod(reply.status, request.method)) request = { ...request, method: "GET", body: undefined };
    if (next.origin !== url.origin) {
      const harmless = Object.entries(request.headers ?? {}).filter(([name]) => HARMLESS_HEADERS.test(name));
      request = { ...request, headers: Object.fromEntries(harmless) };
    }
    url = next;
  }
  throw new NetworkFailure("over-limit", "redirects");
}
