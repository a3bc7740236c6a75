import PQueue from "p-queue";
import type { Observation } from "../../../checks/observation.ts";
import type { Release } from "../../../scoring/evidence.ts";
import { type Finding, finding, sameFinding, type Unverified } from "../../../scoring/findings/index.ts";
import { PackageKindId } from "../../../scoring/listing.ts";
import { type Context, oncePerRun } from "../../context.ts";
import type { Lookup } from "../../net/types.ts";
import { isTransient } from "../../run/fold/findings.ts";
import { ownSignals } from "../../run/fold/index.ts";
import type { OpenPackage, PackageKind, PackageRelease } from "../shared/gatherer.ts";
import type { Parts, Target } from "../shared/target.ts";
import { captureIfDue, type PackageVisit } from "./capture.ts";
import { chooseRelease } from "./choose-release.ts";
import { captureIsDue } from "./due.ts";
import { PACKAGE_KINDS } from "./gatherers.ts";
import { ourFault } from "./our-fault.ts";
import { Scratch } from "./scratch.ts";
import { judgeGone, judgeSupply } from "./supply.ts";

const OWN_SIGNALS = ownSignals({ kind: "other" });
const TREES_AT_ONCE = 4;
/** A release that was pulled from a live package is often malware, so its advisories still matter. */
const PULLED: Unverified["id"][] = ["unverified.version-missing", "unverified.quarantined"];
const GRAVE: Finding["id"][] = ["malware.confirmed", "vulnerabilities.critical-fixable"];

/** Visits one package of any kind. It never throws. */
export async function observePackage(target: Target, context: Context, parts: Parts): Promise<Observation> {
  const kindId = PackageKindId.safeParse(target.kind).data;
  if (!kindId) {
    const type = /^other:([^/]{0,50})/.exec(target.id)?.[1] ?? "an unknown registry";
    return notOpened(target, finding("unverified.unsupported-kind", { type }), context, parts);
  }

  const scratch = new Scratch();
  try {
    const kind = await PACKAGE_KINDS[kindId]();
    const { declaration, opened } = await chooseRelease(target, kind, (one) =>
      kind.open(one, scratch.newFolder(), context),
    );
    if (opened.status === "found") {
      return await observeOpened({ target, kind, declaration, opened: opened.value, scratch, context }, parts);
    }
    const { findings, notes } = parts.probe ? await judgeUnopened(opened, target, context) : { findings: {} };
    if (opened.status === "gone") {
      return { id: target.id, contact: { result: "unreachable", cause: "unpublished" }, findings, notes };
    }
    const unread = notOpened(target, opened.reason, context, parts);
    return { ...unread, findings: { ...unread.findings, ...findings }, notes };
  } catch (error) {
    return notOpened(target, ourFault(target, error), context, parts);
  } finally {
    scratch.dispose();
  }
}

/** The feed is asked even when the registry fails. Without the tree, though, only a match that caps is news. */
async function judgeUnopened(
  miss: Exclude<Lookup<never>, { status: "found" }>,
  target: Target,
  context: Context,
): Promise<Pick<Observation, "findings" | "notes">> {
  if (miss.status === "gone" || PULLED.includes(miss.reason.id)) return judgeGone(target, context);
  if (!target.previous?.release) return { findings: {} };
  const { findings } = await judgeGone(target, context);
  return { findings: Object.fromEntries(Object.entries(findings).filter(([, { id }]) => GRAVE.includes(id))) };
}

function notOpened(target: Target, reason: Unverified, { today }: Context, parts: Parts): Observation {
  // A stored capture outlasts a registry's passing trouble, but not the loss of its version.
  const losesCapture = !isTransient(reason) || (parts.capture && captureIsDue(target, undefined, today));
  return {
    id: target.id,
    contact: { result: reason.id === "unverified.version-missing" ? "answered" : "unknown" },
    findings: parts.probe ? sameFinding(OWN_SIGNALS, reason) : {},
    ...(losesCapture && { capture: { reason } }),
  };
}

/** The two parts fail apart, so that a fault in one does not cost the other. */
async function observeOpened(visit: PackageVisit, parts: Parts): Promise<Observation> {
  const { target, opened } = visit;
  const supply: Pick<Observation, "findings" | "notes"> = parts.probe
    ? await probe(visit).catch((error) => ({ findings: sameFinding(OWN_SIGNALS, ourFault(target, error)) }))
    : { findings: {} };
  const captured: Partial<Observation> = parts.capture
    ? await captureIfDue(visit).catch((error) => ({ capture: { reason: ourFault(target, error) } }))
    : {};
  return {
    id: target.id,
    contact: { result: "answered" },
    findings: supply.findings,
    ...((parts.probe || captured.capture) && { release: toRelease(opened.release) }),
    ...captured,
    notes: { ...supply.notes, ...captured.notes },
  };
}

const treeQueues = oncePerRun(() => new Map<PackageKind, PQueue>());

function probe({ target, kind, declaration, opened, scratch, context }: PackageVisit) {
  const queues = treeQueues(context);
  const queue = queues.get(kind) ?? new PQueue({ concurrency: kind.treesAtOnce ?? TREES_AT_ONCE });
  queues.set(kind, queue);
  // Only the trees take turns: the look-ups that follow are batched across packages.
  const queued = (open: OpenPackage): OpenPackage => ({ ...open, tree: () => queue.add(() => open.tree()) });

  return judgeSupply(queued(opened), target, context, async () => {
    const unpinned = { ...declaration, version: opened.release.latest, fileSha256: undefined };
    const latest = await kind.open(unpinned, scratch.newFolder(), context);
    return latest.status === "found" ? { status: "found", value: queued(latest.value) } : latest;
  });
}

function toRelease({ version, integrity, published, latest, markers }: PackageRelease): Release {
  return { version, integrity, published, latest, markers: markers.length > 0 ? markers : undefined };
}
