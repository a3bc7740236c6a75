import { type Finding, finding, isTransient } from "../../scoring/findings/index.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { type Checks, check } from "../check.ts";

const TOKEN = /[!#$%&'*+.^_`|~\w-]+/.source;
const QUOTED = /"(?:[^"\\]|\\.)*"/.source;
/** RFC 6797, section 6.1: an optional directive, then a semicolon or the end. */
const DIRECTIVE = new RegExp(`[ \\t]*(?:(${TOKEN})(?:[ \\t]*=[ \\t]*(${TOKEN}|${QUOTED}))?[ \\t]*)?(?:;|$)`, "gy");
/** Longer ages all mean "for ever", and would not survive as integers. */
const MAX_AGE = 2 ** 32 - 1;
const MAX_SHOWN = 120;

export const hsts = {
  "endpoint.hsts": check(
    ["anonymous", "connection"],
    ({ anonymous: { hsts: header, obstacle, shookHands }, connection: { url } }) => {
      // RFC 6797 has clients ignore the header over plain HTTP, and from an IP address.
      if (url.protocol === "http:" || /^\[|^[\d.]+$/.test(url.hostname)) return finding("hsts.absent");
      if (!obstacle || shookHands) return judgeHsts(header);
      // A bot wall's headers are not the server's, and a proxy's error page lacks those that the server would add.
      const unseen =
        header === undefined && (isTransient(obstacle.reason) || obstacle.reason.id === "unverified.over-limit");
      return obstacle.access === "blocked" || unseen ? obstacle.reason : judgeHsts(header);
    },
  ),
} satisfies Checks;

/** The max-age of one Strict-Transport-Security line, or undefined if clients must ignore the line. */
export function parseHsts(header: string): number | undefined {
  const directives = new Map<string, string | undefined>();
  let read = 0;
  for (const [whole, name, value] of header.matchAll(DIRECTIVE)) {
    read += whole.length;
    if (name === undefined) continue;
    if (directives.has(name.toLowerCase())) return undefined;
    directives.set(name.toLowerCase(), value);
  }
  const digits = /^"?(\d+)"?$/.exec(directives.get("max-age") ?? "")?.[1];
  if (read < header.length || !digits || directives.get("includesubdomains") !== undefined) return undefined;
  return Math.min(Number(digits), MAX_AGE);
}

/** `header` is the first such line that the declared host sent over valid TLS. */
export function judgeHsts(header: string | undefined): Finding {
  if (header === undefined) return finding("hsts.absent");
  const maxAge = parseHsts(header);
  if (maxAge === undefined) return finding("hsts.invalid", { header: visibleLine(header, MAX_SHOWN) });
  return maxAge === 0 ? finding("hsts.absent") : finding("hsts.set", { maxAge });
}
