import { compare, satisfies, valid, validRange } from "@renovatebot/pep440";
import { atVersion, type Named, type PackageKind, pinsLoosely } from "./kind.ts";
import {
  type Call,
  hasVariable,
  namesakeFirst,
  PLAIN_NAME,
  RUNS_OTHER_CODE,
  type Run,
  type Runner,
  type Start,
  type Unidentified,
} from "./runner.ts";

/** PEP 503. */
export const normaliseName = (name: string) => name.toLowerCase().replace(/[-_.]+/g, "-");

export const pypi: PackageKind = {
  label: "PyPI",
  ecosystem: "PyPI",
  identify: ({ identifier, version }) => ({ name: normaliseName(identifier), version }),
  target: {
    pattern: /^(?<name>[a-z\d][\w.-]*)(?:(?:@|==)(?<version>[\w.!+-]+))?$/i,
    example: "name@1.2.3",
    of: atVersion,
  },
  page: /^pypi\.org\/project\/(?<name>[^/]+)/,
  versions: {
    order: (a, b) => (valid(a) && valid(b) ? compare(a, b) : undefined),
    pins: pinsLoosely,
    inRange: (version, range) => valid(version) !== null && validRange(range) && satisfies(version, range),
  },
  runner: {
    programs: /^(uvx|uv tool run|pipx run)$/,
    options: {
      switches: `isolated lfs U|upgrade reinstall compile-bytecode n|no-cache refresh managed-python q|quiet v|verbose
    system-certs native-tls offline preview`,
      valued: `from spec w|with with-editable with-requirements c|constraints b|build-constraints overrides env-file
    python-platform torch-backend index default-index i|index-url extra-index-url f|find-links index-strategy
    keyring-provider P|upgrade-package resolution prerelease fork-strategy exclude-newer exclude-newer-package
    reinstall-package link-mode C|config-setting no-build-package no-binary-package no-build-isolation-package
    cache-dir refresh-package p|python python-preference color allow-insecure-host directory project config-file
    pip-args`,
    },
    steeredBy: /^(UV|PIP)_/i,
    safeName: PLAIN_NAME,
    read,
    applied: (words) => words,
    command,
  },
};

/** Also reads `pipx run`, which calls --from --spec. */
function read({ args, variables, options }: Call): Run | Unidentified {
  const leading = options(args);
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
}

function pythonPackage(written: string): Named | Unidentified {
  if (hasVariable(written)) return "variable";
  const requirement =
    /^([a-z\d][\w.-]*)(?:\[[\w,.-]*\])?(?:(?:@|===?)v?(latest|\d[\w.!+-]*)|([<>=~!][\w.*!+<>=~,-]+))?$/i;
  const [, name, exact, range] = requirement.exec(written.replace(/\s/g, "")) ?? [];
  if (!name || /\.(whl|zip|tar\.gz)$/.test(name)) return "not-from-registry";
  return { identifier: name, version: exact ?? range };
}

/** The extras that the listing's runtime arguments ask for, as in `--from name[mcp]`. */
export function requestedExtras(words: string[], name: string): string {
  const requests = words.map((word) => /^(?:--from=)?([\w.-]+)(\[[\w, .-]+\])/.exec(word));
  return requests.find((request) => request?.[1] && normaliseName(request[1]) === name)?.[2] ?? "";
}

/** What an installed project can be started by. */
interface Offered {
  scripts: string[];
  /** The packages that have a `__main__`. */
  modules: string[];
  /** Whether it holds the package or module at the top of this dotted name. */
  holds(module: string): boolean;
}

/**
 * What the listing's words name (`-m` and one of its own modules, or one of its scripts); else the script named after
 * the project, as uvx runs; else the one that looks like the server; else a `__main__`.
 */
export function uvxProgram(
  name: string,
  { scripts, modules, holds }: Offered,
  words: string[],
): { program?: string; module?: string; args: string[] } | undefined {
  const [, listed = "", ...args] = words.includes("-m") ? words.slice(words.indexOf("-m")) : [];
  // Any other, such as timeit, would run whatever the listing goes on to say.
  if (/^\w[\w.]*$/.test(listed) && holds(listed)) return { module: listed, args };
  const sole = (names: string[]) => (names.length === 1 ? names[0] : undefined);
  const namesake = (names: string[]) => names.find((candidate) => normaliseName(candidate) === name);

  const named = words.findIndex((word, at) => scripts.includes(word) && words[at - 1] !== "--from");
  const script =
    words[named] ??
    namesake(scripts) ??
    sole(scripts.filter((candidate) => /mcp/i.test(candidate))) ??
    sole(scripts.filter((candidate) => /serve/i.test(candidate))) ??
    sole(scripts);
  if (script) return { program: script, args: named < 0 ? [] : words.slice(named + 1) };
  const module = namesake(modules) ?? sole(modules);
  return module ? { module, args: [] } : undefined;
}

function command({ identifier, version, target, runner, arguments: own, entry }: Start): ReturnType<Runner["command"]> {
  const name = normaliseName(identifier);
  const chosen = uvxProgram(name, entry ? offeredBy(entry) : presumed(identifier, runner), runner);
  if (!chosen) return undefined;
  const { program, module = "", args } = chosen;
  const extras = requestedExtras(runner, name);
  if (program === identifier && !extras) return ["uvx", target, ...args, ...own];
  const source = `${identifier}${extras}${version ? `==${version}` : ""}`;
  return ["uvx", "--from", source, ...(program ? [program] : ["python", "-m", module]), ...args, ...own];
}

function offeredBy({ program, module }: NonNullable<Start["entry"]>): Offered {
  return { scripts: program ? [program] : [], modules: module ? [module] : [], holds: (other) => other === module };
}

/** Until a project has been run, only names that are spelled like its own are taken to be its own. */
function presumed(identifier: string, words: string[]): Offered {
  const stemOf = (name: string) => normaliseName(name).split("-", 1).join();
  const holds = (other: string) => stemOf(other) === stemOf(identifier);
  const named = words.filter((word) => /^\w[\w-]*$/.test(word) && holds(word));
  return { scripts: words.includes("-m") ? [] : [identifier, ...named], modules: [], holds };
}
