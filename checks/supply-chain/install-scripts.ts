import { type Finding, finding, type Note } from "../../scoring/findings/index.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { type Checks, check, type NoteChecks } from "../check.ts";
import { byPath } from "../facts/osv-record.ts";
import type { Tree, TreeNode } from "../facts/package.ts";
import { firstNames } from "./dependencies.ts";
import { downloadAndRunIn } from "./download-and-run.ts";

const MAX_SCRIPT = 200;
// The standard ways to compile an addon, or to fetch the same addon prebuilt.
const NATIVE_BUILD =
  /^\s*(node-gyp (rebuild|configure|build)|node-gyp-build(-optional-packages)?|prebuild-install|node-pre-gyp install|cmake-js (compile|rebuild|build))( +[\w=./-]+)*\s*$/;

const label = ({ name }: TreeNode) => name;
const scriptsOf = (node: TreeNode) =>
  (node.installScripts ?? []).filter((script) => !script.split(/\|\||&&/).every((step) => NATIVE_BUILD.test(step)));
const runsCode = (node: TreeNode) => node.nativeBuild || Boolean(node.installScripts?.length);

export const installScripts = {
  "supply.install-scripts": check(["tree"], ({ tree }) => judgeInstallScripts(tree).found),
} satisfies Checks;

export const installNotes = {
  install: check(["tree"], ({ tree }) => judgeInstallScripts(tree).notes),
} satisfies NoteChecks;

/** What installing the tree would run. `notes` is undefined when an incomplete tree leaves the suspicion open. */
export function judgeInstallScripts({ nodes, incomplete }: Tree): { found: Finding; notes?: Note[] } {
  const running = nodes.filter(runsCode).sort(byPath);
  for (const node of running) {
    const evidence = downloadAndRunIn(node.installScripts ?? [], node.installFiles);
    if (evidence === undefined) continue;
    const culprit = visibleLine(`${node.name}@${node.version}`, 2 * MAX_SCRIPT);
    return {
      found: finding("install.downloads-code", { package: culprit, script: visibleLine(evidence, MAX_SCRIPT) }),
      notes: [finding("suspicion.download-and-run", { package: culprit })],
    };
  }
  // Every other result earns points, which the missing part of the tree might take away.
  if (incomplete) return { found: incomplete };
  return { found: ordinaryScripts(running), notes: [] };
}

function ordinaryScripts(running: TreeNode[]): Finding {
  const own = running.filter((node) => node.path.length === 1).flatMap(scriptsOf);
  if (own.length > 0) return finding("install.own-script", { script: visibleLine(own.join("; "), MAX_SCRIPT) });
  const scripted = running.filter((node) => scriptsOf(node).length > 0);
  if (scripted.length > 0) return finding("install.in-dependencies", { packages: firstNames(scripted.map(label)) });
  if (running.length > 0) return finding("install.native-build", { packages: firstNames(running.map(label)) });
  return finding("install.none");
}
