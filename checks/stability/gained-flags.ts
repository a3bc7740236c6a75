import { hash } from "node:crypto";
import type { Capture } from "../../scoring/capture.ts";
import type { Change } from "../../scoring/change.ts";
import type { Flag } from "../../scoring/findings/schema-quality.ts";
import type { Dispute } from "../facts/dispute.ts";
import { definitionOf } from "../facts/served.ts";
import { flagsIn } from "../schema-quality/injection/index.ts";
import { servedStrings } from "../schema-quality/injection/served-strings.ts";
import { CONTRACT_LISTS, CONTRACTS, type Contract, showsAll } from "./items.ts";
import { withoutCounters } from "./volatile-text.ts";

/** Concrete resources are a server's content. They come and go, so they neither cause an event nor excuse one. */
const isDefinition = ({ place }: Flag) => !place.startsWith("resources.");

/** Both captures are read by today's rules, so a new rule never makes old text look new. */
export function gainedFlags(before: Capture, after: Capture, disputes: Dispute[]): Change[] {
  const flags = flagsIn(after, disputes).filter(isDefinition);
  if (flags.length === 0) return [];
  // A passage that only moved, as when its tool is renamed, was there before.
  const passageOf = ({ rule, excerpt }: Flag) => `${rule} ${withoutCounters(excerpt)}`;
  const known = new Set(flagsIn(before).filter(isDefinition).map(passageOf));
  // Whether a tool's name is its own server's depends on the other tools, so unchanged text can come to be flagged.
  const oldTexts = new Set(
    servedStrings({ ...before, resources: [] }).flatMap(({ strings }) => [...strings].map(({ text }) => text)),
  );
  const oldHashes = new Set([...oldTexts].map((text) => `sha256:${hash("sha256", text)}`));
  const [oldOwnerOf, newOwnerOf] = [ownerFinder(before), ownerFinder(after)];

  return flags.flatMap((flag): Change | [] => {
    if (known.has(passageOf(flag)) || oldHashes.has(flag.textHash)) return [];
    const change = { kind: "escalating", what: "flagged-text", detail: flag.rule, textHash: flag.textHash } as const;
    const owner = newOwnerOf(flag.place);
    if (!owner) return { ...change, field: flag.place };
    if (!oldOwnerOf(flag.place) && !showsAll(before, after, owner.list)) return [];
    return { ...change, [CONTRACTS[owner.list].subject]: owner.label, field: owner.field };
  });
}

/** Splits a place such as `tools.files.read.description` after its item's name, which may hold dots. */
function ownerFinder(capture: Capture) {
  const items = new Map<string, { list: Contract; label: string }>();
  for (const list of CONTRACT_LISTS) {
    for (const item of capture[list]) {
      const { label } = definitionOf(item, list);
      items.set(`${list}.${label}`, { list, label });
    }
  }
  return (place: string) => {
    for (let end = place.lastIndexOf("."); end > 0; end = place.lastIndexOf(".", end - 1)) {
      const item = items.get(place.slice(0, end));
      if (item) return { ...item, field: place.slice(end + 1) };
    }
    return undefined;
  };
}
