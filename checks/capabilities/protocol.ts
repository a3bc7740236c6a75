import { type Capture, ListName } from "../../scoring/capture.ts";
import { type Finding, finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import { rejectedFields } from "../facts/client-shapes.ts";
import { stoppedByUs } from "../facts/definitions.ts";
import { definitionOf, firstNames, labelOf, shareOf, textOf } from "../facts/served.ts";

/** Resource templates come with the resources capability, and many servers rightly have none to list. */
const DECLARABLE = ["tools", "prompts", "resources"] as const;

/** A saved list of tools shows nothing of the protocol. */
const ofSession = (judge: (capture: Capture, revision: string) => Finding) =>
  check(["capture"], ({ capture }) =>
    capture.protocolVersion === undefined ? undefined : judge(capture, capture.protocolVersion),
  );

export const protocol = {
  "capabilities.protocol": ofSession((_, revision) => finding("protocol.revision", { revision: labelOf(revision) })),
  "capabilities.honest": ofSession(judgeLists),
  "capabilities.clean-protocol": ofSession(judgeConduct),
  "capabilities.identity": ofSession(judgeIdentity),
} satisfies Checks;

function judgeLists({ lists }: Capture): Finding {
  const declared = DECLARABLE.filter((list) => lists[list]).map((label) => ({ label, ending: lists[label] }));
  const known = declared.filter(({ label }) => !stoppedByUs({ lists }, label));
  // A list that loops has given all it has; the loop itself counts against clean-protocol.
  const share = shareOf(known, ({ ending }) => ending !== "failed");
  const unfinished = declared.map(({ label }) => stoppedByUs({ lists }, label)).find(Boolean);
  if (unfinished && !share.failing) return unfinished;
  return finding("lists.measured", share);
}

function judgeConduct(capture: Capture): Finding {
  const { lists, stdoutNoise, refusesUnknownMethod, lapses = [] } = capture;
  const fields = rejectedBesideTools(capture);
  const faults = [
    stdoutNoise && ("stdout-noise" as const),
    Object.values(lists).includes("cursor-loop") && ("cursor-loop" as const),
    refusesUnknownMethod === false && ("unknown-method" as const),
    fields.length > 0 && ("bad-item" as const),
    ...lapses,
  ].filter((fault) => typeof fault === "string");
  if (faults.length > 0) return finding("conduct.faulty", { faults, ...(fields.length > 0 && { fields }) });
  return finding(refusesUnknownMethod ? "conduct.clean" : "unverified.not-checked");
}

/** Where there are no tools, `tools.valid-schema` judges the other lists. */
function rejectedBesideTools(capture: Capture): string[] {
  const lists = ListName.options.filter((list) => list !== "tools" && capture.tools.length > 0);
  const fields = lists.flatMap((list) =>
    capture[list].flatMap((item) => rejectedFields(definitionOf(item, list)).map((field) => `${list}[].${field}`)),
  );
  return firstNames(fields);
}

function judgeIdentity({ serverInfo }: Capture): Finding {
  const missing = (["name", "version"] as const).filter((field) => !textOf(serverInfo[field]));
  return missing.length > 0 ? finding("identity.missing", { missing }) : finding("identity.reported");
}
