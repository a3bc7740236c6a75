import npa from "npm-package-arg";
import { packageIdentity } from "../../scoring/identity.ts";
import type { Unidentified } from "../report.ts";
import { leadingOptions } from "./options.ts";

type Identity = ReturnType<typeof packageIdentity>;

/** What a package runner starts: the package that holds the program first, then any installed beside it. */
export interface Run {
  packages: (Identity | Unidentified)[];
  args: string[];
  /** Variables that the runner sets for the program. */
  variables?: string[];
}
export type Runner = (args: string[], variables: string[]) => Run | Unidentified;

/** With a package named apart, the program can be any on PATH. These run code that the package does not hold. */
const RUNS_OTHER_CODE =
  /^(node|bun|bunx|deno|tsx|ts-node|npm|npx|pnpm|pnpx|yarn|uv|uvx|pipx|python[\d.]*|(ba|z|da|a)?sh|cmd|pwsh|powershell|env|docker)(@|$)/;

const NPX = {
  switches: `y|yes n|no q|quiet s|silent d|verbose prefer-online prefer-offline offline ignore-scripts ignore-existing
    legacy-peer-deps force bun`,
  valued: `p|package c|call registry reg cache prefix userconfig globalconfig loglevel node-options w|workspace shell
    script-shell tag before min-release-age allow-build reporter`,
};

export const npx: Runner = (args, variables) => {
  const leading = leadingOptions(args, NPX);
  if (!leading) return "unknown-option";
  const { values, rest } = leading;
  if (values("call").length > 0) return "shell-script";
  const redirected = variables.some((name) => /^(npm|bun|yarn)_.*(registry(_server)?|userconfig)$/i.test(name));
  if (redirected || args.some((word) => /^--@[^/]+:registry/.test(word))) return "other-registry";
  if (values("registry reg userconfig globalconfig").length > 0) return "other-registry";
  const isSteered = variables.some((name) => /^npm_config_(tag|before|min.release.age|package|call)$/i.test(name));
  if (isSteered || values("tag before min-release-age").length > 0) return "other-resolution";
  const [program, ...own] = rest;
  if (!program) return "no-package";

  const named = values("package").map(npmPackage);
  const isOwnCode = named.length > 0 && (RUNS_OTHER_CODE.test(program) || /[/\\]/.test(program));
  const packages = named.length === 0 ? [npmPackage(program)] : namesakeFirst(named, program);
  return {
    packages: isOwnCode ? ["local-command", ...packages] : packages,
    args: own[0] === "--" ? own.slice(1) : own,
  };
};

/** Unlike npx, `npm exec` takes its own options after the package too, up to a `--`. */
export const npmExec: Runner = (args, variables) => {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const [, ...following] = leadingOptions(args.slice(0, end), NPX)?.rest ?? [];
  return following.some((word) => word.startsWith("-")) ? "unknown-option" : npx(args, variables);
};

/** Of several packages, the one that is named like the program holds it. */
function namesakeFirst(packages: Run["packages"], program: string): Run["packages"] {
  const isNamesake = (one: Run["packages"][number]) =>
    typeof one === "object" && one.identifier.split("/").at(-1) === program;
  return packages.toSorted((a, b) => Number(isNamesake(b)) - Number(isNamesake(a)));
}

function npmPackage(written: string): Identity | Unidentified {
  if (/[$%]/.test(written)) return "variable";
  try {
    const parsed = npa(written);
    const { registry, name, rawSpec } = parsed.type === "alias" ? (parsed as npa.AliasResult).subSpec : parsed;
    if (!registry || !name) return "not-from-registry";
    return packageIdentity("npm", name, rawSpec === "*" ? undefined : rawSpec.replace(/^[=v]+(?=\d)/, ""));
  } catch {
    return "no-package";
  }
}

const UVX = {
  switches: `isolated lfs U|upgrade reinstall compile-bytecode n|no-cache refresh managed-python q|quiet v|verbose
    system-certs native-tls offline preview`,
  valued: `from spec w|with with-editable with-requirements c|constraints b|build-constraints overrides env-file
    python-platform torch-backend index default-index i|index-url extra-index-url f|find-links index-strategy
    keyring-provider P|upgrade-package resolution prerelease fork-strategy exclude-newer exclude-newer-package
    reinstall-package link-mode C|config-setting no-build-package no-binary-package no-build-isolation-package
    cache-dir refresh-package p|python python-preference color allow-insecure-host directory project config-file
    pip-args`,
};

