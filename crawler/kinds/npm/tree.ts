import type { Tree, TreeNode } from "../../../checks/facts/package.ts";
import { because, type Unverified } from "../../../scoring/findings/index.ts";
import { type Context, oncePerRun } from "../../context.ts";
import { orReason } from "../../net/attempt.ts";
import { shortestPaths } from "../shared/dependency-paths.ts";
import { type Contents, inspect, installFiles } from "./contents.ts";
import { labelOf, type Manifest } from "./manifest.ts";
import { npmRegistry } from "./registry.ts";
import type { Placed } from "./resolve.ts";
import { fetchTarball } from "./tarball.ts";

const MAX_NAMED = 10;

/** A tree that cannot be resolved still has the package itself, which may be the malware. */
export async function describeTree(
  own: Manifest,
  resolve: () => Promise<Map<string, Placed>>,
  context: Context,
): Promise<Tree> {
  const [resolved, ownNode] = await Promise.all([orReason(resolve), orReason(() => readOwn(own, context))]);
  const location = `node_modules/${own.name}`;
  const alone: Placed = { location, manifest: own, skipped: false, optional: false, needs: new Map() };
  const placed = resolved instanceof Map ? resolved : new Map([[location, alone]]);
  const at = (where: string) => placed.get(where) as Placed;

  const troubles: Unverified[] = resolved instanceof Map ? [] : [resolved];
  const refused = new Set<string>();
  const nodes = new Map<string, TreeNode>();
  const add = (node: TreeNode) => nodes.has(labelOf(node)) || nodes.set(labelOf(node), node);

  const routes = [...shortestPaths(location, (where) => [...at(where).needs.values()].sort())];
  const contents = await Promise.all(
    routes.map(([where]) => (where === location ? ownNode : contentsOf(at(where).manifest, context))),
  );
  const carriedNodes: TreeNode[] = [];
  for (const [index, [where, route]] of routes.entries()) {
    const { name, version, archive, bundleDependencies = [], ...manifest } = at(where).manifest;
    const path = route.map((step) => labelOf(at(step).manifest));
    const read = contents[index];
    if (read && "id" in read) troubles.push(read);
    const { carried = [], refused: pinned = [], ...scripts }: Partial<Contents> = read && !("id" in read) ? read : {};

    add({ ecosystem: "npm", name, version, path, ...scripts });
    for (const node of carried) {
      carriedNodes.push({ ...node, path: [...path, labelOf(node)] });
    }
    const unfetched = manifest.refused.map((dependency) => dependency.name);
    for (const other of [...unfetched.filter((other) => !bundleDependencies.includes(other)), ...pinned])
      refused.add(other);
    if (!archive.path) refused.add(name);
  }
  for (const node of carriedNodes) add(node);
  if (refused.size > 0) troubles.push(unresolved([...refused]));

  const direct = resolved instanceof Map ? directDependencies(at(location), placed) : resolved;
  return { nodes: [...nodes.values()], direct, ...(troubles[0] && { incomplete: troubles[0] }) };
}

export function unresolved(packages: string[]): Unverified {
  const named = [...new Set(packages)].sort().slice(0, MAX_NAMED);
  return because("unverified.unresolved-dependencies", { packages: named.map((name) => name.slice(0, 214)) });
}

/** The package's own tarball is always read, since nothing makes it agree with the registry's description. */
async function readOwn(manifest: Manifest, context: Context): Promise<Contents & Pick<TreeNode, "installFiles">> {
  const tarball = await fetchTarball(manifest, context);
  const contents = inspect(tarball, manifest, await npmRegistry(manifest.name, context));
  if (!contents.installScripts) return contents;
  return { ...contents, installFiles: installFiles(tarball, contents.installScripts) };
}

const inspected = oncePerRun(() => new Map<string, Promise<Contents | Unverified>>());

/** A dependency's tarball is read only when its description says that there is more to see. */
function contentsOf(manifest: Manifest, context: Context): Promise<Contents | Unverified> | undefined {
  const { hasInstallScript, hasShrinkwrap, bundleDependencies, archive } = manifest;
  if (!archive.path || !(hasInstallScript || hasShrinkwrap || bundleDependencies)) return undefined;
  const known = inspected(context);
  const read = async () =>
    inspect(await fetchTarball(manifest, context), manifest, await npmRegistry(manifest.name, context));
  if (!known.has(archive.path)) known.set(archive.path, orReason(read));
  return known.get(archive.path);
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
