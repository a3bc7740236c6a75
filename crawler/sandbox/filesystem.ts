import { readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { MEGABYTE } from "../read-input.ts";
import { DECOYS } from "./decoys.ts";
import type { Launch } from "./launch.ts";
import { SANDBOX_HOME, SANDBOX_TEMP } from "./paths.ts";

export const HOSTNAME = "sandbox";
export const USER = { name: "user", id: 1000 };

const SYSTEM_PATHS = [
  ...["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache"],
  ...["/etc/ssl/certs", "/usr/share/ca-certificates", "/usr/share/zoneinfo"],
];
// What launcher scripts commonly call. A fixed list keeps captures the same from one machine to the next.
const SYSTEM_PROGRAMS = ["sh", "bash", "env", "basename", "cat", "dirname", "git", "ldd", "readlink", "uname"];

const NETWORK_FILES = {
  "/etc/hosts": `127.0.0.1 localhost ${HOSTNAME}\n::1 localhost\n`,
  // Nothing listens there. The attempt is what shows which names were looked up.
  "/etc/resolv.conf": "nameserver 127.0.0.1\n",
};
const ACCOUNT_FILES = {
  "/etc/passwd": `${USER.name}:x:${USER.id}:${USER.id}::${SANDBOX_HOME}:/bin/sh\n`,
  "/etc/group": `${USER.name}:x:${USER.id}:\n`,
};

/** How bubblewrap is given things from outside. */
export interface Handover {
  /** Where it will find this path of the host. */
  path(host: string): string;
  /** The descriptor from which it can read this content. */
  content(content: string | Buffer): string;
}

/** Bubblewrap's arguments for a read-only root with three small writable folders. */
export function filesystemArguments(launch: Launch, diskMegabytes: number, handover: Handover): string[] {
  const writable = [SANDBOX_HOME, SANDBOX_TEMP, "/dev/shm"];
  const files = {
    ...NETWORK_FILES,
    ...(launch.root ? {} : ACCOUNT_FILES),
    ...Object.fromEntries(DECOYS.map(({ path, text }) => [path, text])),
  };
  const ours = ["/proc", "/dev", ...writable, ...Object.keys(files), ...launch.mounts.map(({ inside }) => inside)];
  return [
    ...(launch.root ? imageRoot(launch.root, handover.path(launch.root), ours) : minimalRoot()),
    ...["--proc", "/proc", "--dev", "/dev"],
    ...writable.flatMap((folder) => ["--size", String(diskMegabytes * MEGABYTE), "--tmpfs", folder]),
    ...Object.entries(files).flatMap(([path, text]) => ["--perms", "0644", "--file", handover.content(text), path]),
    ...launch.mounts.flatMap(({ host, inside }) => ["--ro-bind", handover.path(host), inside]),
    // The first two are in memory, with no limit on their size.
    ...["/", "/dev", "/proc"].flatMap((folder) => ["--remount-ro", folder]),
  ];
}

function minimalRoot(): string[] {
  return [
    ...SYSTEM_PATHS.flatMap((path) => ["--ro-bind-try", path, path]),
    ...SYSTEM_PROGRAMS.flatMap((name) => ["--ro-bind-try", `/usr/bin/${name}`, `/usr/bin/${name}`]),
    ...["--symlink", "usr/bin", "/bin"],
  ];
}

/**
 * An image's entries one by one, without those that stand where one of `ours` goes. Bubblewrap follows links while
 * it still sees the host, so no link of the image may be a source, or lie on the way to a mount point.
 */
function imageRoot(root: string, handedOver: string, ours: string[], folder = "/"): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (ours.includes(path)) return [];
    if (ours.some((own) => own.startsWith(`${path}/`))) {
      return entry.isDirectory() ? imageRoot(root, handedOver, ours, path) : [];
    }
    if (entry.isSymbolicLink()) return ["--symlink", readlinkSync(join(root, path)), path];
    return entry.isDirectory() || entry.isFile() ? ["--ro-bind", join(handedOver, path), path] : [];
  });
}
