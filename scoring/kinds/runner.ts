// A runner is the program with which a client starts a package, such as npx or docker.

import { z } from "zod";
import type { Input } from "../listing.ts";
import type { Named } from "./kind.ts";

/** Why an entry's words do not name a published component. */
export const Unidentified = z.enum([
  "local-command",
  "shell-script",
  "too-complex",
  "unknown-option",
  "no-package",
  "misplaced-value",
  "not-from-registry",
  "other-registry",
  "other-resolution",
  "variable",
  "not-http",
  "extension",
  "wrapped",
]);

export type Unidentified = z.infer<typeof Unidentified>;

/** A runner's options, each as its long name, or as "p|package" where it has a short one too. */
export interface Grammar {
  switches: string;
  valued: string;
}

export interface Leading {
  /** Every value given to any of `names`, which are separated by spaces. A switch's value is empty. */
  values(names: string): string[];
  /** From the first word that is not an option. */
  rest: string[];
}

/** A command line that calls a runner. The parsers come with it, because npm's needs Node and this folder does not. */
export interface Call {
  /** The words that matched `Runner.programs`. */
  program: string;
  args: string[];
  /** The names of the variables that are set. */
  variables: string[];
  /** Splits the runner's options from what follows them. Undefined at an option that its grammar lacks. */
  options(words: string[]): Leading | undefined;
  /** A package as npm's own parser reads it. */
  npmSpec(written: string): Named | Unidentified;
}

/** What a runner starts: the package that holds the program first, then any installed beside it. */
export interface Run {
  packages: (Named | Unidentified)[];
  args: string[];
  /** For a runner that passes on only some variables: each as NAME, or as NAME=VALUE. */
  assignments?: string[];
  /** It starts files that are on the machine already, which need not be those that were published. */
  isCopy?: boolean;
}

export interface Runner {
  /** How a client's configuration calls it, in up to three words. */
  programs: RegExp;
  options: Grammar;
  /** The variables that change what it installs, or from where. */
  steeredBy: RegExp;
  /** The identifiers that it cannot take for an option, a path or a URL. */
  safeName: RegExp;
  /** For `audit`: what a configured command would run. */
  read(call: Call): Run | Unidentified;
  /** Of a listing's words, those that apply. Without this, none of those for the runner do. */
  applied?(words: Words): Words;
  /** The variables that a listing's options for the runner set. */
  variablesIn?(options: Input[]): Input[];
  /** For the site: the command that does what the sandbox does. Undefined where that cannot be said. */
  command(start: Start): [program: string, ...args: string[]] | undefined;
}

export interface Words {
  runner: string[];
  arguments: string[];
}

/** A launch of one release, which `target` names as the runner spells it. */
export interface Start extends Words, Named {
  target: string;
  variables: Record<string, string>;
  /** What the sandbox started it by. Absent until it has been run. */
  entry?: { program?: string; module?: string };
}

export const PLAIN_NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;

/** With a package named apart, the program can be any on PATH. These run code that the package does not hold. */
export const RUNS_OTHER_CODE =
  /^(node|bun|bunx|deno|tsx|ts-node|npm|npx|pnpm|pnpx|yarn|uv|uvx|pipx|python[\d.]*|(ba|z|da|a)?sh|cmd|pwsh|powershell|env|docker)(@|$)/;

/** The packages that connect a client to a server elsewhere. */
export const BRIDGES = /^(npm:(mcp-remote|supergateway|mcp-proxy)|pypi:mcp-proxy|oci:.*\/(supergateway|mcp-proxy))$/;

export const hasVariable = (written: string) => /[$%]/.test(written);

/** Of several packages, the one that is named like the program holds it. */
export function namesakeFirst(packages: Run["packages"], program: string): Run["packages"] {
  const isNamesake = (one: Run["packages"][number]) =>
    typeof one === "object" && one.identifier.split("/").at(-1) === program;
  return packages.toSorted((a, b) => Number(isNamesake(b)) - Number(isNamesake(a)));
}

/** The words before any `--`, and those after it. */
export function splitAtDashes(args: string[]): [before: string[], after: string[]] {
  const at = args.indexOf("--");
  return at < 0 ? [args, []] : [args.slice(0, at), args.slice(at + 1)];
}
