// What an owner's claim or opt-out changes about a visit's verdicts.

import type { Day } from "../scoring/days.ts";
import type { Claim, Evidence } from "../scoring/evidence.ts";
import {
  ADVISORY_SIGNALS,
  type Findings,
  finding,
  type Note,
  ownSignals,
  sameFinding,
} from "../scoring/findings/index.ts";
import { entriesOf } from "../scoring/rubric.ts";
import type { ClaimFacts } from "./facts/claims.ts";
import type { Observation } from "./observation.ts";

interface Standing {
  claim: Claim | null;
  notes: Note[];
  /** The stored evidence was gathered with a credential that trouble, and not its owner, keeps us from sending. */
  isWithheld?: boolean;
}

export function withClaims(
  observation: Observation,
  facts: ClaimFacts,
  previous: Claim | undefined,
  today: Day,
): Observation {
  const { claim, notes, isWithheld } = standingOf(facts, previous, today);
  const seen = isWithheld ? withoutAnonymousView(observation) : observation;
  return { ...seen, claim, notes: { ...seen.notes, claim: notes } };
}

/** For an endpoint whose credential the directory's own configuration names. */
export function withOperatorCredential(observation: Observation, isSent: boolean): Observation {
  const seen = isSent ? observation : withoutAnonymousView(observation);
  const claim = [...(seen.notes?.claim ?? []), finding("note.operator-credential", { isSent })];
  return { ...seen, notes: { ...seen.notes, claim } };
}

function standingOf({ claims, unusable }: ClaimFacts, previous: Claim | undefined, today: Day): Standing {
  if (claims.length === 0) return { claim: null, notes: [] };
  const { published = [], unknown = [] } = Object.groupBy(claims, ({ token }) => token);
  const chosen = published.find(({ hasCredential }) => hasCredential) ?? published[0];

  // Taking the credential out of the file withdraws it, even while the proof cannot be read.
  const isWithheld = !!previous?.credential && unknown.some(({ hasCredential }) => hasCredential);
  if (unknown.length > 0 && (!chosen || (isWithheld && !chosen.hasCredential))) {
    const claim = previous ? { ...previous, credential: isWithheld || undefined } : null;
    return { claim, notes: [finding("note.claim-unconfirmed")], isWithheld };
  }
  if (!chosen) return { claim: null, notes: [finding("note.claim-unproven")] };

  const claim: Claim = { proof: chosen.proof, since: previous?.since ?? today };
  if (!chosen.hasCredential) return { claim, notes: [] };
  if (!unusable) return { claim: { ...claim, credential: true }, notes: [] };
  const notes = [finding("note.credential-unusable", { cause: unusable })];
  const isOurLoss = !!previous?.credential && unusable !== "other-url";
  return isOurLoss ? { claim: { ...claim, credential: true }, notes, isWithheld: true } : { claim, notes };
}

/** What a stranger sees must not replace what the credential showed. The reason is transient, so that evidence is held. */
function withoutAnonymousView(observation: Observation): Observation {
  const reason = finding("unverified.credential-withheld");
  const { capture } = observation;
  if (!capture || ("reason" in capture && capture.reason.id !== "unverified.auth-wall")) return observation;
  const walled = entriesOf(observation.findings).filter(([, found]) => found?.id === "unverified.auth-wall");
  const held: Findings = Object.fromEntries(walled.map(([signal]) => [signal, reason]));
  return { ...observation, findings: { ...observation.findings, ...held }, capture: { reason } };
}

/** `probed` is what a package's look-ups showed. Its advisories come from others, and users still need them. */
export function optedOut(target: Pick<Evidence, "id" | "kind">, isProbe: boolean, probed?: Observation): Observation {
  const reason = finding("unverified.opted-out");
  const blank: Observation = { id: target.id, contact: { result: "unknown" }, findings: {}, capture: { reason } };
  if (!isProbe) return blank;
  const signals = ownSignals(target);
  if (!probed) return { ...blank, findings: sameFinding(signals, reason), notes: { endpoint: [] } };

  const { findings, notes, release } = probed;
  const advisories = entriesOf(findings).filter(([signal]) => ADVISORY_SIGNALS.includes(signal));
  const others = signals.filter((signal) => !ADVISORY_SIGNALS.includes(signal));
  return { ...blank, release, notes, findings: { ...sameFinding(others, reason), ...Object.fromEntries(advisories) } };
}
