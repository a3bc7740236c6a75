import type { FindingWithId, Unverified } from "../../scoring/findings/index.ts";

/**
 * How every look-up ends. A 429, a 5xx, a timeout or an unreadable body is unknown, and never gone.
 * `isOnRecord` is for a service that states a removal, where a bare 404 could be its own fault.
 */
export type Lookup<Value> =
  { status: "found"; value: Value } | { status: "gone"; isOnRecord?: true } | { status: "unknown"; reason: Unverified };

export type Miss = Exclude<Lookup<never>, { status: "found" }>;

/** Stands in the place of a fact that could not be gathered. */
export interface Lacking {
  lacking: Unverified | FindingWithId<"capture.empty">;
}

export const isLacking = (fact: unknown): fact is Lacking =>
  typeof fact === "object" && fact !== null && "lacking" in fact;

/** `ifGone` is what it means when the service has no such thing. */
export function orLacking<Value>(lookup: Lookup<Value>, ifGone: Unverified): Value | Lacking {
  if (lookup.status === "found") return lookup.value;
  return { lacking: lookup.status === "unknown" ? lookup.reason : ifGone };
}
