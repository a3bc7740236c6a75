import { isDeepStrictEqual } from "node:util";
import type { Capture } from "../../scoring/capture.ts";
import { Change } from "../../scoring/change.ts";
import type { Dispute } from "../facts/dispute.ts";
import { fieldsOf, labelOf } from "../facts/served.ts";
import { isProvablyReadOnly } from "../powers/annotations.ts";
import { flagsIn } from "../schema-quality/injection/index.ts";
import { budgetOf, type Spend } from "./alternatives.ts";
import { differsAt, fingerprint } from "./fingerprint.ts";
import { gainedFlags } from "./gained-flags.ts";
import { diffOtherItem, diffTool } from "./item-diff.ts";
import { CONTRACT_LISTS, CONTRACTS, type Contract, changedPairs, isIdentical, showsAll, unlikeItems } from "./items.ts";

/** For all the schemas of one comparison. Rewriting every tool of the largest real list takes under a tenth of it. */
const MAX_STEPS = 1_000_000;
const GRAVEST_FIRST: Change["kind"][] = ["escalating", "breaking", "additive", "wording"];

/** Every change from one capture to the next, gravest first. Text that `disputes` set aside is not flagged. */
export function diffCaptures(before: Capture, after: Capture, disputes: Dispute[] = []): Change[] {
  if (before === after) return [];
  const spend = budgetOf(MAX_STEPS);
  const changes = [
    ...(hasSameText(before, after) ? [] : gainedFlags(before, after, disputes)),
    ...CONTRACT_LISTS.flatMap((list) => diffList(before, after, list, spend)),
  ];
  if (differsAt("instructions", before, after)) {
    changes.push({ kind: "wording", what: "reworded", field: "instructions" });
  }
  // The forms of a union share their parent's keywords, so one change can be found in each.
  const distinct = new Map(changes.map(storable).map((change) => [JSON.stringify(change), change]));
  return [...distinct.values()].sort((a, b) => GRAVEST_FIRST.indexOf(a.kind) - GRAVEST_FIRST.indexOf(b.kind));
}

function diffList(before: Capture, after: Capture, list: Contract, spend: Spend): Change[] {
  const isTool = list === "tools";
  return unlikeItems(before, after, list).flatMap((group) => {
    const { name, olds, news } = group;
    let changes: Change[];
    // Nobody can call an item without a name, so it has no callers to break.
    if (name === "") changes = areAlike(olds, news) ? [] : [{ kind: "wording", what: "restated" }];
    else if (news.length === 0) {
      changes = showsAll(after, before, list) ? [{ kind: "breaking", what: isTool ? "tool-removed" : "removed" }] : [];
    } else if (olds.length === 0) {
      const what = !isTool ? "added" : news.every(isProvablyReadOnly) ? "tool-added" : "writing-tool-added";
      changes = showsAll(before, after, list) ? [{ kind: "additive", what }] : [];
    } else {
      const diffItem = isTool ? diffTool : diffOtherItem;
      changes = changedPairs(group).flatMap(([was, now]) => diffItem(fieldsOf(was), fieldsOf(now), spend));
    }
    return changes.map((change) => ({ ...change, [CONTRACTS[list].subject]: name || "(unnamed)" }));
  });
}

/** With its keys in one order, and the server's text visible and bounded. */
function storable(change: Change): Change {
  const present = Change.keyof().options.flatMap((key) => (change[key] ? [[key, labelOf(change[key])]] : []));
  return Object.fromEntries(present) as Change;
}

function areAlike(olds: unknown[], news: unknown[]): boolean {
  const prints = (items: unknown[]) => items.map((item) => fingerprint(item)).sort();
  return olds.length === news.length && isDeepStrictEqual(prints(olds), prints(news));
}

function hasSameText(before: Capture, after: Capture): boolean {
  return (
    before.instructions === after.instructions &&
    fingerprint(before.serverInfo) === fingerprint(after.serverInfo) &&
    before.serverInfo.title === after.serverInfo.title &&
    isIdentical(before.resources, after.resources) &&
    CONTRACT_LISTS.every((list) => unlikeItems(before, after, list).length === 0)
  );
}

/** Whether the stored capture can stand for the new one: they differ at most in what is never a change. */
export function isSameCapture(before: Capture, after: Capture): boolean {
  const outline = ({ tools: _, prompts: __, resourceTemplates: ___, resources, ...rest }: Capture) =>
    fingerprint({ ...rest, failedPartway: rest.lists.resources === "failed" && resources.length > 0 });
  if (outline(before) !== outline(after)) return false;
  if (hasSameText(before, after)) return true;

  // Resources come and go. Their names and descriptions are judged only where there are no tools.
  const judgedResources = ({ tools, resources }: Capture) =>
    tools.length > 0
      ? []
      : resources.map(fieldsOf).map(({ name, title, description }) => ({ name, title, description }));
  return (
    CONTRACT_LISTS.every((list) => unlikeItems(before, after, list).every(({ olds, news }) => areAlike(olds, news))) &&
    areAlike(judgedResources(before), judgedResources(after)) &&
    isDeepStrictEqual(flagsIn(before), flagsIn(after))
  );
}
