import type { Input } from "../listing.ts";
import { compareReleases } from "../release-numbers.ts";
import type { PackageKind } from "./kind.ts";
import { type Call, hasVariable, RUNS_OTHER_CODE, type Run, type Unidentified, type Words } from "./runner.ts";
import { byDigits } from "./version-order.ts";

export const oci: PackageKind = {
  label: "OCI image",
  ecosystem: undefined,
  identify({ identifier, version }) {
    const { host, name, reference = version } = parseImage(identifier);
    return { name: `${host}/${name}`, version: reference === "latest" ? undefined : reference };
  },
  target: {
    pattern: /^(?<name>[a-z\d][\w.:/-]*(?:@sha256:[a-f\d]{64})?)(?:@(?<version>\w[\w.-]*))?$/i,
    example: "ghcr.io/owner/name:1.2.3",
    of({ name, version, integrity = "" }) {
      const reference = /^sha256:\w+$/.test(integrity) ? integrity : version;
      return name + (reference ? `${reference.includes(":") ? "@" : ":"}${reference}` : "");
    },
  },
  page: /^hub\.docker\.com\/(r|_)\/(?<name>(?<=\/r\/)[^/]+\/[^/]+|[^/]+)/,
  versions: {
    order: compareTags,
    pins: (wanted = "latest", { version, integrity }) => wanted === version || wanted === integrity,
  },
  runner: {
    programs: /^(docker|podman|nerdctl)( container)? run$/,
    options: {
      switches: `i|interactive t|tty d|detach rm init privileged read-only P|publish-all q|quiet oom-kill-disable sig-proxy
    disable-content-trust use-api-socket replace`,
      valued: `e|env env-file v|volume volumes-from volume-driver mount tmpfs p|publish expose name network net
    network-alias add-host dns dns-option dns-search h|hostname domainname ip ip6 mac-address link u|user userns
    group-add w|workdir entrypoint platform pull l|label label-file annotation m|memory memory-swap memory-reservation
    cpus c|cpu-shares cpuset-cpus pids-limit shm-size ulimit gpus device cap-add cap-drop security-opt sysctl ipc pid
    uts cgroupns cgroup-parent runtime isolation restart stop-signal stop-timeout log-driver log-opt a|attach cidfile
    health-cmd health-interval health-retries health-timeout storage-opt secret pod context H|host log-level`,
    },
    steeredBy: /^DOCKER_/i,
    safeName: /^\w[\w.:/@-]*$/,
    read,
    applied,
    variablesIn,
    command({ target, runner, arguments: own, variables }) {
      const passedOn = Object.keys(variables).flatMap((name) => ["-e", name]);
      return ["docker", "run", "-i", "--rm", ...passedOn, ...runner, target, ...own];
    },
  },
};

/** The last value that `words` give to one of the options of `docker run` that act inside the container. */
export function innerOption(words: string[], option: "--entrypoint" | "--workdir"): string | undefined {
  const apart = words.flatMap((word) => /^(--\w+)=(.*)$/s.exec(word)?.slice(1) ?? (word === "-w" ? "--workdir" : word));
  return apart.includes(option) ? apart[apart.lastIndexOf(option) + 1] : undefined;
}

/** Mounts, ports, networks and privileges are left out, and so is a command that hands code to an interpreter. */
function applied({ runner, arguments: own }: Words): Words {
  const [entrypoint, workdir] = [innerOption(runner, "--entrypoint"), innerOption(runner, "--workdir")];
  const [program = "", ...rest] = entrypoint ? [entrypoint, ...own] : own;
  const isOwnCode = !RUNS_OTHER_CODE.test(program.slice(program.lastIndexOf("/") + 1)) || runsAFile(program, rest);
  return {
    runner: [
      ...(workdir ? ["--workdir", workdir] : []),
      ...(entrypoint && isOwnCode ? ["--entrypoint", entrypoint] : []),
    ],
    arguments: isOwnCode ? own : [],
  };
}

const runsAFile = (program: string, [file = ""]: string[]) =>
  /(^|\/)(node|bun|python[\d.]*|(ba)?sh)$/.test(program) && /^[\w./][\w./-]*\.([cm]?[jt]s|py|sh)$/.test(file);

/** `-e NAME=VALUE`, which listings write as one option, one word or two. */
function variablesIn(options: Input[]): Input[] {
  const spelled = ({ name, value }: Input = {}) => [name, value].filter(Boolean).join(" ");
  return options.flatMap((option, at) => {
    const before = spelled(options[at - 1]);
    const whole = /^(-e|--env)$/.test(before) ? `${before} ${spelled(option)}` : spelled(option);
    const [, name, value] = /^(?:-e|--env)[ =]([^=]+)=(.*)$/s.exec(whole) ?? [];
    return name ? [{ name, value, required: option.required }] : [];
  });
}

export function compareTags(a: string, b: string): number {
  return compareReleases(a, b) || byDigits(a, b);
}

/** Splits an image reference as Docker does. `reference` is its digest, or else its tag. */
export function parseImage(image: string): { host: string; name: string; reference?: string } {
  const [tagged = "", digest] = image.split("@");
  const [, path = "", tag] = /^(.*?)(?::([^:/]+))?$/s.exec(tagged) ?? [];
  const [first = "", ...rest] = path.toLowerCase().split("/");
  const namesHost = rest.length > 0 && (/[.:]/.test(first) || first === "localhost");
  const host = namesHost ? first.replace(/^(index|registry-1)\.docker\.io$/, "docker.io") : "docker.io";
  const name = namesHost ? rest.join("/") : path.toLowerCase();
  return {
    host,
    name: host === "docker.io" && !name.includes("/") ? `library/${name}` : name,
    reference: digest ?? tag,
  };
}

function read({ args, options }: Call): Run | Unidentified {
  const leading = options(args);
  if (!leading) return "unknown-option";
  const [image = "", ...own] = leading.rest;
  if (hasVariable(image)) return "variable";
  // In `-e TOKEN VALUE IMAGE`, the value stands where Docker expects the image.
  const [variable = "", option = ""] = args.slice(0, args.length - leading.rest.length).reverse();
  const followsName = /^(-[a-z]*e|--env)$/.test(option) ? !variable.includes("=") : /^(-e|--env=)\w+$/.test(variable);
  const hasLaterImage = own.some(
    (word, at) => /^\w[\w.:-]*\/\w/.test(word) && (at === 0 || /^(-e|--env|--rm|-i)$/.test(own[0] ?? "")),
  );
  if (followsName && own.length > 0 && (!image.includes("/") || hasLaterImage)) return "misplaced-value";
  if (!/^[a-z\d][\w.:/-]*(@sha256:[a-f\d]{64})?$/i.test(image)) return "no-package";
  const entrypoint = leading.values("entrypoint").at(-1)?.split("/").at(-1);
  // An empty one makes the arguments the command.
  const handsOverCode =
    RUNS_OTHER_CODE.test(own[0]?.split("/").at(-1) ?? "") && /^(-[a-z]*[ce]|--eval)$/.test(own[1] ?? "");
  const isOwnCode = entrypoint === "" || RUNS_OTHER_CODE.test(entrypoint ?? "") || handsOverCode;
  const named = { identifier: image };
  return { packages: isOwnCode ? ["local-command", named] : [named], args: own, assignments: leading.values("env") };
}
