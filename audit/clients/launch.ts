import { parseArgsStringToArgv } from "string-argv";
import { packageIdentity } from "../../scoring/identity.ts";
import { type PackageKindId, RUNNERS } from "../../scoring/kinds/index.ts";
import type { Named } from "../../scoring/kinds/kind.ts";
import { leadingOptions } from "../../scoring/kinds/options.ts";
import { BRIDGES, type Run } from "../../scoring/kinds/runner.ts";
import type { Role } from "../report.ts";
import { sandboxInputs } from "./inputs.ts";
import { npmSpec } from "./npm-spec.ts";
import type { Variables } from "./settings.ts";
import { remoteUse, type Use, unknownUse } from "./use.ts";

/** Far more shells and wrappers inside one another than any real entry has. */
const MAX_LAYERS = 8;
const MAX_WORDS = 500;
const MAX_WORD_LENGTH = 8192;

interface Launch {
  argv: string[];
  variables: Variables;
  layer: number;
}

/** What a configured command would run, worked out from its words alone. */
export function usesOfCommand(command: string, args: string[], variables: Variables): Use[] {
  // Some clients take a whole command line here, yet a Windows path can hold spaces too.
  const isLine = /\s/.test(command) && !/^([a-z]:)?[/\\](?!.* [-/])/i.test(command);
  const launch = { argv: [command, ...args], variables, layer: 0 };
  return isLine ? usesOfScript(command, launch, args) : usesOfLaunch(launch);
}

