import { firstHeader, type HttpReply, mediaTypeOf, redirectOf } from "../../checks/facts/http.ts";
import type { Seen } from "../../checks/facts/outcome.ts";
import { collect, parseJson } from "../net/body.ts";
import { keepsMethod, MAX_REDIRECTS } from "../net/redirects.ts";
import type { OpenOptions, OpenReply, Visit } from "../net/types.ts";
import { Failed, rpcErrorIn } from "./failure.ts";

export const SESSION_HEADER = "mcp-session-id";
/** Enough of a page to tell what it is. */
const EXCERPT_BYTES = 64 * 1024;

/** The HTTP requests of one session with one endpoint: where they go, what they may carry, and what they showed. */
export class Wire implements Seen {
  hsts: Seen["hsts"];
  landing: URL;
  readonly visit: Visit;
  readonly url: URL;
  readonly #credential: Record<string, string> | undefined;

  constructor(visit: Visit, url: URL, credential?: Record<string, string>) {
    this.visit = visit;
    this.url = this.landing = url;
    this.#credential = credential;
  }

  /** Follows only the redirects that the official clients do: those that keep the origin and the method. */
  async open(target: URL, options: OpenOptions): Promise<OpenReply> {
    const isDeclared = target.href === this.url.href;
    let url = isDeclared ? this.landing : target;
    for (let hops = 0; ; hops++) {
      // The origin that was given the credential may pass it to another of its own paths, and no further.
      const headers = url.origin === this.url.origin ? { ...options.headers, ...this.#credential } : options.headers;
      const reply = await this.visit.open(url, { ...options, headers });
      this.hsts ??= firstHeader(reply.headers, "strict-transport-security");

      const next = redirectOf(reply);
      if (next?.origin !== url.origin || !keepsMethod(reply.status, options.method)) {
        if (isDeclared) this.landing = url;
        return reply;
      }
      const refusal = await refusalIn(reply);
      if (hops === MAX_REDIRECTS) throw new Failed({ kind: "refused", reply: { ...refusal.reply, looped: true } });
      url = next;
    }
  }
}

/** Reads the start of a reply that is not the one hoped for. Its status counts even if its body never comes. */
export async function refusalIn(opened: OpenReply, body?: Buffer) {
  const { url, status, headers } = opened;
  const endless = mediaTypeOf(headers) === "text/event-stream" && status < 300;
  const bytes = body ?? (endless ? undefined : await collect(opened.body, EXCERPT_BYTES).catch(() => undefined));
  opened.discard();
  await opened.finished;
  const text = bytes?.toString("utf8", 0, EXCERPT_BYTES) ?? "";
  const reply: HttpReply = { url, status, headers, text };
  return { kind: "refused", reply, rpcError: rpcErrorIn(messageIn(text)) } as const;
}

/** A JSON object, bare or as the data of one event. */
function messageIn(text: string): unknown {
  const json = /^\s*\{/.test(text) ? text : /^data: ?(\{.*)/m.exec(text)?.[1];
  try {
    return json && parseJson(json);
  } catch {
    return undefined;
  }
}
