import type { CaptureResult } from "../../../checks/facts/capture-result.ts";
import type { SandboxWatch } from "../../../checks/facts/package.ts";
import { because, isTransient, type Unverified } from "../../../scoring/findings/index.ts";
import type { Declaration } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { sandboxState } from "../../sandbox/canary.ts";
import type { Launch } from "../../sandbox/launch.ts";
import type { RunReport } from "../../sandbox/run.ts";
import { PUBLIC_REGISTRY } from "../npm/public-registry.ts";
import { type Configured, configure } from "./inputs.ts";
import { runFailure } from "./run-failure.ts";
import { runOnce } from "./run-once.ts";

/** The failures that the question which opens a modern session can cause in an older server. */
const PROVOKED_BY_DISCOVERY: RunReport["ending"]["by"][] = ["exit", "crawler"];

export interface LaunchCapture {
  capture: CaptureResult;
  /** Absent when nothing was run. */
  sandboxRun?: SandboxWatch;
  /** Whether the capture was taken with placeholders. */
  filled?: boolean;
}

/**
 * Captures an installed package in the sandbox: first with no credentials, then with placeholders for what it
 * requires. `filled` allows only one of the two.
 */
export async function captureLaunch(
  launch: Launch,
  declaration: Declaration,
  context: Context,
  filled?: boolean,
): Promise<LaunchCapture> {
  const sandbox = await sandboxState(context);
  if ("trouble" in sandbox) return { capture: { reason: sandbox.trouble } };

  const reports: RunReport[] = [];
  const start = async (configured: Configured, legacyOnly = false): Promise<CaptureResult> => {
    const run = { launch: configured.launch, declaration, legacyOnly, programs: sandbox.programs };
    const { capture, report, complaint } = await runOnce(run, context.config);
    reports.push(report);
    if (capture) return { served: capture };
    const reason = runFailure({ report, complaint, placeholders: configured.placeholders, handicap: launch.handicap });
    const mayBeOlder = !legacyOnly && PROVOKED_BY_DISCOVERY.includes(report.ending.by);
    if (mayBeOlder) return start(configured, true);
    // Outside the sandbox it would not have started either.
    return { reason: launch.unstartable && !isTransient(reason) ? because("unverified.no-entry-point") : reason };
  };

  const withPlaceholders = configure(launch, declaration, true);
  const bare = filled ? undefined : await start(configure(launch, declaration, false));
  if (bare && (filled === false || withPlaceholders.placeholders.length === 0 || !mayNeedConfiguration(bare))) {
    return { capture: bare, sandboxRun: watchOf(launch, reports, []), filled: false };
  }
  const second = await start(withPlaceholders);
  if ("reason" in second || (bare && "served" in bare && second.served.tools.length === 0)) {
    return {
      capture: bare && "served" in bare ? bare : second,
      sandboxRun: watchOf(launch, reports, []),
      filled: false,
    };
  }
  return { capture: second, sandboxRun: watchOf(launch, reports, withPlaceholders.placeholders), filled: true };
}

/** Some servers start without their key, but then offer no tools. */
export function mayNeedConfiguration(result: CaptureResult): boolean {
  const ours: Unverified["id"][] = ["unverified.sandbox-limit", "unverified.run-timeout", "unverified.crawler-error"];
  return "served" in result ? result.served.tools.length === 0 : !ours.includes(result.reason.id);
}

/** Many servers look for a newer version of themselves, which a reader should not mistake for telemetry. */
const nameOf = (target: string) => (target === new URL(PUBLIC_REGISTRY).host ? "the npm registry" : target);

function watchOf({ unstartable }: Launch, reports: RunReport[], placeholders: string[]): SandboxWatch {
  const all = (pick: (report: RunReport) => Iterable<string> | undefined) =>
    [...new Set(reports.flatMap((report) => [...(pick(report) ?? [])]))].sort();
  return {
    placeholders,
    decoysRead: all(({ trace }) => trace?.decoysRead),
    decoysLeaked: all(({ leaked }) => leaked),
    targets: all(({ trace }) => trace?.targets.values().map(nameOf)),
    watched: reports.every(({ trace }) => trace),
    unstartable,
  };
}
