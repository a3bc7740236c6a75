import { adoptionFinding } from "../../../checks/supply-chain/adoption.ts";
import { dependencyFinding } from "../../../checks/supply-chain/dependencies.ts";
import { judgeInstallScripts } from "../../../checks/supply-chain/install-scripts.ts";
import type { Notes } from "../../../scoring/evidence.ts";
import { type Finding, type Findings, finding, sameFinding } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import type { OpenPackage } from "../shared/gatherer.ts";
import type { Target } from "../shared/target.ts";
import { judgeAdvisories, judgeGoneAdvisories, type OpenLatest } from "./supply-advisories.ts";
import { judgeProvenance } from "./supply-provenance.ts";
import { isDue } from "./supply-rotation.ts";

/** A signal or a group of notes that is absent was not due or not learned, and what is stored stays. */
export interface SupplyVerdict {
  findings: Findings;
  notes: Notes;
}

/** The supply-chain and provenance signals of any kind of package. `openLatest` opens what an unpinned install gets. */
export async function judgeSupply(
  opened: OpenPackage,
  target: Target,
  context: Context,
  openLatest?: OpenLatest,
): Promise<SupplyVerdict> {
  const [contents, provenance, adoption] = await Promise.all([
    judgeContents(opened, target, context, openLatest),
    judgeProvenance(opened, target, context),
    isDue("supply.adoption", target, context.today) ? judgeAdoption(opened) : undefined,
  ]);
  return {
    findings: { ...contents.findings, ...(adoption && { "supply.adoption": adoption }), ...provenance },
    notes: contents.notes,
  };
}

/** What can still be learned of a package that its registry no longer serves. */
export async function judgeGone(target: Target, context: Context): Promise<SupplyVerdict> {
  const { findings, notes } = await judgeGoneAdvisories(target, context);
  return { findings, notes: notes ? { advisories: notes } : {} };
}

async function judgeContents(
  opened: OpenPackage,
  target: Target,
  context: Context,
  openLatest: OpenLatest | undefined,
): Promise<SupplyVerdict> {
  const tree = await opened.tree();
  const advisories = await judgeAdvisories({ release: opened.release, tree, openLatest }, target, context);
  const notes: Notes = advisories.notes ? { advisories: advisories.notes } : {};
  if (tree.status !== "found") {
    const reason = tree.status === "unknown" ? tree.reason : finding("unverified.contents-unknown");
    const unchecked = sameFinding(["supply.install-scripts", "supply.dependency-health"], reason);
    return { findings: { ...advisories.findings, ...unchecked }, notes };
  }
  const install = judgeInstallScripts(tree.value);
  return {
    findings: {
      ...advisories.findings,
      "supply.install-scripts": install.found,
      "supply.dependency-health": dependencyFinding(tree.value),
    },
    notes: install.notes ? { ...notes, install: install.notes } : notes,
  };
}

async function judgeAdoption(opened: OpenPackage): Promise<Finding> {
  const downloads = await opened.monthlyDownloads();
  if (downloads.status === "found") return adoptionFinding(downloads.value);
  return downloads.status === "unknown" ? downloads.reason : finding("unverified.no-download-counts");
}
