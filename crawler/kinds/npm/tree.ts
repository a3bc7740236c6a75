import type { Tree, TreeNode } from "../../../checks/facts/package.ts";
import { because, type Unverified } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import { orReason } from "../../net/attempt.ts";
import { shortestPaths } from "../shared/dependency-paths.ts";
import type { Contents } from "./contents.ts";
import { contentsOf, type Resolve, withTarballs } from "./inspected.ts";
import { labelOf, type Manifest } from "./manifest.ts";
import { dependencyPackument } from "./packuments.ts";
import type { Placed } from "./resolve.ts";

const MAX_NAMED = 10;

/** A tree that cannot be resolved still has the package itself, which may be the malware. */
export async function describeTree(own: Manifest, resolve: Resolve, context: Context): Promise<Tree> {
  const resolved = await orReason(resolve);
  const location = `node_modules/${own.name}`;
  const alone: Placed = { location, manifest: own, skipped: false, optional: false, needs: new Map() };
  const first = resolved instanceof Map ? resolved : new Map([[location, alone]]);
  const { placed, contents, trouble } = await withTarballs(first, resolve, context);
  const at = (where: string) => placed.get(where) as Placed;

  const troubles = [resolved instanceof Map ? undefined : resolved, trouble];
  const refused = new Set<string>();
  const nodes = new Map<string, TreeNode>();
  function add(node: TreeNode): void {
    const known = nodes.get(labelOf(node));
    nodes.set(labelOf(node), known ? bothCopies(known, node) : node);
  }
  const carried = { bundled: [] as TreeNode[], pinned: [] as TreeNode[] };
  function take(node: TreeNode, read: Contents | Unverified | undefined): void {
    if (read && "id" in read) troubles.push(read);
    const known = read && "id" in read ? undefined : read;
    add({ ...node, ...known?.installing });
    for (const name of known?.refused ?? []) refused.add(name);
    for (const how of ["bundled", "pinned"] as const) {
      carried[how].push(...(known?.[how] ?? []).map((one) => ({ ...one, path: [...node.path, labelOf(one)] })));
    }
  }

  for (const [where, route] of shortestPaths(location, (from) => [...at(from).needs.values()].sort())) {
    const { name, version, archive, bundleDependencies = [], ...manifest } = at(where).manifest;
    const path = route.map((step) => labelOf(at(step).manifest));
    take({ ecosystem: "npm", name, version, path }, contents.get(labelOf({ name, version })));
    for (const other of manifest.refused) if (!bundleDependencies.includes(other.name)) refused.add(other.name);
    if (!archive.path) refused.add(name);
  }
  const isBundled = new Set(carried.bundled.map(labelOf));
  const pins = carried.pinned.filter((pin) => !nodes.has(labelOf(pin)) && !isBundled.has(labelOf(pin)));
  const pinned = await Promise.all(pins.map((pin) => readPin(pin, context)));
  for (const [index, pin] of pins.entries()) take(pin, pinned[index]);
  for (const node of carried.bundled) add(node);
  if (refused.size > 0) troubles.push(unresolved([...refused]));

  const direct = resolved instanceof Map ? directDependencies(first.get(location) as Placed, first) : resolved;
  const incomplete = troubles.find(Boolean);
  return { nodes: [...nodes.values()], direct, ...(incomplete && { incomplete }) };
}

/** A bundled copy may have scripts that the published one lacks, or other text in their files. */
function bothCopies(first: TreeNode, second: TreeNode): TreeNode {
  const scripts = first.installScripts &&
    second.installScripts && {
      installScripts: [...new Set([...first.installScripts, ...second.installScripts])],
      installFiles: { ...second.installFiles, ...first.installFiles },
    };
  return { ...second, ...first, ...scripts, mayBeOwn: first.mayBeOwn && second.mayBeOwn };
}

export function unresolved(packages: string[]): Unverified {
  const named = [...new Set(packages)].sort().slice(0, MAX_NAMED);
  return because("unverified.unresolved-dependencies", { packages: named.map((name) => name.slice(0, 214)) });
}

/** A version that only a shrinkwrap brings in. */
async function readPin(pin: TreeNode, context: Context): Promise<Contents | Unverified> {
  const lookup = await dependencyPackument(pin.name, context);
  if (lookup.status === "unknown") return lookup.reason;
  const manifest = lookup.status === "found" ? lookup.value.versions[pin.version] : undefined;
  return manifest ? contentsOf(manifest, context) : because("unverified.unresolvable", { packages: [labelOf(pin)] });
}

function directDependencies({ manifest, needs }: Placed, placed: Map<string, Placed>): Tree["direct"] {
  const direct = new Map<string, "not-from-registry" | "deprecated" | undefined>();
  for (const name of manifest.bundleDependencies ?? []) direct.set(name, undefined);
  for (const [name, location] of needs) {
    const { archive, deprecated } = (placed.get(location) as Placed).manifest;
    direct.set(name, !archive.path ? "not-from-registry" : deprecated ? "deprecated" : undefined);
  }
  for (const { name } of manifest.refused) direct.set(name, "not-from-registry");
  return [...direct.keys()].sort().map((name) => ({ name, ...(direct.get(name) && { fault: direct.get(name) }) }));
}
