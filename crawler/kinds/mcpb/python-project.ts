import { posix } from "node:path";
import { parse } from "smol-toml";
import { z } from "zod";
import type { Tree, TreeNode } from "../../../checks/facts/package.ts";
import { because } from "../../../scoring/findings/index.ts";
import { normaliseName } from "../../../scoring/kinds/pypi.ts";
import type { Context } from "../../context.ts";
import { obstructed, optional, orReason } from "../../net/attempt.ts";
import { faultOf, isProjectName, normaliseVersion, readProject } from "../pypi/api.ts";
import type { Wanted } from "../pypi/resolve.ts";
import { metadataField } from "../pypi/wheels.ts";
import { checkPackageCount, type Zip } from "../shared/archive.ts";
import { shortestPaths } from "../shared/dependency-paths.ts";

const PyProject = z.object({
  project: z.object({
    dependencies: z.array(z.string()).default([]),
    dynamic: z.array(z.string()).default([]),
    "requires-python": z.string().optional(),
    scripts: z.record(z.string(), z.string()).default({}),
  }),
  tool: z.object({ uv: z.object({ sources: z.record(z.string(), z.unknown()).default({}) }).optional() }).optional(),
});
const Lock = z.object({ package: z.array(z.object({ name: z.string(), version: z.string().optional() })).default([]) });

function readToml<Schema extends z.ZodType>(text: string | undefined, schema: Schema): z.output<Schema> | undefined {
  try {
    return schema.parse(parse(text ?? ""));
  } catch {
    return undefined;
  }
}

const requiredName = (requirement: string) => normaliseName(/^\s*[\w.-]*/.exec(requirement)?.[0].trim() ?? "");

export interface PythonProject extends Wanted {
  requiresPython?: string;
  scripts: Record<string, string>;
}

/** What uv would install when the bundle starts. Only a build could tell dynamic dependencies. */
export async function readPythonProject(zip: Zip): Promise<PythonProject> {
  const { project, tool } = readToml(await zip.text("pyproject.toml"), PyProject) ?? {};
  if (!project || project.dynamic.includes("dependencies")) throw obstructed(because("unverified.contents-unknown"));
  // A name with a source of its own is not the project of that name on PyPI.
  const elsewhere = Object.keys(tool?.uv?.sources ?? {}).map(normaliseName);
  const locked = readToml(await zip.text("uv.lock"), Lock)?.package ?? [];
  return {
    requirements: project.dependencies.map((line) =>
      elsewhere.includes(requiredName(line)) ? `${requiredName(line)} @ elsewhere` : line,
    ),
    locked: locked
      .filter(({ name, version }) => isProjectName(name) && normaliseVersion(version ?? ""))
      .map(({ name, version }) => `${name}==${version}`),
    requiresPython: project["requires-python"],
    scripts: project.scripts,
  };
}

const TOP = "";

/** The Python packages in a bundle. Those that no other one requires are its direct dependencies. */
export async function bundledDistributions(zip: Zip, own: TreeNode, context: Context): Promise<Tree | undefined> {
  const found: { name: string; version: string; requires: string[] }[] = [];
  for (const path of [...zip.entries.keys()].filter((entry) => /\.dist-info\/METADATA$/.test(entry)).sort()) {
    // What was installed from a folder is the publisher's own, whoever holds that name on PyPI.
    if (zip.entries.has(`${posix.dirname(path)}/direct_url.json`)) continue;
    const metadata = (await zip.text(path)) ?? "";
    const [[name], [version]] = [metadataField(metadata, "Name"), metadataField(metadata, "Version")];
    const requires = metadataField(metadata, "Requires-Dist")
      .filter((line) => !/\bextra *==/.test(line))
      .map(requiredName);
    if (name && version && isProjectName(name)) found.push({ name: normaliseName(name), version, requires });
    checkPackageCount(found.length);
  }
  if (found.length === 0) return undefined;

  const byName = new Map(found.map((item) => [item.name, item]));
  const required = new Set(found.flatMap(({ requires }) => requires));
  const direct = [...byName.values()].filter(({ name }) => !required.has(name));
  const paths = shortestPaths(TOP, (name) =>
    name === TOP ? direct.map((item) => item.name) : (byName.get(name)?.requires ?? []),
  );
  const nodes = found.map(({ name, version }) => {
    const above = (paths.get(name)?.slice(1, -1) ?? []).map((step) => `${step}@${byName.get(step)?.version}`);
    return { ecosystem: "PyPI", name, version, path: [...own.path, ...above, `${name}@${version}`] };
  });
  return {
    nodes,
    direct: await orReason(() => Promise.all(direct.map((item) => describeDirect(item.name, item.version, context)))),
  };
}

async function describeDirect(name: string, version: string, context: Context) {
  const project = optional(await readProject(name, context));
  const files = project?.releases.get(normaliseVersion(version) ?? "");
  return { name, fault: project && files ? faultOf(project, files) : ("not-from-registry" as const) };
}
