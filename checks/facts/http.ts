import { visibleLine } from "../../scoring/visible-text.ts";

/** By lower-case name. A header that was sent more than once is a list of its lines. */
export type ReplyHeaders = Record<string, string | string[] | undefined>;

/** An HTTP reply that did not hold the result that was asked for. */
export interface HttpReply {
  url: URL;
  status: number;
  headers: ReplyHeaders;
  /** The start of its body. */
  text: string;
  /** It is one redirect too many. */
  looped?: boolean;
}

const REDIRECTS = [301, 302, 303, 307, 308];

// Set by Cloudflare, Vercel, AWS WAF and SiteGround only on replies that they gave in the server's place.
const WALL_HEADERS = ["cf-mitigated", "x-vercel-mitigated", "x-amzn-waf-action", "sg-captcha"];
// Only challenge pages have these; the scripts that such services add to ordinary pages are left out.
const WALL_PAGES = /_cf_chl_opt|captcha-delivery\.com\/captcha|Incapsula incident ID|\/\.well-known\/sgcaptcha\//;

/** Whether a bot filter answered in the server's place. */
export function isBotWall(headers: ReplyHeaders, page = ""): boolean {
  return WALL_HEADERS.some((name) => name in headers) || WALL_PAGES.test(page);
}

/** The first line of a header that may have been sent more than once. */
export function firstHeader(headers: ReplyHeaders, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value[0] : value;
}

export function mediaTypeOf(headers: ReplyHeaders): string {
  return (firstHeader(headers, "content-type")?.split(";")[0] ?? "").trim().toLowerCase();
}

export function isWebUrl(url: URL | null | undefined): url is URL {
  return url?.protocol === "https:" || url?.protocol === "http:";
}

/** Where a reply redirects to, if it does. */
export function redirectOf({ url, status, headers }: Pick<HttpReply, "url" | "status" | "headers">): URL | undefined {
  const location = REDIRECTS.includes(status) ? firstHeader(headers, "location") : undefined;
  const target = location ? URL.parse(location, url.href) : null;
  return isWebUrl(target) ? target : undefined;
}

const MAX_LOCATION_LENGTH = 200;

/** A URL that a server gave, fit to store. Its query is left out, since it often holds a nonce or a secret. */
export function shownUrl({ origin, pathname }: URL): string {
  return visibleLine(origin + pathname, MAX_LOCATION_LENGTH);
}
