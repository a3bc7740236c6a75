import { isIP } from "node:net";
import type { Target } from "../crawler/kinds/shared/target.ts";
import { hostOf } from "../crawler/net/address-guard.ts";
import type { NetworkFailure } from "../crawler/net/failure.ts";
import type { Day } from "../scoring/days.ts";
import type { Access } from "../scoring/evidence.ts";
import { type Finding, finding, sameFinding, signalsOf, type Unverified } from "../scoring/findings/index.ts";
import { type Discovery, judgeAuthorization } from "./endpoint-security/authorization.ts";
import { judgeHsts } from "./endpoint-security/hsts.ts";
import { downgradeIn, judgePlainAnswer, type PlainAnswer } from "./endpoint-security/https.ts";
import { tlsFaultOf } from "./endpoint-security/tls.ts";
import { networkReason } from "./facts/obstacle.ts";
import { isPassing, type Outcome } from "./facts/outcome.ts";
import type { Contact, Observation } from "./observation.ts";
import { judgeTransport, uptimeWithoutHandshake } from "./transport/handshake.ts";

const OUTAGE_CAUSES = { "no-such-name": "no-such-name", refused: "refused", "connect-timeout": "timeout" } as const;

/** All that was gathered from an endpoint that took a connection. */
export interface Probe {
  url: URL;
  anonymous: Outcome;
  /** The attempt with the credential if there was one, and otherwise the anonymous one again. */
  best: Outcome;
  discovery?: Discovery;
  /** Absent when the URL is plain HTTP itself. */
  plain?: PlainAnswer;
  dnssec: Finding;
}

export function judgeProbe({ url, anonymous, best, discovery, plain, dnssec }: Probe, target: Target, today: Day) {
  const authorization = judgeAuthorization(anonymous, discovery, target.previous?.findings["endpoint.authorization"]);
  const https = plain
    ? (downgradeIn(anonymous) ?? downgradeIn(best) ?? judgePlainAnswer(plain, anonymous))
    : finding("https.plaintext-endpoint");
  return {
    id: target.id,
    contact: { result: "answered" },
    access: accessOf(anonymous, authorization, target),
    findings: {
      "endpoint.tls": finding(plain ? "tls.valid" : "tls.absent"),
      "endpoint.authorization": authorization,
      "endpoint.https": https,
      "endpoint.dnssec": dnssec,
      "endpoint.hsts": hstsOf(url, anonymous),
      ...judgeTransport(best, target, today),
    },
    capture: best.obstacle ? { reason: best.obstacle.reason } : { served: best.capture },
  } satisfies Observation;
}

/** For an endpoint to which no request could be sent. */
export function judgeUnconnected(failure: NetworkFailure, target: Target): Observation {
  if (failure.kind in OUTAGE_CAUSES) {
    const cause = OUTAGE_CAUSES[failure.kind as keyof typeof OUTAGE_CAUSES];
    return { id: target.id, contact: { result: "unreachable", cause }, findings: {} };
  }
  const tlsFailed: Contact = { result: "answered", tlsFailed: true };
  const fault = tlsFaultOf(failure);
  if (!fault) return unchecked(target, networkReason(failure), failure.kind === "tls" ? tlsFailed : undefined);
  const observation = unchecked(target, finding("unverified.bad-certificate"), tlsFailed);
  return { ...observation, findings: { ...observation.findings, "endpoint.tls": fault } };
}

export function unchecked(target: Target, reason: Unverified, contact: Contact = { result: "unknown" }): Observation {
  const findings = sameFinding(signalsOf("endpoint-security", "transport"), reason);
  findings["transport.uptime"] = uptimeWithoutHandshake(reason, target, contact.result === "answered");
  return { id: target.id, contact, findings, capture: { reason } };
}

function accessOf({ obstacle }: Outcome, authorization: Finding, { previous }: Target): Access | undefined {
  if (obstacle?.access !== "gated") return obstacle ? obstacle.access : "open";
  const metadataStands = authorization.id === "unverified.metadata-unread" && previous?.access === "oauth";
  return authorization.id === "authorization.oauth" || metadataStands ? "oauth" : "gated";
}

function hstsOf(url: URL, { hsts, obstacle, shookHands }: Outcome): Finding {
  // RFC 6797 has clients ignore the header over plain HTTP, and from an IP address.
  if (url.protocol === "http:" || isIP(hostOf(url))) return finding("hsts.absent");
  if (!obstacle || shookHands) return judgeHsts(hsts);
  // A bot wall's headers are not the server's, and a proxy's error page lacks those that the server would add.
  const unseen = hsts === undefined && (isPassing(obstacle.reason) || obstacle.reason.id === "unverified.over-limit");
  return obstacle.access === "blocked" || unseen ? obstacle.reason : judgeHsts(hsts);
}
