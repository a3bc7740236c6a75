import { posix } from "node:path";
import { z } from "zod";
import type { Tree, TreeNode } from "../../../checks/facts/package.ts";
import { because } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import { existing, orReason } from "../../net/attempt.ts";
import { readJson } from "../../net/json.ts";
import { checkPackageCount, type Zip } from "../shared/archive.ts";
import { shortestPaths } from "../shared/dependency-paths.ts";
import { lenient } from "../shared/documents.ts";

const ranges = lenient(z.record(z.string(), z.string()));
const PackageJson = z.object({
  name: lenient(z.string()),
  version: lenient(z.string()),
  dependencies: ranges,
  optionalDependencies: ranges,
  peerDependencies: ranges,
  devDependencies: ranges,
});
type PackageJson = z.infer<typeof PackageJson>;

const INSTALLED = /(^|\/)node_modules\/(@[^/]+\/)?[^/]+$/;
const TOP = "";

/** The npm packages in a bundle, without those that only its development needs. Undefined when it has none. */
export async function bundledModules(
  zip: Zip,
  own: TreeNode,
  entryPoint: string,
  context: Context,
): Promise<Tree | undefined> {
  const packages = new Map<string, PackageJson>();
  for (const path of [...zip.entries.keys()].filter((entry) => posix.basename(entry) === "package.json").sort()) {
    const folder = posix.dirname(path);
    const isServer = folder === "." || posix.normalize(entryPoint).startsWith(`${folder}/`);
    const manifest = (isServer || INSTALLED.test(folder)) && readJson(await zip.text(path), PackageJson);
    if (manifest) packages.set(folder, manifest);
    checkPackageCount(packages.size);
  }
  const installed = [...packages.keys()].filter((folder) => INSTALLED.test(folder));
  if (installed.length === 0) return undefined;
  const servers = [...packages.keys()].filter((folder) => !INSTALLED.test(folder));

  /** As Node looks: in each node_modules folder on the way up. */
  const locate = (name: string, from: string): string | undefined => {
    const folder = posix.join(from, "node_modules", name);
    return packages.has(folder) ? folder : from === "." ? undefined : locate(name, posix.dirname(from));
  };
  const named = (folder: string, ...fields: Exclude<keyof PackageJson, "name" | "version">[]) =>
    fields
      .flatMap((field) => Object.keys(packages.get(folder)?.[field] ?? {}))
      .flatMap((name) => locate(name, folder) ?? []);
  const required = (folder: string) => named(folder, "dependencies", "optionalDependencies", "peerDependencies");
  const reached = (first: string[]) => shortestPaths(TOP, (folder) => (folder === TOP ? first : required(folder)));
  const development = reached(servers.flatMap((folder) => named(folder, "devDependencies")));
  const production = reached(servers.flatMap(required));

  const label = (folder: string) => `${packages.get(folder)?.name}@${packages.get(folder)?.version}`;
  const nodes = installed.flatMap((folder): TreeNode[] => {
    const { name, version } = packages.get(folder) ?? {};
    if (!name || !version || (development.has(folder) && !production.has(folder))) return [];
    return [
      {
        ecosystem: "npm",
        name,
        version,
        path: [...own.path, ...(production.get(folder)?.slice(1) ?? [folder]).map(label)],
      },
    ];
  });

  const declared = servers.flatMap((folder) =>
    Object.entries(packages.get(folder)?.dependencies ?? {}).map(([name, range]) => ({
      name,
      range,
      found: packages.get(locate(name, folder) ?? ""),
    })),
  );
  checkPackageCount(declared.length);
  const absent = declared.some(({ found }) => !found) ? because("unverified.contents-unknown") : undefined;
  const direct =
    servers.length === 0
      ? because("unverified.no-dependency-list")
      : await orReason(() => describeDirect(declared, context));
  return { nodes, direct: absent ?? direct, incomplete: absent };
}

async function describeDirect(declared: { name: string; range: string; found?: PackageJson }[], context: Context) {
  const { isDeprecated } = await import("../npm/index.ts");
  const describe = async ({ name, range, found }: (typeof declared)[number]) => {
    const isElsewhere = /[/:]/.test(range) && !range.startsWith("npm:");
    const lookup =
      !isElsewhere && found?.version ? await isDeprecated(found.name ?? name, found.version, context) : undefined;
    if (!lookup || lookup.status === "gone") return { name, fault: "not-from-registry" as const };
    return { name, fault: existing(lookup) ? ("deprecated" as const) : undefined };
  };
  return Promise.all(declared.map(describe));
}
