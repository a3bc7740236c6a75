import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { Day } from "../../../scoring/days.ts";
import { parseYaml } from "../../../scoring/parse-yaml.ts";
import { parseRubric, type Rubric } from "../../../scoring/rubric.ts";
import { readInput } from "../../read-input.ts";
import { resolveRevision } from "../../store/at-revision.ts";
import { openRepository } from "../../store/git.ts";
import { changedScoringCode } from "./changed-code.ts";
import type { Effect } from "./effect.ts";

const RUBRIC_FILE = "scoring/rubric.yaml";
const NO_EFFECT_TRAILER = "Scoring: unchanged";

const ChangelogEntry = z.object({ version: z.int(), date: Day });

export async function rubricAt(projectDir: string, revision: string): Promise<Rubric> {
  const commit = await resolveRevision(projectDir, revision);
  const text = await (await openRepository(projectDir)).raw("show", `${commit}:./${RUBRIC_FILE}`);
  return parseRubric(text, `${revision}:${RUBRIC_FILE}`);
}

interface Proposal {
  projectDir: string;
  revision: string;
  base: Rubric;
  proposed: Rubric;
  effect: Effect;
  /** The scoring code that differs from `revision`. */
  files: string[];
}

/** Why a change may not be merged as it is. Anything that can move a score needs a new version and a changelog entry. */
export async function objectionsTo(proposal: Proposal): Promise<string[]> {
  const { base, proposed, projectDir } = proposal;
  if (proposed.version < base.version) return [`The version went back from ${base.version} to ${proposed.version}.`];
  if (proposed.version === base.version) {
    const change = await scoringChange(proposal);
    const next = base.version + 1;
    return change ? [change, `Set \`version: ${next}\` in ${RUBRIC_FILE}, and add changelog/v${next}.mdx.`] : [];
  }

  const entries = changelogEntries(projectDir);
  const entry = entries.find(({ version }) => version === proposed.version);
  if (!entry)
    return [
      `Add changelog/v${proposed.version}.mdx, with \`version: ${proposed.version}\` and a \`date\` in its front matter.`,
    ];
  const later = entries.find(({ version, date }) => version < entry.version && date > entry.date);
  return later ? [`The changelog dates version ${entry.version} before version ${later.version}.`] : [];
}

async function scoringChange({
  projectDir,
  revision,
  base,
  proposed,
  effect,
  files,
}: Proposal): Promise<string | undefined> {
  if (!isDeepStrictEqual(base, proposed)) return `${RUBRIC_FILE} has changed, and its version has not.`;
  if (effect.moves.length > 0 || (files.length > 0 && effect.rechecked > 0))
    return "The stored evidence is now judged or scored differently.";

  // The line vouches for what had been changed by its commit, and for nothing after it.
  const range = `${await resolveRevision(projectDir, revision)}..HEAD`;
  const git = await openRepository(projectDir);
  const vouching = (await git.raw("log", "-1", "--format=%H", `--grep=^${NO_EFFECT_TRAILER}$`, range)).trim();
  const later = vouching ? await changedScoringCode(projectDir, vouching) : files;
  const unvouched = files.filter((file) => later.includes(file));
  if (unvouched.length === 0) return undefined;
  return `Scoring code has changed (${unvouched.join(", ")}). If no verdict can differ, end a commit message with "${NO_EFFECT_TRAILER}". Otherwise:`;
}

function changelogEntries(projectDir: string): z.infer<typeof ChangelogEntry>[] {
  const folder = join(projectDir, "changelog");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".mdx")) : [];
  return names.map((name) => {
    const file = join(folder, name);
    // The opening dashes stay, so that an error's line is the file's.
    const [frontMatter = ""] = readInput(file).split(/\r?\n---/);
    return parseYaml(frontMatter, ChangelogEntry, file);
  });
}
