import type { Tree, TreeNode } from "../../../checks/facts/package.ts";
import type { Context } from "../../context.ts";
import { orReason } from "../../net/attempt.ts";
import { checkPackageCount } from "../shared/archive.ts";
import { shortestPaths } from "../shared/dependency-paths.ts";
import type { Dependencies } from "./application.ts";
import { isPackageId, normaliseVersion, readCatalog } from "./feed.ts";

const TOP = "";

/** A tool carries its dependencies with it, so its tree is what its deps.json lists. `above` is its own path. */
export async function bundledTree(manifest: Dependencies, above: string[], context: Context): Promise<Tree> {
  const target = manifest.targets[manifest.runtimeTarget.name] ?? {};
  const libraries = Object.entries(manifest.libraries);
  checkPackageCount(libraries.length);
  const projects = libraries.filter(([, { type }]) => type === "project").map(([key]) => key);
  // A self-contained tool ships the runtime too, and advisories name it as a package.
  const packages = libraries.filter(([, { type }]) => type === "package" || type === "runtimepack").map(([key]) => key);

  const known = new Map(packages.map((key) => [key.split("/")[0]?.toLowerCase(), key]));
  const required = (key: string) =>
    Object.keys(target[key]?.dependencies ?? {}).flatMap((id) => known.get(id.toLowerCase()) ?? []);
  // The publisher's own projects count as part of the tool.
  const paths = shortestPaths(TOP, (key) => (key === TOP ? projects.flatMap(required) : required(key)));

  const label = (key: string) => key.replace(/^runtimepack\./, "").replace("/", "@");
  const nodes = packages.map((key): TreeNode => {
    const [name = "", version = ""] = label(key).split("@");
    return { ecosystem: "NuGet", name, version, path: [...above, ...(paths.get(key)?.slice(1) ?? [key]).map(label)] };
  });
  const direct = nodes.filter(({ path }) => path.length === above.length + 1);
  return { nodes, direct: await orReason(() => Promise.all(direct.map((node) => describeDependency(node, context)))) };
}

async function describeDependency({ name, version }: TreeNode, context: Context) {
  const catalog = isPackageId(name) ? await readCatalog(name, context, version) : undefined;
  const entry = catalog?.find((candidate) => candidate.version === normaliseVersion(version));
  if (!entry) return { name, fault: "not-from-registry" as const };
  return { name, fault: entry.deprecation ? ("deprecated" as const) : entry.listed ? undefined : ("yanked" as const) };
}
