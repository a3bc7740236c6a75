import type { Observation } from "../../checks/observation.ts";
import { type Findings, finding, sameFinding } from "../../scoring/findings/index.ts";
import { entriesOf } from "../../scoring/rubric.ts";
import type { Context } from "../context.ts";
import type { Parts, Target } from "../kinds/shared/target.ts";
import { ADVISORY_SIGNALS, ownSignals } from "../run/fold/index.ts";
import { type ClaimFile, loadClaims } from "./claim-file.ts";
import { loadOptOuts } from "./opt-outs.ts";
import { redactObservation, redactor } from "./redact.ts";
import { declaredRepository, type Standing, standingOf } from "./standing.ts";

/** What owners have asked for, in the files of the data folder that people edit. */
export interface Owners {
  claims: Map<string, ClaimFile[]>;
  hasOptedOut(id: string): boolean;
}

type Observe = (target: Target, parts: Parts) => Promise<Observation>;

export function loadOwnerFiles(dataDir: string): Owners {
  return { claims: loadClaims(dataDir), hasOptedOut: loadOptOuts(dataDir) };
}

/** Calls `observe` as far as the component's owner allows, and with the owner's credential if its claim is proved. */
export async function observeWithOwners(
  target: Target,
  owners: Owners,
  context: Context,
  parts: Parts,
  observe: Observe,
): Promise<Observation> {
  const files = owners.claims.get(target.id);
  const isOptedOut = owners.hasOptedOut(target.id);
  const visit = () => (isOptedOut ? observeOptedOut(target, parts, observe) : observe(target, parts));
  if (!parts.probe || (files && isOptedOut)) return visit();
  if (!files) return withStanding(await visit(), { claim: null, notes: [] });

  const { previous } = target;
  if (target.kind !== "remote") {
    const observation = await visit();
    const repository = declaredRepository({ ...previous?.findings, ...observation.findings });
    return withStanding(observation, await standingOf(files, previous?.claim, context, repository));
  }

  const standing = await standingOf(files, previous?.claim, context);
  const { credential } = standing;
  const observation = await (credential ? observeWithCredential({ ...target, credential }, parts, observe) : visit());
  return withStanding(standing.isWithheld ? withoutAnonymousView(observation) : observation, standing);
}

function withStanding(observation: Observation, { claim, notes }: Standing): Observation {
  return { ...observation, claim, notes: { ...observation.notes, claim: notes } };
}

/** Nothing is sent to an endpoint, and no package is run. Advisories come from others, and users still need them. */
async function observeOptedOut(target: Target, parts: Parts, observe: Observe): Promise<Observation> {
  const reason = finding("unverified.opted-out");
  const signals = ownSignals(target);
  const blank: Observation = { id: target.id, contact: { result: "unknown" }, findings: {}, capture: { reason } };
  if (!parts.probe) return blank;
  if (target.kind === "remote") return { ...blank, findings: sameFinding(signals, reason), notes: { endpoint: [] } };

  const { findings, notes, release } = await observe(target, { probe: true, capture: false });
  const advisories = entriesOf(findings).filter(([signal]) => ADVISORY_SIGNALS.includes(signal));
  const others = signals.filter((signal) => !ADVISORY_SIGNALS.includes(signal));
  return { ...blank, release, notes, findings: { ...sameFinding(others, reason), ...Object.fromEntries(advisories) } };
}

async function observeWithCredential(target: Target, parts: Parts, observe: Observe): Promise<Observation> {
  const redact = redactor(target.credential ?? {});
  try {
    return redactObservation(await observe(target, parts), redact);
  } catch (error) {
    // The original is left out: its stack and its cause could hold the secret too.
    throw new Error(redact(error instanceof Error ? error.message : String(error)));
  }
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
