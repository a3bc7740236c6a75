import { type Finding, finding, isTransient } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import type { PlainAnswer } from "../facts/endpoint.ts";
import { type HttpReply, mediaTypeOf, redirectOf, shownUrl } from "../facts/http.ts";
import { passingTrouble } from "../facts/obstacle.ts";
import { downgradeIn, type Outcome } from "../facts/outcome.ts";
import type { Port80 } from "./port-80.ts";

/** Misdirected, and upgrade required: refusals whatever their body, and not what a proxy blocks with. */
const REFUSALS = [421, 426];

export const https = {
  "endpoint.https": check(["anonymous", "best", "plain"], ({ anonymous, best, plain }) => {
    if (!plain) return finding("https.plaintext-endpoint");
    const downgrade = downgradeIn(anonymous) ?? downgradeIn(best);
    if (downgrade) return finding("https.downgrade", { location: shownUrl(downgrade) });
    const isInDoubt = port80Of(plain, anonymous)?.ifOpen;
    return isInDoubt ? finding("unverified.port-80-unproven") : judgePlainAnswer(plain, anonymous);
  }),
} satisfies Checks;

/** A URL with a port of its own is asked on that port, which has just taken a TLS connection from here. */
export function port80Of(plain: PlainAnswer | null, secure: Outcome): Port80 | undefined {
  if (!plain || secure.landing.port !== "") return undefined;

  if (typeof plain === "object" && "reply" in plain && isHostsOwn(plain.reply, secure.landing))
    return { state: "open" };
  const found = judgePlainAnswer(plain, secure);
  const passes = found.id === "https.refused" || found.id === "https.redirected";
  return passes ? { state: "doubtful", ifOpen: found } : undefined;
}

function isHostsOwn(reply: HttpReply, { hostname }: URL): boolean {
  const target = redirectOf(reply);
  const bare = (name: string) => name.replace(/^www\./, "");
  if (target) return target.protocol === "https:" && bare(target.hostname) === bare(hostname);
  return asksForTls(reply) || speaksMcp(reply);
}

const asksForTls = ({ status, text }: HttpReply) =>
  REFUSALS.includes(status) || (status === 400 && /https|tls|ssl/i.test(text));

const speaksMcp = ({ text, headers }: HttpReply) =>
  text.includes('"jsonrpc"') || mediaTypeOf(headers) === "text/event-stream";

function judgePlainAnswer(plain: PlainAnswer, { obstacle }: Outcome): Finding {
  if (typeof plain === "string") return finding("https.refused");
  if ("reason" in plain) return plain.reason;
  const { reply } = plain;
  const trouble = passingTrouble(reply);
  if (trouble) return trouble.reason;
  const target = redirectOf(reply);
  if (target) return finding(target.protocol === "https:" ? "https.redirected" : "https.not-enforced");

  const { status, headers } = reply;
  if (status === 403 || asksForTls(reply)) return finding("https.refused");
  if (speaksMcp(reply)) return finding("https.not-enforced");
  // Without a proper answer over TLS, there is nothing to compare this one with.
  if (obstacle && isTransient(obstacle.reason)) return obstacle.reason;
  // The same challenge or error on both sides comes from the same application. Anything else is some default page.
  const secure = obstacle?.reply;
  const isSame = status === secure?.status && status !== 400 && mediaTypeOf(headers) === mediaTypeOf(secure.headers);
  return finding(isSame ? "https.not-enforced" : "https.refused");
}
