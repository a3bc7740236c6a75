import type { Tree, TreeNode } from "../../../checks/facts/package.ts";
import { because } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import { obstructed } from "../../net/attempt.ts";
import { referenceMachines } from "../pypi/python.ts";
import { REQUESTED, resolve, treeOf } from "../pypi/resolve.ts";
import { withZip } from "../shared/archive.ts";
import { scan, treeOfContents } from "../shared/contents.ts";
import type { Bundle } from "./bundle.ts";
import { declaredStart } from "./manifest.ts";
import { bundledModules } from "./node-modules.ts";
import { bundledDistributions, readPythonProject } from "./python-project.ts";

/** Runners that fetch what they run, so that the bundle's contents say nothing of it. */
const FETCHING_RUNNER = /^(npx|bunx|uvx|pipx|dnx|docker)$/;

/** What a bundle carries or, when uv starts it, what it installs then. */
export async function bundleTree(bundle: Bundle, own: TreeNode, scratch: string, context: Context): Promise<Tree> {
  const { manifest, zipFile } = bundle;
  const { command } = declaredStart(manifest);
  if (FETCHING_RUNNER.test(command)) throw obstructed(because("unverified.contents-unknown"));

  if (bundle.installsAtLaunch) {
    const project = await withZip(zipFile, readPythonProject);
    const { pins } = await resolve(project, referenceMachines(project.requiresPython), scratch, context);
    const tree = treeOf(pins, REQUESTED, own.path.join());
    return { ...tree, nodes: [own, ...tree.nodes] };
  }

  const found = await withZip(zipFile, async (zip) => ({
    node: await bundledModules(zip, own, manifest.server.entry_point, context),
    python: await bundledDistributions(zip, own, context),
  }));
  const { type } = manifest.server;
  const main = type === "node" ? found.node : type === "python" ? found.python : undefined;
  if (main) return { ...main, nodes: [own, ...(found.node?.nodes ?? []), ...(found.python?.nodes ?? [])] };
  return treeOfContents(own, await scan("dir", await bundle.unpacked(), scratch));
}