/** Also reads `pipx run`, which calls --from --spec. */
export const uvx: Runner = (args, variables) => {
  const leading = leadingOptions(args, UVX);
  if (!leading) return "unknown-option";
  const { values, rest } = leading;
  const indexes = values("index default-index index-url extra-index-url find-links pip-args config-file");
  if (indexes.some((index) => !/^https:\/\/pypi\.org\/simple\/?$/.test(index))) return "other-registry";
  if (variables.some((name) => /^(UV|PIP)_(\w*INDEX(_URL)?|FIND_LINKS|CONFIG_FILE)$/.test(name)))
    return "other-registry";
  const steering =
    "constraints overrides resolution exclude-newer exclude-newer-package with-editable with-requirements";
  const isSteered = variables.some((name) => /^(UV|PIP)_(CONSTRAINT|OVERRIDE|RESOLUTION|EXCLUDE_NEWER)$/.test(name));
  if (isSteered || values(steering).length > 0) return "other-resolution";
  const [program, ...own] = rest;
  if (!program) return "no-package";

  const source = values("from spec").at(-1);
  const beside = values("with").flatMap((list) => list.split(/,\s*(?=[a-z])(?![^[]*\])/i));
  // An interpreter runs the user's own code, unless it is asked for a module of the package.
  const runsOther = source ? RUNS_OTHER_CODE.test(program) : /^(python[\d.]*|sh|bash)(@|$)/.test(program);
  const isOwnCode = (runsOther || program.endsWith(".py")) && !(source && own[0] === "-m");
  const named = [...(source ? [source] : isOwnCode ? [] : [program]), ...beside].map(pythonPackage);
  return { packages: isOwnCode ? ["local-command", ...named] : namesakeFirst(named, program), args: own };
};

function pythonPackage(written: string): Identity | Unidentified {
  if (/[$%]/.test(written)) return "variable";
  const requirement =
    /^([a-z\d][\w.-]*)(?:\[[\w,.-]*\])?(?:(?:@|===?)v?(latest|\d[\w.!+-]*)|([<>=~!][\w.*!+<>=~,-]+))?$/i;
  const [, name, exact, range] = requirement.exec(written.replace(/\s/g, "")) ?? [];
  if (!name || /\.(whl|zip|tar\.gz)$/.test(name)) return "not-from-registry";
  return packageIdentity("pypi", name, exact ?? range);
}

const DOCKER_RUN = {
  switches: `i|interactive t|tty d|detach rm init privileged read-only P|publish-all q|quiet oom-kill-disable sig-proxy
    disable-content-trust use-api-socket replace`,
  valued: `e|env env-file v|volume volumes-from volume-driver mount tmpfs p|publish expose name network net
    network-alias add-host dns dns-option dns-search h|hostname domainname ip ip6 mac-address link u|user userns
    group-add w|workdir entrypoint platform pull l|label label-file annotation m|memory memory-swap memory-reservation
    cpus c|cpu-shares cpuset-cpus pids-limit shm-size ulimit gpus device cap-add cap-drop security-opt sysctl ipc pid
    uts cgroupns cgroup-parent runtime isolation restart stop-signal stop-timeout log-driver log-opt a|attach cidfile
    health-cmd health-interval health-retries health-timeout storage-opt secret pod`,
};

export const dockerRun: Runner = (args) => {
  const leading = leadingOptions(args, DOCKER_RUN);
  if (!leading) return "unknown-option";
  const [image = "", ...own] = leading.rest;
  if (/[$%]/.test(image)) return "variable";
  if (!/^[a-z\d][\w.:/-]*(@sha256:[a-f\d]{64})?$/i.test(image)) return "no-package";
  const variables = leading.values("env").map((assignment) => assignment.split("=", 1).join());
  const entrypoint = leading.values("entrypoint").at(-1)?.split("/").at(-1);
  // An empty one makes the arguments the command.
  const isOwnCode = entrypoint === "" || RUNS_OTHER_CODE.test(entrypoint ?? "");
  const identity = packageIdentity("oci", image);
  return { packages: isOwnCode ? ["local-command", identity] : [identity], args: own, variables };
};

const DNX = {
  switches: "y|yes prerelease allow-roll-forward disable-parallel ignore-failed-sources interactive",
  valued: "version source add-source configfile v|verbosity",
};

/** Unlike the others, dnx takes its own options after the package too, up to a `--`. */
export const dnx: Runner = (args) => {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const before = leadingOptions(args.slice(0, end), DNX);
  if (!before) return "unknown-option";
  const [written = "", ...following] = before.rest;
  const after = leadingOptions(following, DNX);
  if (!after || after.rest.some((word) => /^--(version|(add-)?source|configfile|prerelease)/.test(word))) {
    return "unknown-option";
  }
  const values = (names: string) => [...before.values(names), ...after.values(names)];
  const sources = values("source add-source configfile");
  if (sources.some((source) => source !== "https://api.nuget.org/v3/index.json")) return "other-registry";

  const [, name, version = values("version").at(-1)] = /^(\w[\w.-]*)(?:@(.+))?$/.exec(written) ?? [];
  if (/[$%]/.test(written + version)) return "variable";
  if (!name || !/^[\w.+*,()[\]-]*$/.test(version ?? "")) return "no-package";
  if (!version && values("prerelease").length > 0) return "other-resolution";
  return { packages: [packageIdentity("nuget", name, version)], args: [...after.rest, ...args.slice(end + 1)] };
};
