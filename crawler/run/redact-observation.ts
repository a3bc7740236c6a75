import type { Observation } from "../../checks/observation.ts";
import { MARK } from "../claims/redact.ts";

/** The observation, with `redact` applied to all that the server could have written. */
export function redactObservation(observation: Observation, redact: (text: string) => string): Observation {
  const inside = (value: unknown) => redactInside(value, redact);
  // Our own keys and ids stay, even if a secret happens to spell one.
  const mapValues = <Value extends object>(object: Value, map: (value: never, key: string) => unknown) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, value && map(value as never, key)])) as Value;
  const inDetails = <Found extends { details: object }>(found: Found) => ({
    ...found,
    details: mapValues(found.details, inside),
  });

  const { findings, notes, capture } = observation;
  return {
    ...observation,
    findings: mapValues(findings, inDetails),
    notes: notes && mapValues(notes, (group: { details: object }[]) => group.map(inDetails)),
    capture:
      capture &&
      ("reason" in capture
        ? { reason: inDetails(capture.reason) }
        : { served: mapValues(capture.served, (value, key) => (key === "lists" ? value : inside(value))) }),
  };
}

/** Any JSON, with `redact` applied to its keys and values. */
export function redactInside(value: unknown, redact: (text: string) => string): unknown {
  if (typeof value === "string") return redact(value);
  if (typeof value === "number") return redact(`${value}`) === `${value}` ? value : MARK;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => redactInside(item, redact));
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [redact(key), redactInside(member, redact)]));
}
