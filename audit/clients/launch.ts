import { parseArgsStringToArgv } from "string-argv";
import { packageIdentity } from "../../scoring/identity.ts";
import { type PackageKindId, RUNNERS } from "../../scoring/kinds/index.ts";
import type { Named } from "../../scoring/kinds/kind.ts";
import { leadingOptions } from "../../scoring/kinds/options.ts";
import { BRIDGES, type Run, type Unidentified } from "../../scoring/kinds/runner.ts";
import type { Role } from "../report.ts";
import { sandboxInputs } from "./inputs.ts";
import { npmSpec } from "./npm-spec.ts";
import { innerSetting, settingsOf, type Variables } from "./settings.ts";
import { remoteUse, type Use, unknownUse } from "./use.ts";
import { commandInside, denoRun, installedRun, scriptOf } from "./wrappers.ts";

/** Far more shells and wrappers inside one another than any real entry has. */
const MAX_LAYERS = 8;
const MAX_WORDS = 500;
const MAX_WORD_LENGTH = 8192;

interface Launch {
  argv: string[];
  variables: Variables;
  layer: number;
  folder: string;
  /** The whole command. Each script in it is replaced by its words as it is read. */
  words: string[];
}

/** What a configured command would run in `folder`, and its words. Nothing is started. */
export function readCommand(argv: string[], variables: Variables, folder: string): { uses: Use[]; words: string[] } {
  const [command, ...args] = argv;
  if (command === undefined) return { uses: [], words: [] };
  // Some clients take a whole command line here, yet a Windows path can hold spaces too.
  const isLine = /\s/.test(command) && !/^([a-z]:)?[/\\](?!.* [-/])/i.test(command);
  const launch = { argv, variables, layer: 0, folder, words: [...argv] };
  return { uses: isLine ? usesOfScript(command, launch, args) : usesOfLaunch(launch), words: launch.words };
}

function usesOfLaunch(launch: Launch): Use[] {
  const { argv, variables, layer } = launch;
  if (layer > MAX_LAYERS || argv.length > MAX_WORDS || argv.some(({ length }) => length > MAX_WORD_LENGTH)) {
    return [unknownUse("too-complex")];
  }
  const [path = "", ...args] = argv;
  const inner = (words: string[], set: Variables = {}) =>
    usesOfLaunch({ ...launch, argv: words, variables: { ...variables, ...set }, layer: layer + 1 });

  if (/^\w+=/.test(path)) return inner(args, assigned([path], {}));
  // A program beside the configuration is the project's own, whatever it is called.
  if (/^\.|^\$\{workspace/.test(path)) return [unknownUse("local-command")];
  const program = path
    .slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1)
    .replace(/\.(exe|cmd|bat|ps1)$/i, "")
    .toLowerCase();

  const started = commandInside(program, args);
  if (started) return inner(started);
  const script = scriptOf(program, args);
  if (script) {
    // To cmd, a single quote is a letter like any other.
    if (program === "cmd" && script.some((word) => word.includes("'"))) return [unknownUse("shell-script")];
    if (script.length === 1) return usesOfScript(script.join(), launch);
    return script.some((word) => /[&|<>;`\n]|(^|\$)\(/.test(word)) ? [unknownUse("shell-script")] : inner(script);
  }

  const direct =
    program === "deno" ? denoRun(args) : program === "node" ? installedRun(args, launch.folder) : undefined;
  const [kind, run] = direct ? (["npm", direct] as const) : runnersRun(program, args, variables);
  return typeof run === "string" ? [unknownUse(run)] : usesOfRun(kind, run, launch);
}

function runnersRun(program: string, args: string[], variables: Variables): [PackageKindId, Run | Unidentified] {
  for (const runner of RUNNERS) {
    const options = (leading: string[]) => leadingOptions(leading, runner.options);
    // Options can stand before a subcommand too, as in `pnpm --silent dlx`.
    const at = args.length - (options(args)?.rest.length ?? args.length);
    for (const count of [0, 1, 2]) {
      const words = [program, ...args.slice(at, at + count)].join(" ");
      if (!runner.programs.test(words)) continue;
      const call = { program: words, args: args.toSpliced(at, count), variables: Object.keys(variables) };
      return [runner.kind, runner.read({ ...call, options, npmSpec })];
    }
  }
  return ["npm", "local-command"];
}

/** Only a single plain command is understood. Anything more could run what we do not see. */
function usesOfScript(script: string, launch: Launch, more: string[] = []): Use[] {
  if (script.length > MAX_WORD_LENGTH) return [unknownUse("too-complex")];
  const argv = parseArgsStringToArgv(script);
  if (launch.words.includes(script)) launch.words.splice(launch.words.indexOf(script), 1, ...argv);
  // A word that goes on after its closing quote is one word to a shell and two to the parser, so its quote is left in.
  const unquoted = script.replace(/(?:"[^"]*"|'[^']*')(\S?)/g, (_quoted, next) => next && '"');
  if (/[&|<>;()"']/.test(unquoted) || /`|\$\(|\\["']|\n/.test(script.trim())) return [unknownUse("shell-script")];
  return usesOfLaunch({ ...launch, argv: [...argv, ...more], layer: launch.layer + 1 });
}

function usesOfRun(kind: PackageKindId, { args, assignments, isCopy, ...run }: Run, launch: Launch): Use[] {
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
    return role === "server"
      ? { role, declaration: { ...declaration, ...inputs }, handling, isCopy }
      : { role, declaration, isCopy };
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
  const headers = settingsOf(args).flatMap((one) => innerSetting(one) ?? []);
  return [remoteUse(url, headers, args.some((word) => /^(--sse|sse-only|sse-first)$/.test(word)) ? "sse" : undefined)];
}
