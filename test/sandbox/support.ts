import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Config } from "../../crawler/config.ts";
import { nodeRuntime } from "../../crawler/sandbox/node-runtime.ts";
import { captureWithNotes } from "../support/judged.ts";
import { scratch } from "../support/scratch.ts";
import { flawless } from "../world/definitions.ts";
import { serverSource } from "../world/stdio-server.ts";

const contexts = new Map();

/** One for each set of limits, so that the canary runs only once for it. */
function contextWith(sandbox = {}) {
  const key = JSON.stringify(sandbox);
  if (!contexts.has(key)) contexts.set(key, { config: Config.parse({ sandbox }) });
  return contexts.get(key);
}

function serverLaunch({ mounts = [], ...server }) {
  const folder = scratch({
    "server.cjs": serverSource({ name: "fixture", version: "1.0.0", served: flawless(), ...server }),
  });
  chmodSync(folder, 0o755);
  const node = nodeRuntime();
  return {
    ...node,
    mounts: [...node.mounts, { host: folder, inside: "/package" }, ...mounts],
    command: [...node.command, "/package/server.cjs"],
  };
}

/** Captures a server that runs `prelude` first. */
export function run(prelude, { sandbox, declaration, launch, ...server } = {}) {
  const declared = { transport: "stdio", ...declaration };
  return captureWithNotes({ ...serverLaunch({ prelude, ...server }), ...launch }, declared, contextWith(sandbox));
}

/** What `expression` evaluates to inside the sandbox. `works(action)` is true if the action does not throw. */
export async function seenInside(expression, options = {}) {
  const works = "const works = (action) => { try { action(); return true } catch { return false } }";
  const { capture } = await run(`${works}; served.instructions = JSON.stringify(${expression})`, options);
  return capture.served ? JSON.parse(capture.served.instructions) : capture;
}

export const reason = (id, details = {}) => ({ reason: { id: `unverified.${id}`, details } });

/** The processes of this machine whose command line holds `marker`. */
export function processesWith(marker) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(join("/proc", pid, "cmdline"), "utf8").includes(marker);
    } catch {
      return false;
    }
  });
}
