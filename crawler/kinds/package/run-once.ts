import { setTimeout as sleep } from "node:timers/promises";
import { type Failure, replyOf, rpcErrorOf, type Session } from "../../../checks/facts/exchange.ts";
import type { Capture, ListName } from "../../../scoring/capture.ts";
import type { Declaration } from "../../../scoring/listing.ts";
import type { Config } from "../../config.ts";
import { captureStdio } from "../../mcp/stdio-transport.ts";
import { listenersIn, openBridge } from "../../sandbox/bridge.ts";
import { leakedDecoys } from "../../sandbox/decoys.ts";
import type { Launch } from "../../sandbox/launch.ts";
import type { SandboxPrograms } from "../../sandbox/programs.ts";
import { type RunReport, type SandboxRun, startSandbox } from "../../sandbox/run.ts";
import { needIn } from "./run-failure.ts";

const POLL_MS = 100;
/** Time for what a server starts in the background, such as telemetry, to show in the trace. */
const SETTLE_MS = 200;

interface Run {
  launch: Launch;
  declaration: Declaration;
  programs: SandboxPrograms;
  legacyOnly: boolean;
}

interface RunResult {
  capture?: Capture;
  report: RunReport;
  /** The error with which it answered, if it did. */
  complaint?: string;
}

/** One start of a package, in a sandbox that is gone when this returns. */
export async function runOnce(run: Run, config: Config): Promise<RunResult> {
  const { launch, declaration, programs, legacyOnly } = run;
  const bridged = declaration.transport !== "stdio";
  const sandbox = await startSandbox(launch, programs, config.sandbox, { bridged });
  let session: Session;
  try {
    // Many listings that declare HTTP describe a program that speaks stdio unless told otherwise.
    const overStdio = captureStdio(sandbox, config.sandbox.silenceSeconds, legacyOnly);
    session = bridged ? await firstCapture(overStdio, overHttp(sandbox, overStdio, run, config)) : await overStdio;
    if (session.capture) await sleep(Math.max(0, session.greetedAt + SETTLE_MS - Date.now()));
  } finally {
    await sandbox.stop();
  }
  return interpret(session, await sandbox.ended);
}

function interpret(session: Session, report: RunReport): RunResult {
  if (!session.capture) return { report, complaint: complaintOf(session.failure) };
  const { capture, failures } = session;
  const wasCutShort = report.ending.by === "limit" || report.ending.by === "clock";
  const leaked = [...report.leaked, ...leakedDecoys(JSON.stringify(capture))];
  const seen = { ...report, leaked };
  if (failures.tools && (capture.tools.length === 0 || wasCutShort)) {
    return { report: seen, complaint: complaintOf(failures.tools) };
  }

  for (const [name, failure] of Object.entries(failures) as [ListName, Failure][]) {
    // A list that comes from the server's own service cannot answer in here, and that is no fault of its own.
    const need = needIn(complaintOf(failure)) ?? (report.trace?.targets.size ? "network" : undefined);
    if (wasCutShort) capture.lists[name] = "over-limit";
    else if (need) capture.lists[name] = `needs-${need}`;
  }
  if (wasCutShort && !capture.refusesUnknownMethod) capture.refusesUnknownMethod = undefined;
  return { capture, report: seen };
}

function complaintOf(failure: Failure): string {
  return replyOf(failure)?.status === 401 ? "A credential is required." : (rpcErrorOf(failure)?.message ?? "");
}

async function firstCapture(stdio: Promise<Session>, http: Promise<Session | undefined>): Promise<Session> {
  const first = await Promise.race([stdio, http]);
  if (first?.capture) return first;
  const overHttp = await http;
  return overHttp?.capture || (overHttp && overHttp.failure.kind === "refused") ? overHttp : stdio;
}

/** Undefined if it listens on no port by the time that stdio has settled. The listing chooses only the port and path. */
async function overHttp(sandbox: SandboxRun, stdio: Promise<Session>, run: Run, config: Config) {
  const { transport, localUrl = "" } = run.declaration;
  const [, declaredPort, declaredPath] = /^\w+:\/\/[^/]*?(?::(\d+))?(\/[\w./~-]*)?$/.exec(localUrl) ?? [];
  const path = declaredPath ?? (transport === "sse" ? "/sse" : "/mcp");
  const { captureLocalHttp } = await import("../../mcp/local-http.ts");
  const { runSeconds, silenceSeconds } = config.sandbox;
  // These count by the clock, so a stalled request is ended by the sandbox's idleness instead.
  const settings = { ...config.network, requestSeconds: runSeconds, probeSeconds: runSeconds, silenceSeconds };

  const tried = new Set<number>();
  let last: Session | undefined;
  const settled = stdio.then(() => "settled");
  while (!(await Promise.race([settled, sleep(POLL_MS)]))) {
    const fresh = listenersIn(sandbox.pid).filter(({ port }) => !tried.has(port));
    const listener = fresh.find(({ port }) => String(port) === declaredPort) ?? fresh[0];
    if (!listener) continue;
    tried.add(listener.port);
    const bridge = openBridge(sandbox.pid, run.programs);
    const url = new URL(`http://localhost:${listener.port}${path}`);
    const kind = transport === "sse" ? "sse" : "streamable-http";
    const stopIfIdle = stopWhenIdle(sandbox, 2 * silenceSeconds);
    last = await captureLocalHttp(url, kind, () => bridge.connect(listener), settings).finally(() => {
      clearInterval(stopIfIdle);
      return bridge.close();
    });
    if (last.capture) break;
  }
  return last;
}

function stopWhenIdle(sandbox: SandboxRun, seconds: number): NodeJS.Timeout {
  const start = Date.now();
  return setInterval(() => {
    if (Date.now() - Math.max(start, sandbox.busyUntil()) > seconds * 1000) void sandbox.stop();
  }, POLL_MS);
}