function usesOfLaunch(launch: Launch): Use[] {
  const { argv, variables, layer } = launch;
  if (layer > MAX_LAYERS || argv.length > MAX_WORDS || argv.some(({ length }) => length > MAX_WORD_LENGTH)) {
    return [unknownUse("too-complex")];
  }
  const [path = "", ...args] = argv;
  const inner = (words: string[], set: Variables = {}) =>
    usesOfLaunch({ argv: words, variables: { ...variables, ...set }, layer: layer + 1 });

  if (/^\w+=/.test(path)) return inner(args, assigned([path], {}));
  // A program beside the configuration is the project's own, whatever it is called.
  if (/^\.|^\$\{workspace/.test(path)) return [unknownUse("local-command")];
  const program = path
    .slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1)
    .replace(/\.(exe|cmd|bat|ps1)$/i, "")
    .toLowerCase();

  if (program === "env" || program === "exec") return inner(args);
  if (program === "wsl") {
    return inner(leadingOptions(args, { switches: "e|exec", valued: "d|distribution u|user cd" })?.rest ?? []);
  }
  const script = scriptOf(program, args);
  if (script) {
    // To cmd, a single quote is a letter like any other.
    if (program === "cmd" && script.some((word) => word.includes("'"))) return [unknownUse("shell-script")];
    if (script.length === 1) return usesOfScript(script.join(), launch);
    return script.some((word) => /[&|<>;`\n]|(^|\$)\(/.test(word)) ? [unknownUse("shell-script")] : inner(script);
  }

  for (const count of [0, 1, 2]) {
    const words = [program, ...args.slice(0, count)].join(" ");
    const runner = RUNNERS.find(({ programs }) => programs.test(words));
    if (!runner) continue;
    const options = (leading: string[]) => leadingOptions(leading, runner.options);
    const run = runner.read({
      program: words,
      args: args.slice(count),
      variables: Object.keys(variables),
      options,
      npmSpec,
    });
    return typeof run === "string" ? [unknownUse(run)] : usesOfRun(runner.kind, run, launch);
  }
  return [unknownUse("local-command")];
}

/** The words that a shell was told to run. */
function scriptOf(program: string, args: string[]): string[] | undefined {
  const after = (flag: RegExp, count = args.length) => {
    const at = args.findIndex((word) => flag.test(word));
    const onlyOptionsBefore = args.slice(0, at).every((word) => /^([-/][a-z]+(:\w+)?|--\w+|bypass)$/i.test(word));
    return at >= 0 && onlyOptionsBefore ? args.slice(at + 1, at + 1 + count) : undefined;
  };
  if (program === "cmd") return after(/^\/[ck]$/i);
  if (program === "powershell" || program === "pwsh") return after(/^-c(ommand)?$/i);
  return /^(ba|z|da|fi)?sh$/.test(program) ? after(/^-[il]*c$/, 1) : undefined;
}

/** Only a single plain command is understood. Anything more could run what we do not see. */
function usesOfScript(script: string, { variables, layer }: Launch, more: string[] = []): Use[] {
  if (script.length > MAX_WORD_LENGTH) return [unknownUse("too-complex")];
  // A word that goes on after its closing quote is one word to a shell and two to the parser, so its quote is left in.
  const unquoted = script.replace(/(?:"[^"]*"|'[^']*')(\S?)/g, (_quoted, next) => next && '"');
  if (/[&|<>;()"']/.test(unquoted) || /`|\$\(|\\["']|\n/.test(script.trim())) return [unknownUse("shell-script")];
  return usesOfLaunch({ argv: [...parseArgsStringToArgv(script), ...more], variables, layer: layer + 1 });
}

function usesOfRun(kind: PackageKindId, { args, assignments, ...run }: Run, launch: Launch): Use[] {
  const packages = run.packages.map((one) =>
    typeof one === "string"
      ? one
      : isLikeKey(one)
        ? "misplaced-value"
        : packageIdentity(kind, one.identifier, one.version),
  );
  const [main] = packages;
  const wrapped = typeof main === "object" ? wrappedBy(main.id, args, launch) : undefined;
  const { inputs, handling } = sandboxInputs(
    args,
    assignments ? assigned(assignments, launch.variables) : launch.variables,
  );
  const uses = packages.map((identity, index): Use => {
    if (typeof identity === "string") return unknownUse(identity);
    const role: Role = index > 0 ? "extra" : wrapped ? "wrapper" : "server";
    const declaration = { ...identity, transport: "stdio" as const };
    return role === "server" ? { role, declaration: { ...declaration, ...inputs }, handling } : { role, declaration };
  });
  return [...(wrapped ?? []), ...uses];
}

/** Reads words of the form NAME=VALUE. A name alone takes its value from `outer`. */
function assigned(words: string[], outer: Variables): Variables {
  const pairs = words.map((word) => /^([^=]*)(?:=(.*))?$/s.exec(word) ?? []);
  return Object.fromEntries(
    pairs.map(([, name = "", value]) => [name, value ?? (Object.hasOwn(outer, name) ? outer[name] : undefined)]),
  );
}

/** A key that slipped into a package's place must be neither shown nor sent to a registry. */
function isLikeKey({ identifier }: Named): boolean {
  const runs = identifier.includes("/") ? [] : (identifier.replace(/@sha256:\w+$/, "").match(/[a-z\d]{20,}/gi) ?? []);
  return runs.some((run) => /\d[a-z]+\d/i.test(run) || /([A-Z][a-z]?){6}/.test(run) || run.length >= 32);
}

const LAUNCHERS =
  /^(npm:(tsx|ts-node|node|bun|deno|dotenv-cli|cross-env|envmcp|@dotenvx\/dotenvx|@smithery\/cli)|pypi:(mcp|fastmcp|uv)|oci:docker\.io\/library\/(node|python))$/;
/** A bridge's options whose value is a URL, but not the server's. */
const OTHER_URL = /^--(resource|host|baseUrl|cors|allow-origin|token-url|header|headers)$/;

/** What a package connects to or starts, if it is a wrapper and not a server itself. */
function wrappedBy(id: string, args: string[], launch: Launch): Use[] | undefined {
  if (LAUNCHERS.test(id)) return [unknownUse("wrapped")];
  if (!BRIDGES.test(id)) return undefined;
  const command = args[args.indexOf("--stdio") + 1];
  if (args.includes("--stdio") && command) return usesOfScript(command, launch);
  // mcp-proxy starts a command too, and a URL among that command's arguments is not the server.
  const startsCommand = args.includes("--") || !/^(-|https?:\/\/)/i.test(args[0] ?? "");
  if (id === "npm:mcp-proxy" || (id.endsWith("mcp-proxy") && startsCommand)) return [unknownUse("wrapped")];
  const urls = args.filter((word, index) => /^https?:\/\//i.test(word) && !OTHER_URL.test(args[index - 1] ?? ""));
  const [url] = urls;
  if (!url || urls.length > 1) return [unknownUse("wrapped")];
  return [remoteUse(url, args.some((word) => /^(--sse|sse-only|sse-first)$/.test(word)) ? "sse" : undefined)];
}
