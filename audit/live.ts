import PQueue from "p-queue";
import { headerFromEnvironment, splitAt } from "../cli/check/credential.ts";
import { stderrProgress } from "../cli/progress.ts";
import type { Context } from "../crawler/context.ts";
import { InputError } from "../scoring/input-error.ts";
import type { Declaration } from "../scoring/listing.ts";
import type { Rubric } from "../scoring/rubric.ts";
import { checkLive } from "./check-live.ts";
import type { ConfiguredServer } from "./clients/read.ts";
import { isReleaseInUse } from "./clients/version-in-use.ts";
import type { Found } from "./examine.ts";

const CHECKS_AT_ONCE = 8;

type Credentials = Map<string, Record<string, string>>;

/**
 * The headers for each URL, from options written as SERVER=VARIABLE or SERVER=HEADER=VARIABLE.
 * A configuration's own headers are never sent: whoever can edit it could name any variable and any host.
 */
export function credentialsFor(servers: ConfiguredServer[], options: string[]): Credentials {
  const remotes = servers.flatMap(({ name, uses }) =>
    uses.flatMap((use) =>
      "declaration" in use && use.declaration.kind === "remote" ? [{ name, url: new URL(use.declaration.id) }] : [],
    ),
  );
  const credentials: Credentials = new Map();
  for (const option of options) {
    const [key, source] = splitAt(option, "=");
    const meant = remotes.filter(({ name, url }) => key === url.href || key === name);
    if (meant.length === 0) {
      throw new InputError(
        "--credential is written as SERVER=VARIABLE, where SERVER is the name or URL of a configured remote",
      );
    }
    if (new Set(meant.map(({ url }) => url.href)).size > 1) {
      throw new InputError(`--credential: several remotes are named ${key}, so give the URL of the one that is meant`);
    }
    const [header, value] = headerFromEnvironment(...splitAt(source, "="));
    for (const { url } of meant) credentials.set(url.href, { ...credentials.get(url.href), [header]: value });
  }
  return credentials;
}

/** Scores each distinct component once, as `check` would. */
export function liveFinder(context: Context, rubric: Rubric, credentials: Credentials) {
  const queue = new PQueue({ concurrency: CHECKS_AT_ONCE });
  const started = new Map<string, Promise<Found>>();
  const progress = stderrProgress();
  let finished = 0;

  async function check(wanted: Declaration): Promise<Found> {
    // Only npm's ranges can be resolved here. For the others, the latest is scored, and counts if the range holds it.
    const isRange = wanted.kind !== "npm" && /[<>=~*,[(]/.test(wanted.version ?? "");
    const declaration = isRange ? { ...wanted, version: undefined } : wanted;
    const outcome = await checkLive({ declaration, credential: credentials.get(wanted.id) }, context, rubric);
    if (++finished === started.size) progress.done();
    else progress.update(`Checked ${finished} of ${started.size} components`);
    const { release, critical } = outcome.report;
    // Malware is often unpublished, and is still malware on the machines that have it.
    if (outcome.notScored?.reason === "unpublished" && critical.length > 0) return { report: outcome.report };
    return isRange && release && !(await isReleaseInUse(wanted, release))
      ? { notScored: { reason: "other-resolution" } }
      : outcome;
  }

  return (declaration: Declaration): Promise<Found> => {
    const key = JSON.stringify(declaration);
    const found = started.get(key) ?? queue.add(() => check(declaration));
    started.set(key, found);
    return found;
  };
}
