import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Duplex, Readable, Writable } from "node:stream";
import { MEGABYTE } from "../read-input.ts";
import { CHANNEL, type SandboxOptions, sandboxCommand } from "./command.ts";
import { leakedDecoys } from "./decoys.ts";
import type { Launch } from "./launch.ts";
import { applyLimits, type Limit, limitPassed } from "./limits.ts";
import type { SandboxPrograms } from "./programs.ts";
import type { SandboxSettings } from "./settings.ts";
import { followTrace, type Trace } from "./trace.ts";
import { startWatchdog, type Watchdog } from "./watchdog.ts";

const STDERR_KEPT = 64 * 1024;

type Ending =
  | { by: "exit"; code: number }
  | { by: "limit"; limit: Limit }
  /** `setup` means that the command never ran. */
  | { by: "clock" | "crawler" | "setup" };

export interface RunReport {
  ending: Ending;
  /** Its last part. */
  stderr: string;
  /** Absent when the run was not watched. */
  trace?: Trace;
  /** The services whose decoy secrets it printed. */
  leaked: string[];
}

export interface SandboxRun {
  stdin: Writable;
  /** Flowing from the next turn of the event loop. */
  stdout: Readable;
  /** The sandbox's first process, as the host numbers it. */
  pid: number;
  busyUntil: Watchdog["busyUntil"];
  /** Settles when no process of the sandbox is left. */
  ended: Promise<RunReport>;
  stop(): Promise<RunReport>;
}

/** Starts a command in a new sandbox. Throws if the sandbox cannot be made. */
export async function startSandbox(
  launch: Launch,
  programs: SandboxPrograms,
  settings: SandboxSettings,
  options: SandboxOptions = {},
): Promise<SandboxRun> {
  const { argv, contents } = sandboxCommand(launch, programs, settings.diskMegabytes, options);
  const [program = "", ...args] = argv;
  // The environment is emptied here, because whatever bubblewrap starts with stays readable in /proc/1/environ.
  const stdio = Array<"pipe">(CHANNEL.firstContent + contents.length).fill("pipe");
  const outermost = spawn(program, args, { env: {}, cwd: "/", stdio });
  await once(outermost, "spawn");
  const channel = (descriptor: number) => (outermost.stdio as unknown[])[descriptor] as Duplex;
  // The other end can go away at any moment, which the ending reports.
  for (const stream of outermost.stdio) stream?.on("error", () => {});
  for (const [index, content] of contents.entries())
    channel(CHANNEL.firstContent + index)
      .end(content)
      .resume();

  let ending: Ending | undefined;
  let pid: number | undefined;
  const end = (why: Ending) => {
    if (!ending && pid !== undefined && isRunning(outermost)) kill(pid);
    ending ??= why;
  };
  const trace = followTrace(channel(CHANNEL.trace));
  const output = collectOutput(channel(CHANNEL.stdout), channel(CHANNEL.stderr), settings, () =>
    end({ by: "limit", limit: "output" }),
  );
  const created = Promise.withResolvers<number | undefined>();
  createInterface({ input: channel(CHANNEL.status) })
    .on("line", (line) => {
      const status: { "child-pid"?: number; "exit-code"?: number } = JSON.parse(line);
      if (status["child-pid"] !== undefined) created.resolve(status["child-pid"]);
      if (status["exit-code"] !== undefined) ending ??= { by: "exit", code: status["exit-code"] };
    })
    .on("error", () => {})
    .on("close", () => created.resolve(undefined));
  channel(CHANNEL.release).resume();
  const ended = once(outermost, "close").then(
    (): RunReport => ({ ending: ending ?? { by: "setup" }, trace: programs.strace ? trace : undefined, ...output() }),
  );

  pid = await created.promise;
  if (pid === undefined) throw new Error((await ended).stderr.trim() || trace.complaint || "the sandbox did not start");
  try {
    await applyLimits(pid, programs, settings);
  } catch (error) {
    end({ by: "setup" });
    throw new Error((await ended).stderr.trim() || (error as Error).message);
  }
  const watchdog = startWatchdog(pid, (usage) => {
    const limit = limitPassed(usage, settings);
    if (limit) end({ by: "limit", limit });
  });
  const deadline = setTimeout(() => end({ by: "clock" }), settings.runSeconds * 1000);
  void ended.then(() => {
    watchdog.stop();
    clearTimeout(deadline);
  });
  channel(CHANNEL.release).end("\n");

  return {
    stdin: channel(CHANNEL.stdin),
    stdout: channel(CHANNEL.stdout),
    pid,
    busyUntil: watchdog.busyUntil,
    ended,
    stop() {
      end({ by: "crawler" });
      return ended;
    },
  };
}

function collectOutput(stdout: Readable, stderr: Readable, settings: SandboxSettings, onFlood: () => void) {
  let bytes = 0;
  const [printed, logged] = [stdout, stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > settings.outputMegabytes * MEGABYTE) onFlood();
      else chunks.push(chunk);
    });
    return chunks;
  }) as [Buffer[], Buffer[]];
  return () => ({
    stderr: Buffer.concat(logged).subarray(-STDERR_KEPT).toString(),
    leaked: leakedDecoys(Buffer.concat([...printed, ...logged])),
  });
}

function isRunning(child: ChildProcess): boolean {
  return child.exitCode === null && child.signalCode === null;
}

/** The death of a namespace's first process takes every other with it. */
function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}
