import type { ReplyHeaders } from "../../crawler/net/types.ts";

// Set by Cloudflare, Vercel, AWS WAF and SiteGround only on replies that they gave in the server's place.
const WALL_HEADERS = ["cf-mitigated", "x-vercel-mitigated", "x-amzn-waf-action", "sg-captcha"];
// Only challenge pages have these; the scripts that such services add to ordinary pages are left out.
const WALL_PAGES = /_cf_chl_opt|captcha-delivery\.com\/captcha|Incapsula incident ID|\/\.well-known\/sgcaptcha\//;

/** Whether a bot filter answered in the server's place. */
export function isBotWall(headers: ReplyHeaders, page = ""): boolean {
  return WALL_HEADERS.some((name) => name in headers) || WALL_PAGES.test(page);
}
