import { posix } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import dnsPacket from "dns-packet";
import ipaddr from "ipaddr.js";
import { DECOYS } from "./decoys.ts";
import { SANDBOX_HOME } from "./paths.ts";

const MAX_TARGETS = 200;

// A leading ? marks a call that some processors lack.
const CALLS = "?open,openat,?openat2,?link,linkat,?rename,?renameat,renameat2,connect,sendto,sendmmsg";

/** `-y` prints the path behind each opened descriptor, so that no link or relative path hides a read. */
export const STRACE_OPTIONS = [
  ...["-f", "--seccomp-bpf", "-qq", "-y", "-x", "-s", "300"],
  ...["-e", `trace=${CALLS}`, "-e", "signal=none", "-e", "status=successful,failed"],
];

export interface Trace {
  /** The services whose decoys were opened for reading, or given another name. */
  decoysRead: Set<string>;
  /** Host names that were looked up, and addresses that were dialled. */
  targets: Set<string>;
  /** The last line that was not a call: an error of strace, or of a layer around it. */
  complaint?: string;
}

const SERVICE_BY_PATH = new Map(DECOYS.map(({ path, service }) => [path, service]));
const CALL = /^(?:\[pid +\d+\] )?(\w+)\(/;
const OPENED = /\) += \d+<([^<>]+)>$/;
const MOVED = /^[^(]*\((?:[^"<]*<([^<>]*)>, )?"([^"]*)".*\) += 0$/;
const ADDRESS = /sin6?_port=htons\((\d+)\).*?"([\d.:a-f]+)"/;
const BINARY = /"((?:\\x[\da-f]{2})+)"/g;

/** Fills the result as strace reports. */
export function followTrace(report: Readable): Trace {
  const trace: Trace = { decoysRead: new Set(), targets: new Set() };
  createInterface({ input: report }).on("line", (line) => {
    const call = CALL.exec(line)?.[1];
    if (!call) trace.complaint = line;
    else if (call.startsWith("open")) {
      const service = SERVICE_BY_PATH.get(OPENED.exec(line)?.[1] ?? "");
      if (service && !/", \{?(flags=)?O_WRONLY/.test(line)) trace.decoysRead.add(service);
    } else if (/^(link|rename)/.test(call)) {
      for (const service of moved(line)) trace.decoysRead.add(service);
    } else if (trace.targets.size < MAX_TARGETS) {
      for (const target of [...dialled(line), ...lookedUp(line)]) trace.targets.add(target);
    }
  });
  return trace;
}

/** A decoy under another name could be read unseen, so linking or renaming it, or its folder, counts as reading it. */
function moved(line: string): string[] {
  const [, folder = "", path = ""] = MOVED.exec(line) ?? [];
  const source = posix.isAbsolute(path) ? posix.normalize(path) : posix.join(folder, path);
  // The older calls do not say what a relative path starts from, so only a hidden name is taken to be in the home.
  const whole = posix.isAbsolute(source)
    ? source
    : source.replace(/^(\.\.\/)*(sandbox\/)?(?=\.\w)/, `${SANDBOX_HOME}/`);
  if (!whole.startsWith(`${SANDBOX_HOME}/.`)) return [];
  return DECOYS.filter((decoy) => `${decoy.path}/`.startsWith(posix.join(whole, "/"))).map(({ service }) => service);
}

function dialled(line: string): string[] {
  const [, port, address = ""] = ADDRESS.exec(line) ?? [];
  if (!ipaddr.isValid(address)) return [];
  const parsed = ipaddr.process(address);
  // The sandbox's loopback is its own, and is where its look-ups go.
  if (["loopback", "unspecified"].includes(parsed.range())) return [];
  return [parsed.kind() === "ipv6" ? `[${parsed}]:${port}` : `${parsed}:${port}`];
}

function lookedUp(line: string): string[] {
  return [...line.matchAll(BINARY)].flatMap(([, escaped = ""]) => {
    try {
      const { type, questions = [] } = dnsPacket.decode(Buffer.from(escaped.replaceAll("\\x", ""), "hex"));
      const names = type === "query" ? questions.map(({ name }) => name.toLowerCase()) : [];
      return names.filter((name) => /^[\w-]+(\.[\w-]+)+$/.test(name));
    } catch {
      return []; // Some other datagram.
    }
  });
}
