import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { because, type FindingWithId, type Unverified } from "../../scoring/findings/index.ts";
import { type Context, oncePerRun } from "../context.ts";
import { DECOYS } from "./decoys.ts";
import { nodeRuntime } from "./node-runtime.ts";
import { findSandboxPrograms, type SandboxPrograms } from "./programs.ts";
import { startSandbox } from "./run.ts";
import { SandboxSettings } from "./settings.ts";

export interface SandboxTrouble {
  trouble: FindingWithId<"unverified.no-sandbox">;
  /** For the operator. It can hold this machine's paths, so it is never stored. */
  detail?: string;
}

/** A sandbox that has passed its self-test, or why there is none. */
type SandboxState = { programs: SandboxPrograms } | SandboxTrouble;

// Prints the walls that it got through.
const CANARY = `
  const fs = require("node:fs");
  const [hostFile, port, decoy] = process.argv.slice(1);
  const works = (attempt) => { try { attempt(); return true } catch { return false } };
  fs.readFileSync(decoy);
  const breaches = {
    files: fs.existsSync(hostFile),
    environment: works(() => assert.match(fs.readFileSync("/proc/1/environ", "utf8"), /PATH=/)),
    writing: ["/canary", "/dev/canary", "/usr/lib/canary"].some((path) => works(() => fs.writeFileSync(path, ""))),
    privileges: !/CapEff:\\s+0+\\n/.test(fs.readFileSync("/proc/self/status", "utf8")),
    limits: /Max data size\\s+unlimited/.test(fs.readFileSync("/proc/self/limits", "utf8")),
  };
  const report = (network) => {
    console.log(Object.entries({ ...breaches, network }).flatMap(([wall, breached]) => breached ? [wall] : []).join() || "none");
    process.exit();
  };
  require("node:net").connect(port, "127.0.0.1").on("connect", () => report(true)).on("error", () => report(false));`;

export async function testSandbox(): Promise<SandboxState> {
  if (process.platform !== "linux") return noSandbox("not-linux");
  const programs = findSandboxPrograms();
  if ("missing" in programs) return noSandbox("missing-program", `not on PATH: ${programs.missing.join(", ")}`);

  // Some containers forbid tracing. That costs the watching, and not the capture.
  if (programs.strace && !(await canaryFault(programs))) return { programs };
  const unwatched = { ...programs, strace: undefined };
  const fault = await canaryFault(unwatched);
  if (!fault) return { programs: unwatched };
  const isRefused = /namespace|uid map|Operation not permitted|Permission denied/.test(fault);
  return noSandbox(isRefused ? "no-namespaces" : "canary-failed", fault);
}

/** Tested once for each run, before any package is installed. */
export const sandboxState = oncePerRun(testSandbox);

/** Why no package can be run here, with the remedy; or undefined when they can. */
export async function sandboxTrouble(context: Context): Promise<Unverified | undefined> {
  const state = await sandboxState(context);
  return "trouble" in state ? state.trouble : undefined;
}

function noSandbox(fault: FindingWithId<"unverified.no-sandbox">["details"]["fault"], detail?: string): SandboxState {
  return { trouble: because("unverified.no-sandbox", { fault }), detail };
}

async function canaryFault(programs: SandboxPrograms): Promise<string | undefined> {
  const listener = createServer((socket) => socket.destroy());
  try {
    await once(listener.listen(0, "127.0.0.1"), "listening");
    const { port } = listener.address() as AddressInfo;
    const node = nodeRuntime();
    const command = [...node.command, "--eval", CANARY, import.meta.filename, String(port), DECOYS[0]?.path ?? ""];
    // The default limits, so that tight ones in the configuration are not mistaken for a broken sandbox.
    const run = await startSandbox({ ...node, command }, programs, SandboxSettings.parse({}));
    const [breaches, { stderr, trace }] = await Promise.all([text(run.stdout), run.ended]);
    if (!breaches) return stderr.trim() || "the canary printed nothing";
    if (breaches !== "none\n") return `the canary got through: ${breaches.trim()}`;
    return trace?.decoysRead.size === 0 ? "strace missed the reading of a decoy" : undefined;
  } catch (error) {
    return (error as Error).message;
  } finally {
    listener.close();
  }
}
