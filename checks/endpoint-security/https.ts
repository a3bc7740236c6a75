import { type Finding, finding, isTransient } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import type { PlainAnswer } from "../facts/endpoint.ts";
import { mediaTypeOf, redirectOf, shownUrl } from "../facts/http.ts";
import { passingTrouble } from "../facts/obstacle.ts";
import { downgradeIn, type Outcome } from "../facts/outcome.ts";

/** Forbidden, misdirected and upgrade required: refusals whatever their body. */
const REFUSALS = [403, 421, 426];

export const https = {
  "endpoint.https": check(["anonymous", "best", "plain"], ({ anonymous, best, plain }) => {
    if (!plain) return finding("https.plaintext-endpoint");
    const downgrade = downgradeIn(anonymous) ?? downgradeIn(best);
    return downgrade
      ? finding("https.downgrade", { location: shownUrl(downgrade) })
      : judgePlainAnswer(plain, anonymous);
  }),
} satisfies Checks;

function judgePlainAnswer(plain: PlainAnswer, { obstacle }: Outcome): Finding {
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
  if (obstacle && isTransient(obstacle.reason)) return obstacle.reason;
  // The same challenge or error on both sides comes from the same application. Anything else is some default page.
  const secure = obstacle?.reply;
  const isSame = status === secure?.status && status !== 400 && mediaTypeOf(headers) === mediaTypeOf(secure.headers);
  return finding(isSame ? "https.not-enforced" : "https.refused");
}
