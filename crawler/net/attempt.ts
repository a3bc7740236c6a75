import type { Lookup, Miss } from "../../checks/facts/lookup.ts";
import { because, type Unverified } from "../../scoring/findings/index.ts";
import type { ServiceName } from "../config.ts";

/** Ends a chain of look-ups early. `attempt` turns it back into a value, so it never leaves a source. */
export class Obstructed extends Error {
  readonly miss: Miss;

  constructor(miss: Miss) {
    super(miss.status === "gone" ? "gone" : miss.reason.id);
    this.miss = miss;
  }
}

export const obstructed = (reason: Unverified): Error => new Obstructed({ status: "unknown", reason });

export const serviceFailed = (service: ServiceName): Error =>
  obstructed(because("unverified.service-failed", { service }));

/** Runs steps that give up by throwing what `obstructed`, `existing` and `expected` make. */
export async function attempt<Value>(steps: () => Promise<Value>): Promise<Lookup<Value>> {
  try {
    return { status: "found", value: await steps() };
  } catch (error) {
    if (error instanceof Obstructed) return error.miss;
    throw error;
  }
}

/** The value of `steps`, or what stood in their way. */
export async function orReason<Value>(steps: () => Promise<Value>): Promise<Value | Unverified> {
  const result = await attempt(steps);
  if (result.status === "found") return result.value;
  return result.status === "unknown" ? result.reason : because("unverified.crawler-error");
}

/** For the one look-up whose 404 means that the package is gone. */
export function existing<Value>(lookup: Lookup<Value>): Value {
  if (lookup.status !== "found") throw new Obstructed(lookup);
  return lookup.value;
}

/** For what the service itself has promised, where a 404 is its own fault. */
export function expected<Value>(lookup: Lookup<Value>, service: ServiceName): Value {
  if (lookup.status === "gone") throw serviceFailed(service);
  return existing(lookup);
}

/** For what may rightly be absent. */
export function optional<Value>(lookup: Lookup<Value>): Value | undefined {
  return lookup.status === "gone" ? undefined : existing(lookup);
}

/** Runs `step` on first use only. */
export function lazily<Value>(step: () => Promise<Value>): () => Promise<Value> {
  let result: Promise<Value> | undefined;
  return () => (result ??= step());
}
