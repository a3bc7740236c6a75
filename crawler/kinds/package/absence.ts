// A registry that gives 404 for everything, or that holds only some packages, must not get a package marked dead.
import { hash } from "node:crypto";
import type { Miss } from "../../../checks/facts/lookup.ts";
import { because } from "../../../scoring/findings/index.ts";
import { packageIdentity } from "../../../scoring/identity.ts";
import type { Declaration } from "../../../scoring/listing.ts";
import { type Context, oncePerRun } from "../../context.ts";
import { attempt } from "../../net/attempt.ts";
import type { PackageGatherer, PackageRegistry } from "../shared/gatherer.ts";
import type { Target } from "../shared/target.ts";
import { Scratch } from "./scratch.ts";

const MAX_WITNESSES = 8;
/** More packages than this are seldom all removed at once, so when none is served a sign of life is not enough. */
const FEW = 3;

type Standing = "works" | "partial" | "unproven";

export interface Asked {
  target: Target;
  gatherer: PackageGatherer;
  declaration: Declaration;
  context: Context;
}

const standings = oncePerRun(() => new Map<string, Promise<Standing>>());

/** Tells a registry that the operator chose from any other, without publishing its address. */
export function markOf({ url, isPublic }: PackageRegistry): string | undefined {
  const { host, pathname } = new URL(url);
  return isPublic ? undefined : hash("sha256", host + pathname.replace(/\/$/, "")).slice(0, 8);
}

/** `miss`, unless it is a 404 that its registry cannot back up. */
export async function confirmAbsence(miss: Miss, asked: Asked): Promise<Miss> {
  if (miss.status !== "gone" || miss.isOnRecord) return miss;
  const { target, gatherer, declaration, context } = asked;
  const registry = await gatherer.registryOf(declaration, context);
  const known = standings(context);
  if (!known.has(registry.url)) known.set(registry.url, standingOf(registry, asked));
  const standing = await known.get(registry.url);

  const lacking = because("unverified.mirror-lacks-package", { packages: [declaration.identifier.slice(0, 200)] });
  if (standing === "partial") return { status: "unknown", reason: lacking };
  // Outside a crawl nothing dies, and there is no other package to ask for.
  if (!target.peers) return miss;
  if (standing === "unproven")
    return { status: "unknown", reason: because("unverified.absence-unproven", { service: target.kind }) };
  // A registry other than the one that served it may never have held it.
  return target.previous?.mirror === markOf(registry) ? miss : { status: "unknown", reason: lacking };
}

/** A registry works if it serves another package of the directory, or, where there are few, a sign of life of its own. */
async function standingOf(registry: PackageRegistry, { target, gatherer, context }: Asked): Promise<Standing> {
  const isHere = async (declaration: Declaration) => {
    const other = await attempt(() => gatherer.registryOf(declaration, context));
    return other.status === "found" && other.value.url === registry.url;
  };
  const witnesses: Declaration[] = [];
  for (const peer of target.peers?.() ?? []) {
    if ((await isHere(peer)) && witnesses.push(peer) === MAX_WITNESSES) break;
  }
  const areFew = witnesses.length <= FEW;
  if (registry.landmark && (areFew || registry.isPublic)) {
    const landmark: Declaration = { ...packageIdentity(target.kind, registry.landmark), transport: "stdio" };
    if (await isHere(landmark)) witnesses.push(landmark);
  }

  const scratch = new Scratch();
  try {
    for (const witness of witnesses) {
      const opened = await gatherer.open(witness, scratch.newFolder(), context).catch(() => undefined);
      if (opened?.status === "found") return opened.value.fromPartialMirror ? "partial" : "works";
    }
  } finally {
    scratch.dispose();
  }
  const lacksLandmark = registry.isPublic && registry.landmark;
  return areFew && !lacksLandmark && (await registry.answers()) ? "works" : "unproven";
}
