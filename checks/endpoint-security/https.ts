import { mediaTypeOf } from "../../crawler/net/body.ts";
import { redirectOf } from "../../crawler/net/redirects.ts";
import { type Finding, finding, type Unverified } from "../../scoring/findings/index.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import type { HttpReply } from "../facts/exchange.ts";
import { passingTrouble } from "../facts/obstacle.ts";
import { isPassing, type Outcome } from "../facts/outcome.ts";

const MAX_LOCATION_LENGTH = 200;
/** Forbidden, misdirected and upgrade required: refusals whatever their body. */
const REFUSALS = [403, 421, 426];

/** What came of sending the handshake to the same host and path without TLS. */
export type PlainAnswer = "closed" | { reply: HttpReply } | { reason: Unverified };

/** A URL that a server gave, fit to store. Its query is left out, since it often holds a nonce or a secret. */
export function shownUrl({ origin, pathname }: URL): string {
  return visibleLine(origin + pathname, MAX_LOCATION_LENGTH);
}

export function downgradeIn({ obstacle }: Outcome): Finding | undefined {
  const target = obstacle?.reason.id === "unverified.redirected" && obstacle.reply && redirectOf(obstacle.reply);
  return target && target.protocol === "http:" ? finding("https.downgrade", { location: shownUrl(target) }) : undefined;
}

export function judgePlainAnswer(plain: PlainAnswer, { obstacle }: Outcome): Finding {
  if (plain === "closed") return finding("https.refused");
  if ("reason" in plain) return plain.reason;
  const { reply } = plain;
  const trouble = passingTrouble(reply);
  if (trouble) return trouble.reason;
  const target = redirectOf(reply);
  if (target) return finding(target.protocol === "https:" ? "https.redirected" : "https.not-enforced");

  const { status, text, headers } = reply;
  if (REFUSALS.includes(status) || (status === 400 && /https|tls|ssl/i.test(text))) return finding("https.refused");
  if (text.includes('"jsonrpc"') || mediaTypeOf(headers) === "text/event-stream") return finding("https.not-enforced");
  // Without a proper answer over TLS, there is nothing to compare this one with.
  if (obstacle && isPassing(obstacle.reason)) return obstacle.reason;
  // The same challenge or error on both sides comes from the same application. Anything else is some default page.
  const secure = obstacle?.reply;
  const isSame = status === secure?.status && status !== 400 && mediaTypeOf(headers) === mediaTypeOf(secure.headers);
  return finding(isSame ? "https.not-enforced" : "https.refused");
}
