// Programs that start another, or that run a package without being its kind's runner.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isRecord } from "../../checks/facts/served.ts";
import { readInput } from "../../crawler/read-input.ts";
import { leadingOptions } from "../../scoring/kinds/options.ts";
import { hasVariable, type Run, splitAtDashes, type Unidentified } from "../../scoring/kinds/runner.ts";
import { parseJsonDocument } from "./document.ts";
import { npmSpec } from "./npm-spec.ts";

/** Managers of versions and of secrets, which run what follows a `--`. */
const PREFIXES = /^(mise (x|exec)|fnm exec|aws-vault exec|(op|doppler|infisical|dotenvx|bws) run)$/;

/** The command that a program was told to start, if starting one is all that it does. */
export function commandInside(program: string, args: string[]): string[] | undefined {
  if (program === "env" || program === "exec") return args[0] === "--" ? args.slice(1) : args;
  if (program === "wsl")
    return leadingOptions(args, { switches: "e|exec", valued: "d|distribution u|user cd" })?.rest ?? [];
  if (/^(asdf exec|volta run)$/.test(`${program} ${args[0]}`) && !args[1]?.startsWith("-")) return args.slice(1);
  const [own, command] = splitAtDashes(args);
  // With these, it runs or installs something besides.
  const doesMore = own.some((word) => /^(-c|--command)(=|$)/.test(word) || (program === "mise" && word.includes(":")));
  return PREFIXES.test(`${program} ${own[0]}`) && command.length > 0 && !doesMore ? command : undefined;
}

/** The words that a shell was told to run. */
export function scriptOf(program: string, args: string[]): string[] | undefined {
  const after = (flag: RegExp, count = args.length) => {
    const at = args.findIndex((word) => flag.test(word));
    const onlyOptionsBefore = args.slice(0, at).every((word) => /^([-/][a-z]+(:\w+)?|--\w+|bypass)$/i.test(word));
    return at >= 0 && onlyOptionsBefore ? args.slice(at + 1, at + 1 + count) : undefined;
  };
  if (program === "cmd") return after(/^\/[ck]$/i);
  if (program === "powershell" || program === "pwsh") return after(/^-c(ommand)?$/i);
  return /^(ba|z|da|fi)?sh$/.test(program) ? after(/^-[il]*c$/, 1) : undefined;
}

/** `deno run npm:NAME`. Deno's options take a value only after an equals sign, apart from those that change what is loaded. */
export function denoRun([subcommand = "", ...rest]: string[]): Run | Unidentified | undefined {
  const words = /^(run|x)$/.test(subcommand) ? rest : [subcommand, ...rest];
  const at = words.findIndex((word) => !word.startsWith("-"));
  const written = /^npm:((?:@[^/]+\/)?[^/]+)/.exec(words[at] ?? "")?.[1];
  if (!written) return undefined;
  const isKnown = (word: string) =>
    /^(-[ARWNESqy]+(=|$)|--(allow|deny|no|unstable)-|--(quiet|yes|reload|node-modules-dir)\b)/.test(word);
  if (!words.slice(0, at).every(isKnown)) return "unknown-option";
  return { packages: [hasVariable(written) ? "variable" : npmSpec(written)], args: words.slice(at + 1) };
}

/** `node …/node_modules/NAME/…`. Only the copy itself can say which version it is. */
export function installedRun(args: string[], folder: string): Run | undefined {
  const grammar = {
    switches: "enable-source-maps use-system-ca",
    valued: "r|require import loader env-file max-old-space-size",
  };
  const [script = "", ...own] = leadingOptions(args, grammar)?.rest ?? [];
  const path = script.replaceAll("\\", "/").replace(/^\$\{workspace(Folder|Root)\}/, ".");
  const [, root, identifier] =
    /^((?:.*\/)?node_modules\/((?:@[\w.-]+\/)?\w[\w.-]*))(?:\/(?!.*\.\.\/).*)?$/.exec(path) ?? [];
  if (!root || !identifier) return undefined;

  const file = join(resolve(folder, root), "package.json");
  const manifest = existsSync(file) ? parseJsonDocument(readInput(file), file).value : undefined;
  const isIt = isRecord(manifest) && manifest.name === identifier && /^\d[\w.+-]*$/.test(String(manifest.version));
  return { packages: [{ identifier, version: isIt ? String(manifest.version) : undefined }], args: own, isCopy: true };
}
