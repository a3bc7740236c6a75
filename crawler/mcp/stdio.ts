import { execa } from "execa";
import which from "which";
import type { CaptureResult } from "../../checks/facts/capture-result.ts";
import { because, type Unverified } from "../../scoring/findings/index.ts";
import { InputError } from "../../scoring/input-error.ts";
import { visibleText } from "../../scoring/visible-text.ts";
import { MEGABYTE } from "../read-input.ts";
import { startWatchdog } from "../sandbox/watchdog.ts";
import { captureStdio } from "./stdio-transport.ts";

// A command such as npx may spend a long time downloading before it starts.
const IDLE_SECONDS = 60;
const RUN_SECONDS = 300;
const OUTPUT_MEGABYTES = 32;
const STDERR_SHOWN = 2000;

/** Captures the user's own stdio server. It runs as the user would run it: with their environment, and no sandbox. */
export async function captureCommand(argv: string[], idleSeconds = IDLE_SECONDS): Promise<CaptureResult> {
  const [program = "", ...args] = argv;
  if (!which.sync(program, { nothrow: true })) throw new InputError(`cannot run ${program}: no such program`);

  let attempt = await runOnce(program, args, idleSeconds, false);
  if (attempt.worthRetrying) attempt = await runOnce(program, args, idleSeconds, true);
  if ("reason" in attempt.result && attempt.stderr) console.error(visibleText(attempt.stderr));
  return attempt.result;
}

async function runOnce(program: string, args: string[], idleSeconds: number, legacyOnly: boolean) {
  const child = execa(program, args, {
    buffer: false,
    reject: false,
    timeout: RUN_SECONDS * 1000,
    forceKillAfterDelay: 1000,
    killDescendants: true,
  });
  let stderr = "";
  let bytes = 0;
  child.stdin.on("error", () => {});
  child.stderr.on("data", (chunk) => {
    stderr = (stderr + chunk).slice(-STDERR_SHOWN);
  });
  const watchdog = startWatchdog(child.pid ?? 0);
  const server = { stdin: child.stdin, stdout: child.stdout, ended: child, busyUntil: watchdog.busyUntil };
  const capturing = captureStdio(server, idleSeconds, legacyOnly);
  child.stdout.on("data", (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes <= OUTPUT_MEGABYTES * MEGABYTE) return;
    child.kill("SIGKILL");
    child.stdout.destroy();
  });

  const { capture, failure } = await capturing;
  watchdog.stop();
  child.stdin.end();
  child.kill();
  const { exitCode, timedOut } = await child;

  let limit: Unverified | undefined;
  if (bytes > OUTPUT_MEGABYTES * MEGABYTE)
    limit = because("unverified.over-limit", { limit: `${OUTPUT_MEGABYTES} MB of output` });
  else if (timedOut) limit = because("unverified.run-timeout");
  const fault =
    failure?.kind === "closed" ? because("unverified.wont-start", { exitCode }) : because("unverified.no-handshake");
  const result: CaptureResult = capture && !limit ? { served: capture } : { reason: limit ?? fault };
  // Some older servers do not survive the question that opens a modern session.
  return { result, stderr: stderr.trim(), worthRetrying: !capture && !limit };
}
