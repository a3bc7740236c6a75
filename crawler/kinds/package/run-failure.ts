import { constants } from "node:os";
import { because, type Unverified } from "../../../scoring/findings/index.ts";
import type { RunReport } from "../../sandbox/run.ts";

const limit = (which: "memory" | "processes" | "disk" | "cpu") => because("unverified.sandbox-limit", { limit: which });
const lacks = (need: "network" | "writable-files" | "program") => because("unverified.sandbox-lacks", { need });
const killedBy = (signal: keyof typeof constants.signals) => 128 + constants.signals[signal];

/** How programs report running into one of the sandbox's walls. The first match wins. */
const SIGNS: [RegExp, Unverified][] = [
  [/ENOSPC|EFBIG|No space left on device|File too large/i, limit("disk")],
  [/ENOMEM|out of memory|MemoryError|allocation failed|Cannot allocate memory/i, limit("memory")],
  [
    /spawn.{0,200} EAGAIN|can(not|'t) fork|fork: (retry|Resource)|pthread_create|can't start new thread/i,
    limit("processes"),
  ],
  [/EROFS|Read-only file system/i, lacks("writable-files")],
  [
    /^bwrap: execvp|spawn.{0,200} ENOENT|: (command )?not found$|env: .{0,200}No such file|shared (object|libraries)/im,
    lacks("program"),
  ],
];
const NO_NETWORK =
  /EAI_AGAIN|ENETUNREACH|ENOTFOUND|fetch failed|name resolution|Network is unreachable|dial (tcp|udp)/i;
const ASKS_FOR_CONFIGURATION =
  /environment variable|env var|\b(api.?key|token|credentials?)\b.{0,40}\b(required|missing|not set)|\b(missing|provide|set)\b.{0,60}(api.?key|token|credentials?)\b/i;

interface FailedRun {
  report: RunReport;
  complaint?: string;
  /** Those that this run was given. */
  placeholders: string[];
  handicap?: Unverified;
}

/** Why a run gave no capture. Whatever the sandbox may have caused is put down to us. */
export function runFailure({ report, complaint = "", placeholders, handicap }: FailedRun): Unverified {
  const { ending, trace } = report;
  const said = `${report.stderr}\n${complaint}`;
  if (ending.by === "limit") return because("unverified.sandbox-limit", { limit: ending.limit });
  if (ending.by === "clock") return because("unverified.run-timeout");
  const code = ending.by === "exit" ? ending.code : undefined;
  if (code === killedBy("SIGXFSZ")) return limit("disk");
  if (code === killedBy("SIGXCPU")) return limit("cpu");
  // Only the kernel, short of memory, or the operator sends this.
  if (code === killedBy("SIGKILL")) return because("unverified.crawler-error");

  const wall = SIGNS.find(([sign]) => sign.test(said))?.[1];
  if (wall) return wall;
  if (ending.by === "setup") return because("unverified.crawler-error");
  const wasFilled = placeholders.length > 0;
  if (!wasFilled && ASKS_FOR_CONFIGURATION.test(said)) return because("unverified.needs-configuration");
  if (NO_NETWORK.test(said) || trace?.targets.size) return lacks("network");
  if (wasFilled) return because("unverified.needs-configuration", { variables: placeholders });
  if (handicap) return handicap;
  return code === undefined ? because("unverified.no-handshake") : because("unverified.wont-start", { exitCode: code });
}

/** What an error's text says is lacking, of the things that the sandbox withholds. */
export function needIn(complaint: string): "network" | "credential" | undefined {
  if (NO_NETWORK.test(complaint)) return "network";
  return ASKS_FOR_CONFIGURATION.test(complaint) ? "credential" : undefined;
}
