import { globSync } from "node:fs";
import { join, posix } from "node:path";
import { CAPTURE_CHECKS } from "../../../checks/capture.ts";
import type { Checks } from "../../../checks/check.ts";
import { ENDPOINT_CHECKS } from "../../../checks/endpoint.ts";
import type { Facts } from "../../../checks/facts/index.ts";
import { PACKAGE_CHECKS } from "../../../checks/package.ts";
import { releaseStability } from "../../../checks/stability/release.ts";
import { remoteStability } from "../../../checks/stability/remote.ts";
import { SIGNAL_IDS, type SignalId } from "../../../scoring/findings/index.ts";
import { readInput } from "../../read-input.ts";
import { resolveRevision } from "../../store/at-revision.ts";
import { openRepository } from "../../store/git.ts";

/** Turns findings into points. The preview runs all of it on the stored evidence. */
const ARITHMETIC = ["headline", "days", "score", "score-signal", "value-rule", "totals", "liveness"].map(
  (name) => `scoring/${name}.ts`,
);
/** Decides findings. Wording lives elsewhere. */
const JUDGEMENT = [
  "checks",
  "crawler/run/fold",
  "scoring/evidence.ts",
  "scoring/findings/index.ts",
  "scoring/launch.ts",
  "scoring/ownership.ts",
  "scoring/release-numbers.ts",
];
const STORED_FACTS: (keyof Facts)[] = ["capture", "definitions", "disputes"];
const ALL_CHECKS: Checks[] = [CAPTURE_CHECKS, remoteStability, releaseStability, ENDPOINT_CHECKS, PACKAGE_CHECKS];

/** The files that can move a score and that differ from `revision`.  */
export async function changedScoringCode(projectDir: string, revision: string): Promise<string[]> {
  const git = await openRepository(projectDir);
  const commit = await resolveRevision(projectDir, revision);
  const changed = (...filter: string[]) =>
    git.raw("diff", "--name-only", "--relative", "--no-renames", commit, ...filter);
  const lists = [
    await changed("--", ...ARITHMETIC, ...JUDGEMENT),
    // A descriptor orders versions, and so decides whether an advisory has a fix. A new kind changes no stored verdict.
    await changed("--diff-filter=a", "--", "scoring/kinds", ":!scoring/kinds/index.ts"),
    await changed("-Gversions\\.order|ecosystem", "--", "scoring/kinds/index.ts"),
    // Among the wording, these decide whether earlier evidence stands.
    await changed("-Gtransient:|passing\\(", "--", "scoring/findings"),
  ];
  return [...new Set(lists.join("\n").split("\n").filter(Boolean))];
}

/** A changed file whose effect will show only in a crawl. */
export interface Unreplayed {
  file: string;
  /** Empty for code that is no one signal's, such as the fold. */
  signals: SignalId[];
  /** The facts that those checks read, and that are not stored. */
  facts: string[];
}

export function unreplayedAmong(files: string[], projectDir: string): Unreplayed[] {
  const sources = new Map(
    globSync("checks/**/*.ts", { cwd: projectDir }).map((file) => [
      file.replaceAll("\\", "/"),
      readInput(join(projectDir, file)),
    ]),
  );
  return files.flatMap((file): Unreplayed | [] => {
    const reached = signalsReachedBy(file, sources);
    const signals = reached.filter((signal) => unstoredFactsOf(signal).length > 0);
    if (ARITHMETIC.includes(file) || (reached.length > 0 && signals.length === 0)) return [];
    return { file, signals, facts: [...new Set(signals.flatMap(unstoredFactsOf))] };
  });
}

function unstoredFactsOf(signal: SignalId): (keyof Facts)[] {
  return ALL_CHECKS.flatMap((checks) => checks[signal]?.reads ?? []).filter((fact) => !STORED_FACTS.includes(fact));
}

/** The signals whose checks are in `changed`, or in a file that imports it, however indirectly. */
function signalsReachedBy(changed: string, sources: Map<string, string>): SignalId[] {
  const reached = new Set([changed]);
  for (const file of reached) {
    for (const [importer, text] of sources) {
      const imports = text.matchAll(/^import (?!type )[^;]*"(\.[^"]+)"/gm);
      if (imports.some(([, path = ""]) => posix.join(posix.dirname(importer), path) === file)) reached.add(importer);
    }
  }
  return SIGNAL_IDS.filter((signal) => reached.values().some((file) => sources.get(file)?.includes(`"${signal}": `)));
}
