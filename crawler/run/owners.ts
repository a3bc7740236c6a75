import { type ClaimFacts, declaredRepository } from "../../checks/facts/claims.ts";
import type { Observation } from "../../checks/observation.ts";
import { optedOut, withClaims, withOperatorCredential } from "../../checks/owners.ts";
import { type ClaimFile, loadClaims } from "../claims/claim-file.ts";
import { gatherClaims } from "../claims/gather.ts";
import { operatorCredential } from "../claims/operator.ts";
import { loadOptOuts } from "../claims/opt-outs.ts";
import { redactor } from "../claims/redact.ts";
import type { Context } from "../context.ts";
import type { Parts, Target } from "../kinds/shared/target.ts";
import { redactObservation } from "./redact-observation.ts";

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

  const { previous } = target;
  const judged = (observation: Observation, facts: ClaimFacts) =>
    withClaims(observation, facts, previous?.claim, context.today);
  const operators = isOptedOut ? undefined : operatorCredential(target.id, context.config);
  if (operators) {
    const isSent = operators !== "unset";
    const observation = await (isSent
      ? observeWithCredential({ ...target, credential: operators }, parts, observe)
      : visit());
    // The operator's credential takes the place of a claim's, but the claim itself still stands.
    const { claims } = await gatherClaims(files?.map((file) => ({ ...file, credential: undefined })) ?? [], context);
    return withOperatorCredential(judged(observation, { claims }), isSent);
  }
  if (!files) return judged(await visit(), { claims: [] });

  if (target.kind !== "remote") {
    // A package's proof is in its repository, which only the visit can name.
    const observation = await visit();
    const repository = declaredRepository({ ...previous?.findings, ...observation.findings });
    return judged(observation, await gatherClaims(files, context, repository));
  }
  const { credential, ...facts } = await gatherClaims(files, context);
  return judged(await (credential ? observeWithCredential({ ...target, credential }, parts, observe) : visit()), facts);
}

/** Nothing is sent to an endpoint, and no package is run. */
async function observeOptedOut(target: Target, { probe }: Parts, observe: Observe): Promise<Observation> {
  const looksUp = probe && target.kind !== "remote";
  return optedOut(target, probe, looksUp ? await observe(target, { probe, capture: false }) : undefined);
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
