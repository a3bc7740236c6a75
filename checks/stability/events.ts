import type { Capture } from "../../scoring/capture.ts";
import type { Change } from "../../scoring/change.ts";
import { finding, type Unverified } from "../../scoring/findings/index.ts";
import type { Extent } from "../../scoring/findings/stability.ts";
import { stoppedByUs } from "../facts/definitions.ts";
import { CONTRACT_LISTS, namesIn, showsAll, unlikeItems } from "./items.ts";

/** A finding names this many changes. The component's record of changes names more. */
const MAX_NAMED = 10;

export const firstFew = (changes: Change[]) => changes.slice(0, MAX_NAMED);

export const ofKind = (changes: Change[], kind: Change["kind"]) => changes.filter((change) => change.kind === kind);

export const isFullyCompared = (changes: Change[]) => changes.every(({ what }) => what !== "not-compared");

/** How many of the things that callers of `before` could name are broken. It takes a whole comparison to say. */
export function extentOf(changes: Change[], before: Capture, after: Capture): Extent {
  const isWhole =
    isFullyCompared(changes) && !mayHideRemoval(before, after) && !unreadTools(before) && !unreadTools(after);
  if (!isWhole) return {};
  const subjects = ofKind(changes, "breaking").map(({ tool, prompt, template }) =>
    JSON.stringify([tool, prompt, template]),
  );
  const total = CONTRACT_LISTS.reduce((sum, list) => sum + namesIn(before, list).size, 0);
  return { broken: new Set(subjects).size, total };
}

/** Whether a tool is missing from a list that looped before its end, where it may or may not still be. */
export function mayHideRemoval(before: Capture, after: Capture): boolean {
  return !showsAll(after, before, "tools") && unlikeItems(before, after, "tools").some(({ news }) => news.length === 0);
}

/** Why this capture cannot show that no tool changed, if it cannot. */
export function unreadTools({ lists }: Capture): Unverified | undefined {
  if (lists.tools === "failed") return finding("unverified.incomplete-list", { list: "tools" });
  return stoppedByUs({ lists }, "tools");
}
