import type { Access, Outage } from "../scoring/evidence.ts";
import { type Findings, finding, ownSignals, sameFinding, type Unverified } from "../scoring/findings/index.ts";
import { type ChecksOf, findingsOf, notesOf } from "./check.ts";
import { authorization } from "./endpoint-security/authorization.ts";
import { dnssec } from "./endpoint-security/dnssec.ts";
import { hsts } from "./endpoint-security/hsts.ts";
import { https, port80Of } from "./endpoint-security/https.ts";
import { loopbackNotes } from "./endpoint-security/loopback.ts";
import { tls, tlsFaultOf } from "./endpoint-security/tls.ts";
import type { EndpointVisit } from "./facts/endpoint.ts";
import type { FailureKind } from "./facts/exchange.ts";
import type { Gathered, Known, Stored } from "./facts/index.ts";
import { networkReason } from "./facts/obstacle.ts";
import type { Outcome } from "./facts/outcome.ts";
import type { Contact, Verdicts } from "./observation.ts";
import { transport } from "./transport/handshake.ts";
import { uptime } from "./transport/uptime.ts";

export const ENDPOINT_CHECKS: ChecksOf<"endpoint-security" | "transport"> = {
  ...tls,
  ...authorization,
  ...https,
  ...dnssec,
  ...hsts,
  ...transport,
  ...uptime,
};

const OUTAGE_CAUSES: Partial<Record<FailureKind, Outage["cause"]>> = {
  "no-such-name": "no-such-name",
  refused: "refused",
  "connect-timeout": "timeout",
};

export function judgeEndpoint(known: Known, visit: EndpointVisit): Verdicts {
  if ("unasked" in visit) return unanswered(known, visit.unasked, { result: "unknown" });
  if (!("anonymous" in visit)) {
    const { fault } = visit.connection;
    const cause = OUTAGE_CAUSES[fault.kind];
    if (cause) return { contact: { result: "unreachable", cause }, findings: {} };
    const reason = tlsFaultOf(fault) ? finding("unverified.bad-certificate") : networkReason(fault);
    const tlsFailed = fault.kind === "certificate" || fault.kind === "tls";
    return unanswered(
      { ...known, ...visit },
      reason,
      tlsFailed ? { result: "answered", tlsFailed } : { result: "unknown" },
    );
  }

  const { obstacle, shookHands, transport: spoken, capture } = visit.best;
  const handshake = obstacle && !shookHands ? { ...obstacle, answered: true } : { spoken };
  const findings = findingsOf(ENDPOINT_CHECKS, { ...known, ...visit, handshake });
  return {
    contact: { result: "answered" },
    access: accessOf(visit.anonymous, findings, known.stored),
    findings,
    ...(visit.foreignOrigin !== undefined && { notes: notesOf(loopbackNotes, visit) }),
    port80: findings["endpoint.https"]?.id === "https.downgrade" ? undefined : port80Of(visit.plain, visit.anonymous),
    capture: obstacle ? { reason: obstacle.reason } : { served: capture },
  };
}

/** For an endpoint to which no request could be sent. */
function unanswered(facts: Gathered, reason: Unverified, contact: Contact): Verdicts {
  const handshake = { reason, answered: contact.result === "answered" };
  const unchecked = sameFinding(ownSignals({ kind: "remote" }), reason);
  return {
    contact,
    findings: { ...unchecked, ...findingsOf(ENDPOINT_CHECKS, { ...facts, handshake }) },
    capture: { reason },
  };
}

function accessOf({ obstacle }: Outcome, findings: Findings, stored: Stored): Access | undefined {
  if (obstacle?.access !== "gated") return obstacle ? obstacle.access : "open";
  const found = findings["endpoint.authorization"]?.id;
  const metadataStands = found === "unverified.metadata-unread" && stored.access === "oauth";
  return found === "authorization.oauth" || metadataStands ? "oauth" : "gated";
}
