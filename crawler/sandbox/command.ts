import { basename, dirname, join } from "node:path";
import { filesystemArguments, type Handover, HOSTNAME, USER } from "./filesystem.ts";
import type { Launch } from "./launch.ts";
import { SANDBOX_HOME, SANDBOX_TEMP, SYSTEM_PATH } from "./paths.ts";
import type { SandboxPrograms } from "./programs.ts";
import { seccompFilter } from "./seccomp.ts";
import { STRACE_OPTIONS } from "./trace.ts";

const NOBODY = 65534;
export const isRoot = process.getuid?.() === 0;

/** Descriptors of the outermost process. Its own stderr carries strace's report, out of the package's reach. */
export const CHANNEL = { stdin: 0, stdout: 1, trace: 2, stderr: 3, status: 4, release: 5, firstContent: 6 };

// If the machine runs out of memory, the kernel is to kill the sandbox first.
const PRELUDE = `echo 1000 >/proc/self/oom_score_adj; exec "$@" 2>&${CHANNEL.stderr} ${CHANNEL.stderr}>&-`;

interface SandboxCommand {
  argv: string[];
  /** To be written to the descriptors from `CHANNEL.firstContent` on. */
  contents: (string | Buffer)[];
}

export interface SandboxOptions {
  /** Lets the crawler connect to the sandbox's loopback. Nothing inside can connect out, either way. */
  bridged?: boolean;
}

/** Root ignores the limit on processes, so whatever touches the sandbox runs as nobody. */
export function unprivileged(programs: SandboxPrograms): string[] {
  if (!isRoot) return [];
  return [programs.setpriv, `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups", "--pdeathsig=KILL", "--"];
}

/** From the outside in: an outer layer where one is needed, strace, and the sandbox itself. */
export function sandboxCommand(
  launch: Launch,
  programs: SandboxPrograms,
  diskMegabytes: number,
  { bridged }: SandboxOptions,
): SandboxCommand {
  const contents: SandboxCommand["contents"] = [];
  const staged: string[] = [];
  const handover: Handover = {
    content: (content) => String(CHANNEL.firstContent + contents.push(content) - 1),
    // Nobody cannot pass through /root or a private temporary folder, so the outer layer shows each path elsewhere.
    path: (host) => (isRoot ? `/tmp/${staged.push(host) - 1}` : host),
  };
  // A program can load its libraries from its own prefix.
  const reachable = (program: string) =>
    join(handover.path(dirname(dirname(program))), basename(dirname(program)), basename(program));

  const inner = [
    ...(programs.strace ? [reachable(programs.strace), ...STRACE_OPTIONS, "--"] : []),
    ...["/bin/sh", "-c", PRELUDE, "sh"],
    reachable(programs.bwrap),
    ...["--unshare-all", "--unshare-user", "--disable-userns", ...(bridged ? ["--share-net"] : [])],
    ...["--cap-drop", "ALL", "--new-session", "--die-with-parent", "--seccomp", handover.content(seccompFilter())],
    ...["--json-status-fd", String(CHANNEL.status), "--block-fd", String(CHANNEL.release)],
    ...identityArguments(launch),
    ...filesystemArguments(launch, diskMegabytes, handover),
    ...["--chdir", launch.workingDirectory || SANDBOX_TEMP, "--", ...launch.command],
  ];
  if (!isRoot && !bridged) return { argv: [programs.setpriv, "--pdeathsig=KILL", "--", ...inner], contents };

  const outer = [
    ...[programs.bwrap, "--die-with-parent", "--dev-bind", "/", "/"],
    // The bridge must join the network's namespace, which it could not do if the sandbox itself owned it.
    ...(bridged ? ["--unshare-net"] : []),
    ...(isRoot ? ["--tmpfs", "/tmp", ...staged.flatMap((host, index) => ["--ro-bind", host, `/tmp/${index}`])] : []),
    ...["--chdir", "/", "--"],
    // A parent's death kills only a child that it may signal. Bubblewrap gives up that right, and this shell keeps it.
    ...(isRoot ? ["/bin/sh", "-c", '"$@"; exit', "sh", ...unprivileged(programs)] : []),
  ];
  return { argv: [...outer, ...inner], contents };
}

function identityArguments({ root, environment }: Launch): string[] {
  // An image expects to be root, and has its own list of accounts. This root has no capabilities.
  const id = String(root ? 0 : USER.id);
  const variables = { HOME: SANDBOX_HOME, PATH: SYSTEM_PATH, LANG: "C.UTF-8", TZ: "UTC", ...environment };
  return [
    ...["--uid", id, "--gid", id, "--hostname", HOSTNAME, "--clearenv"],
    ...Object.entries(variables).flatMap(([name, value]) => ["--setenv", name, value]),
  ];
}
