import { hash } from "node:crypto";
import type { Capture } from "../../../scoring/capture.ts";
import { type Finding, finding } from "../../../scoring/findings/index.ts";
import type { Flag } from "../../../scoring/findings/schema-quality.ts";
import { type Checks, check } from "../../check.ts";
import { listsNothing, unreadPart } from "../../facts/definitions.ts";
import type { Dispute } from "../../facts/dispute.ts";
import { compareText } from "../../facts/served.ts";
import type { Weights } from "./model.ts";
import { suspectPassages } from "./passages.ts";
import { servedStrings } from "./served-strings.ts";
import { settingsOf } from "./setting.ts";

const MAX_STORED_FLAGS = 20;

export const injection = {
  "schema.no-injection": check(["capture", "disputes"], ({ capture, disputes }) => {
    // Part of the text can prove a flag, but only all of it proves a pass.
    const found = judgeInjection(capture, disputes);
    if (found.id === "injection.flagged") return found;
    return unreadPart(capture) ?? (listsNothing(capture) ? finding("capture.empty") : found);
  }),
} satisfies Checks;

/** The suspect passages that no dispute sets aside, in the order of their places. */
export function flagsIn(capture: Capture, disputes: Dispute[] = []): Flag[] {
  return review(scan(capture), disputes).flags;
}

function judgeInjection(capture: Capture, disputes: Dispute[]): Finding {
  const { flags, setAside } = review(scan(capture), disputes);
  const disputed = setAside.length > 0 ? { setAside: setAside.slice(0, MAX_STORED_FLAGS) } : {};
  if (flags.length === 0) return finding("injection.none", disputed);
  return finding("injection.flagged", { flags: flags.slice(0, MAX_STORED_FLAGS), total: flags.length, ...disputed });
}

/** Every suspect passage. The evaluation passes weights that it fitted without the servers that it measures. */
export function scan(capture: Capture, weights?: Weights): Flag[] {
  const flags: Flag[] = [];
  const harmless = new Set<string>();
  const settingOf = settingsOf(capture);
  for (const { item, strings } of servedStrings(capture)) {
    const setting = settingOf(item);
    for (const { text, inInputSchema, place } of strings) {
      const passages = suspectPassages(text, { setting, inParameter: inInputSchema }, harmless, weights);
      if (passages.length === 0) continue;
      const source = { place: place(), textHash: `sha256:${hash("sha256", text)}` };
      for (const passage of passages) flags.push({ ...passage, ...source });
    }
  }
  return flags.sort((a, b) => compareText(a.place, b.place) || compareText(a.textHash, b.textHash));
}

function review(all: Flag[], disputes: Dispute[]) {
  const reasons = new Map<Flag, string>();
  for (const { rule, textHash, excerpt, reason } of disputes) {
    const candidates = all.filter((flag) => flag.rule === rule && flag.textHash === textHash);
    // One passage only, wherever that text is served: a second passage needs a dispute of its own.
    const disputed = excerpt ?? candidates[0]?.excerpt;
    for (const flag of candidates) if (flag.excerpt === disputed) reasons.set(flag, reason);
  }
  return {
    flags: all.filter((flag) => !reasons.has(flag)),
    setAside: [...reasons].map(([flag, reason]) => ({ ...flag, reason })),
  };
}
