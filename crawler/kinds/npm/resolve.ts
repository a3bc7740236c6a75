import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type Arborist from "@npmcli/arborist";
import { because, type Unverified } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import { obstructed } from "../../net/attempt.ts";
import type { Manifest } from "./manifest.ts";
import { dependencyPackument, type Packument } from "./packuments.ts";
import type { NpmRelease } from "./release.ts";

// Tangled peer dependencies can keep the resolver going for ever.
const MAX_PLACEMENTS = 20_000;
const NOWHERE = "http://registry.invalid/";
const OWNERS_FAULTS = new Set([
  "EGONE",
  "ETARGET",
  "ENOVERSIONS",
  "EINVALIDTAGNAME",
  "EINVALIDPACKAGENAME",
  "ERESOLVE",
]);

/** One folder of the tree that npm would install. */
export interface Placed {
  /** Such as node_modules/a/node_modules/b. */
  location: string;
  manifest: Manifest;
  /** An optional dependency for another platform. */
  skipped: boolean;
  optional: boolean;
  /** The location that it stands for, where a cycle of dependencies is closed with a link. */
  linkTo?: string;
  /** Locations, by the name under which it requires them. */
  needs: Map<string, string>;
}

/** The production tree, by location. It reads only the registry's documents, through our own client. */
export async function resolveTree(
  {
    packument: own,
    release: { version },
    fromPartialMirror,
  }: Pick<NpmRelease, "packument" | "release" | "fromPartialMirror">,
  scratch: string,
  context: Context,
  amended: Manifest[] = [],
): Promise<Map<string, Placed>> {
  const path = join(scratch, "project");
  await mkdir(path, { recursive: true });
  await writeFile(join(path, "package.json"), JSON.stringify({ dependencies: { [own.name]: version } }));

  // The resolver forgives any failure under an optional dependency, but a registry's trouble hides part of the tree.
  let trouble: Unverified | undefined;
  async function packumentAt(url: string): Promise<Packument> {
    const name = decodeURIComponent(url.slice(url.indexOf(NOWHERE) + NOWHERE.length));
    if (name === own.name) return withAmended(own, amended);
    const lookup = await dependencyPackument(name, context);
    if (lookup.status === "found") return withAmended(lookup.value, amended);
    if (lookup.status === "unknown") trouble ??= lookup.reason;
    throw Object.assign(new Error(`no document for ${name}`), { code: "EGONE", name });
  }

  const root = await buildIdealTree(path, packumentAt).catch((error: NodeJS.ErrnoException) => {
    if (trouble) throw obstructed(trouble);
    if (!OWNERS_FAULTS.has(error.code ?? "")) throw error;
    const packages = error.name === "Error" || error.name === "TypeError" ? undefined : [error.name];
    if (packages && fromPartialMirror) throw obstructed(because("unverified.mirror-lacks-package", { packages }));
    throw obstructed(because("unverified.unresolvable", packages && { packages }));
  });
  if (trouble) throw obstructed(trouble);
  const nodes = [...root.inventory.values()].filter((node) => !node.isRoot && node.errors.length === 0);
  return new Map(nodes.map((node) => [node.location, toPlaced(node)]));
}

function withAmended(packument: Packument, amended: Manifest[]): Packument {
  const versions = amended.filter(({ name }) => name === packument.name).map((one) => [one.version, one]);
  if (versions.length === 0) return packument;
  return { ...packument, versions: { ...packument.versions, ...Object.fromEntries(versions) } };
}

async function buildIdealTree(path: string, packumentAt: (url: string) => Promise<Packument>): Promise<Arborist.Node> {
  const { default: Resolver } = await import("@npmcli/arborist");
  const options = {
    path,
    registry: NOWHERE,
    // A cache that has everything is never bypassed, so the resolver makes no request of its own.
    packumentCache: { has: () => true, get: packumentAt },
    // Manifests reach it without these. Refusing them here too is a second lock.
    ...{ allowGit: "none", allowRemote: "none", allowFile: "none", allowDirectory: "none" },
    // A package for another platform, or with a conflict between peers, still has a tree to check.
    force: true,
    nodeVersion: process.version,
  };
  let placements = 0;
  const countPlacement = () => {
    if (++placements > MAX_PLACEMENTS) {
      throw obstructed(because("unverified.over-limit", { limit: `${MAX_PLACEMENTS} dependencies` }));
    }
  };
  const resolver = new Resolver(options as unknown as Arborist.Options);
  return Object.assign(resolver, { addTracker: countPlacement, finishTracker() {} }).buildIdealTree();
}

function toPlaced(node: Arborist.Node): Placed {
  const edges = [...node.target.edgesOut.values()];
  return {
    location: node.location,
    manifest: node.package as unknown as Manifest,
    skipped: "inert" in node && node.inert === true,
    optional: node.optional,
    linkTo: node.isLink ? node.target.location : undefined,
    needs: new Map(edges.flatMap(({ name, to }) => (to?.errors.length === 0 ? [[name, to.location] as const] : []))),
  };
}
