import satisfies from "semver/functions/satisfies.js";
import { atVersion, type PackageKind } from "./kind.ts";
import {
  type Call,
  hasVariable,
  namesakeFirst,
  PLAIN_NAME,
  RUNS_OTHER_CODE,
  type Run,
  splitAtDashes,
  type Unidentified,
} from "./runner.ts";
import { semanticOrder } from "./version-order.ts";

export const npm: PackageKind = {
  label: "npm",
  ecosystem: "npm",
  identify: ({ identifier, version }) => ({ name: identifier, version }),
  target: {
    pattern: /^(?<name>(?:@[\w.~-]+\/)?[\w~-][\w.~-]*)(?:@(?<version>[\w.+^~<>=*| -]+))?$/,
    example: "@scope/name@1.2.3",
    of: atVersion,
  },
  page: /^npmjs\.com\/package\/(?<name>(@[^/]+\/)?[^/]+)/,
  versions: {
    order: semanticOrder,
    // To npm, 1.0 is a range.
    pins: (wanted, { version }) => wanted === version,
    inRange: satisfies,
    resolvesRanges: true,
  },
  runner: {
    programs: /^(npx|bunx|pnpx|pnpm dlx|yarn dlx|bun x|npm (exec|x))$/,
    options: {
      switches: `y|yes n|no q|quiet s|silent d|verbose prefer-online prefer-offline offline ignore-scripts ignore-existing
    legacy-peer-deps force bun`,
      valued: `p|package c|call registry reg cache prefix userconfig globalconfig loglevel node-options w|workspace shell
    script-shell tag before min-release-age allow-build reporter`,
    },
    steeredBy: /^NPM_CONFIG_/i,
    safeName: PLAIN_NAME,
    read,
    applied: (words) => ({ ...words, runner: words.runner.filter((word) => /^\w[\w.-]*$/.test(word)) }),
    command: ({ target, entry, arguments: own }) =>
      entry?.program ? ["npx", "-y", "--package", target, entry.program, ...own] : ["npx", "-y", target, ...own],
  },
};

function read({ program: runner, args, variables, options, npmSpec }: Call): Run | Unidentified {
  // Unlike npx, `npm exec` takes its own options after the package too, up to a `--`.
  const [, ...following] = (runner.startsWith("npm ") && options(splitAtDashes(args)[0])?.rest) || [];
  const leading = options(args);
  if (!leading || following.some((word) => word.startsWith("-"))) return "unknown-option";
  const { values, rest } = leading;
  if (values("call").length > 0) return "shell-script";
  const redirected = variables.some((name) => /^(npm|bun|yarn)_.*(registry(_server)?|userconfig)$/i.test(name));
  if (redirected || args.some((word) => /^--@[^/]+:registry/.test(word))) return "other-registry";
  if (values("registry reg userconfig globalconfig").length > 0) return "other-registry";
  const isSteered = variables.some((name) => /^npm_config_(tag|before|min.release.age|package|call)$/i.test(name));
  if (isSteered || values("tag before min-release-age").length > 0) return "other-resolution";

  const [program, ...own] = rest;
  if (!program) return "no-package";
  const packageOf = (written: string) => (hasVariable(written) ? "variable" : npmSpec(written));
  const named = values("package").map(packageOf);
  const isOwnCode = named.length > 0 && (RUNS_OTHER_CODE.test(program) || /[/\\]/.test(program));
  const packages = named.length === 0 ? [packageOf(program)] : namesakeFirst(named, program);
  return {
    packages: isOwnCode ? ["local-command", ...packages] : packages,
    args: own[0] === "--" ? own.slice(1) : own,
  };
}

export function unscoped(name: string): string {
  return name.slice(name.indexOf("/") + 1);
}

type Program = [program: string, script: string];

/** For the sandbox: the program that the listing's words name, or else npx's choice, or else the likeliest. */
export function npxProgram(name: string, programs: Program[], words: string[]) {
  const isSole = new Set(programs.map(([, script]) => script)).size === 1;
  const byDefault = programs.find(([program]) => program === unscoped(name)) ?? (isSole ? programs[0] : undefined);
  const asListed = programs.find(([program]) => words.includes(program)) ?? byDefault;
  const chosen = asListed ?? programs.find(([program]) => program.includes("mcp"));
  return chosen && { program: chosen[0], script: chosen[1], isDefault: chosen === byDefault, isGuess: !asListed };
}
