import {
  advisoriesIn,
  cappingIn,
  mayHideCap,
  nodeOf,
  unresolvedCulprits,
} from "../../../checks/facts/stored-advisories.ts";
import {
  distinctNodes,
  isFixableCritical,
  type Matched,
  matchAdvisories,
  type QueryNode,
} from "../../../checks/supply-chain/advisories.ts";
import {
  latestNotes,
  malwareFinding,
  vulnerabilityFinding,
  vulnerabilityNotes,
} from "../../../checks/supply-chain/advisory-findings.ts";
import { type Finding, type Findings, finding, type Note, type Unverified } from "../../../scoring/findings/index.ts";
import type { ComponentKind } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import type { Lookup } from "../../net/types.ts";
import { advisoriesFor } from "../../services/osv.ts";
import type { OpenPackage, PackageRelease, Tree } from "../shared/gatherer.ts";
import type { Target } from "../shared/target.ts";

/** Images and bundles have no name that OSV knows: only their contents do. */
const ECOSYSTEMS: Partial<Record<ComponentKind, string>> = { npm: "npm", pypi: "PyPI", nuget: "NuGet" };

export type OpenLatest = () => Promise<Lookup<OpenPackage>>;

interface Scored {
  release: PackageRelease;
  tree: Lookup<Tree>;
  openLatest?: OpenLatest;
}

export interface AdvisoryVerdict {
  findings: Findings;
  /** Undefined when nothing was learned, so that the stored notes stay. */
  notes?: Note[];
}

/** Malware and vulnerabilities of the scored version, and a warning if the registry's latest is critical. */
export async function judgeAdvisories(scored: Scored, target: Target, context: Context): Promise<AdvisoryVerdict> {
  const { name, version } = scored.release;
  const { findings: stored = {}, notes: { advisories: storedNotes = [] } = {} } = target.previous ?? {};
  const { nodes, incomplete } = contentsOf(scored.tree, rootNodes(target, name, version));
  const culprits = incomplete ? unresolvedCulprits(stored, nodes, `${name}@${version}`, ECOSYSTEMS[target.kind]) : [];
  const [{ malware, flaws, silent }, ofLatest] = await Promise.all([
    askAbout([...nodes, ...culprits], incomplete, context),
    checkLatest(scored, storedNotes, target, context),
  ]);

  // Other unverified findings leave a cap standing, but here OSV has just answered for everything that set it.
  const lifting = (matched: Matched, before: Finding | undefined): Matched => {
    const refuted = incomplete && matched.doubt === incomplete && cappingIn(before).length > 0 && !mayHideCap(before);
    return refuted ? { ...matched, doubt: finding("unverified.cap-lifted") } : matched;
  };
  const before = stored["supply.vulnerabilities"];
  return {
    findings: {
      "supply.malware": malwareFinding(lifting(malware, stored["supply.malware"])),
      "supply.vulnerabilities": vulnerabilityFinding(lifting(flaws, before), before),
    },
    notes: silent ? undefined : [...vulnerabilityNotes(flaws, storedNotes), ...ofLatest],
  };
}

async function checkLatest(
  { release, openLatest }: Scored,
  stored: Note[],
  target: Target,
  context: Context,
): Promise<Note[]> {
  const { name, version, latest } = release;
  if (latest === undefined || latest === version) return [];
  const opened = (await openLatest?.()) ?? { status: "gone" };
  const tree = opened.status === "found" ? await opened.value.tree() : opened;
  const { nodes, incomplete } = contentsOf(tree, rootNodes(target, name, latest));
  return latestNotes(latest, await askAbout(nodes, incomplete, context), stored);
}

/**
 * A package that is gone has no tree, so this asks about the package itself and each one that a stored advisory names.
 * That can add a cap, or lift one whose advisory was corrected, but it proves nothing else clean.
 */
export async function judgeGoneAdvisories(target: Target, context: Context): Promise<AdvisoryVerdict> {
  const { previous, namedBy, kind } = target;
  const { "supply.malware": storedMalware, "supply.vulnerabilities": storedFlaws } = previous?.findings ?? {};
  const versions = [previous?.release?.version, ...namedBy.map(({ declaration }) => declaration.version)].filter(
    Boolean,
  );
  const roots = (versions.length > 0 ? versions : [undefined]).flatMap((version) =>
    rootNodes(target, namedBy[0].declaration.identifier, version),
  );
  const named = [storedMalware, storedFlaws]
    .flatMap(advisoriesIn)
    .map((advisory) => nodeOf(advisory, ECOSYSTEMS[kind]));
  const { malware, flaws } = await askAbout([...named, ...roots], undefined, context);

  // The rest of the tree counts as clean only if it was once checked.
  const wasChecked = storedFlaws?.id.startsWith("vulnerabilities.");
  const findings: Findings = {};
  const malwareLifted = storedMalware?.id === "malware.confirmed" && !malware.doubt && !mayHideCap(storedMalware);
  if (malware.advisories.length > 0 || malwareLifted) {
    findings["supply.malware"] = malwareFinding({
      ...malware,
      doubt: wasChecked ? undefined : finding("unverified.cap-lifted"),
    });
  }
  const refreshed = wasChecked && !flaws.doubt && !mayHideCap(storedFlaws);
  if (refreshed || flaws.advisories.some(isFixableCritical))
    findings["supply.vulnerabilities"] = vulnerabilityFinding(flaws);
  const ofLatest = previous?.notes?.advisories?.filter(({ id }) => id === "note.latest-critical") ?? [];
  return { findings, notes: refreshed ? [...vulnerabilityNotes(flaws, []), ...ofLatest] : undefined };
}

function rootNodes({ kind }: Target, name: string, version: string | undefined): QueryNode[] {
  const ecosystem = ECOSYSTEMS[kind];
  return ecosystem ? [{ ecosystem, name, version, path: [version ? `${name}@${version}` : name] }] : [];
}

/** Without a tree, the package itself is still asked about: a match needs no tree. */
function contentsOf(tree: Lookup<Tree>, root: QueryNode[]): { nodes: QueryNode[]; incomplete?: Unverified } {
  const unknown = finding("unverified.contents-unknown");
  if (tree.status !== "found") return { nodes: root, incomplete: tree.status === "unknown" ? tree.reason : unknown };
  const nodes = tree.value.nodes.flatMap(({ ecosystem, name, version, path }) =>
    ecosystem ? [{ ecosystem, name, version, path }] : [],
  );
  return { nodes, incomplete: tree.value.incomplete ?? (nodes.length === 0 ? unknown : undefined) };
}

async function askAbout(nodes: QueryNode[], incomplete: Unverified | undefined, context: Context) {
  const answers = await Promise.all(
    distinctNodes(nodes).map(async (node) => ({ ...node, ...(await advisoriesFor(node, context)) })),
  );
  const trouble = answers.find((answer) => answer.trouble)?.trouble;
  return {
    ...matchAdvisories(answers, trouble ?? incomplete),
    silent: trouble !== undefined && answers.every((answer) => answer.trouble),
  };
}
