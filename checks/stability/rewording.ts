import type { Capture } from "../../scoring/capture.ts";
import type { Change } from "../../scoring/change.ts";
import { visibleText } from "../../scoring/visible-text.ts";
import { partsOf } from "../facts/parameters.ts";
import { fieldsOf, labelOf } from "../facts/served.ts";
import { CONTRACT_LISTS, CONTRACTS, changedPairs, unlikeItems } from "./items.ts";

/** Of each version of a text. The whole of it is in git's history of the capture. */
const MAX_KEPT = 600;
const LEAD_IN = 120;

/** `change` with the old and the new text, if it is a rewording and they can be told apart. */
export function withWording(change: Change, before: Capture, after: Capture): Change {
  if (change.what !== "reworded") return change;
  const [was, now] = ownersOf(change, before, after).map((owner) => textAt(owner, change));
  if (was === undefined || now === undefined || was === now) return change;

  let firstDifference = 0;
  while (was[firstDifference] === now[firstDifference]) firstDifference++;
  const start = Math.max(was.length, now.length) > MAX_KEPT ? Math.max(0, firstDifference - LEAD_IN) : 0;
  const part = (text: string) =>
    visibleText(
      `${start > 0 ? "…" : ""}${text.slice(start, start + MAX_KEPT)}${text.length > start + MAX_KEPT ? "…" : ""}`,
    );
  return { ...change, was: part(was), now: part(now) };
}

/** The two versions of the item that changed, or of the server itself. */
function ownersOf(change: Change, before: Capture, after: Capture): unknown[] {
  const list = CONTRACT_LISTS.find((candidate) => change[CONTRACTS[candidate].subject]);
  if (!list) return [before, after];
  const group = unlikeItems(before, after, list).find(({ name }) => labelOf(name) === change[CONTRACTS[list].subject]);
  return (group && changedPairs(group)[0]) ?? [];
}

/** A change inside a schema names the parameter as its field, and the keyword as its detail. Absent text is empty. */
function textAt(owner: unknown, { field = "", detail }: Change): string | undefined {
  const [first = "", ...steps] = field.replaceAll("[]", ".[]").split(".");
  const root = fieldsOf(owner)[first];
  if (!detail) return asText(steps.reduce((value, step) => fieldsOf(value)[step], root));

  const among = (schema: unknown, pick: (part: Record<string, unknown>) => unknown) =>
    partsOf(schema, root)
      .map(pick)
      .find((value) => value !== undefined);
  const stepInto = (schema: unknown, step: string) => {
    // A prompt lists its arguments.
    if (Array.isArray(schema)) return schema.find((argument) => fieldsOf(argument).name === step);
    return among(schema, (part) => (step === "[]" ? part.items : fieldsOf(part.properties)[step]));
  };
  return asText(among(steps.reduce(stepInto, root), (part) => part[detail]));
}

const asText = (value: unknown) => (typeof value === "string" ? value : value == null ? "" : undefined);
