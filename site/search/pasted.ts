// Reads a pasted package, command, configuration or URL. It needs every kind's descriptor, so browsers load it late.
import { parseArgsStringToArgv } from "string-argv";
import { componentIdOf, isEndpoint, packageIdentity } from "../../scoring/identity.ts";
import { PACKAGE_KINDS, PackageKindId, RUNNERS } from "../../scoring/kinds/index.ts";
import type { Named } from "../../scoring/kinds/kind.ts";
import { leadingOptions } from "../../scoring/kinds/options.ts";
import { BRIDGES } from "../../scoring/kinds/runner.ts";
import { bareAddress } from "./addresses.ts";

const MAX_WORDS = 100;
const INSTALLS = /^(install|i|add|pull)$/;
const ADDRESS = /^([\w+]+:\/\/\S+|[\w.-]+\.[a-z]{2,}(:\d+)?(\/\S*)?)$/i;

export interface Pasted {
  /** The ids of the components that it may name. */
  ids: string[];
  /** The addresses in it, as written. */
  urls: string[];
  /** What to look for in words if none of those is listed. It leaves out options, and so keys. */
  names: string[];
}

/** Undefined for ordinary words. */
export function readPasted(text: string): Pasted | undefined {
  const words = wordsIn(text);
  const urls = words.filter(isEndpoint);
  const run = packagesRunBy(words)?.filter((id) => !BRIDGES.test(id));
  const ownIds = run?.length ? run : words.flatMap(packagesShownAt);
  if (ownIds.length > 0) return { ids: ownIds, urls: [], names: ownIds.map((id) => id.slice(id.indexOf(":") + 1)) };
  if (urls.length > 0)
    return { ids: urls.flatMap((url) => [...idsOf(url), componentIdOf(url) ?? []].flat()), urls, names: [] };

  const installs = words.findIndex((word, at) => at > 0 && INSTALLS.test(word));
  const isInstall = installs > 0 && installs < 3 && words.slice(installs + 1).filter(isOperand).length === 1;
  const named = isInstall
    ? words.slice(installs + 1).filter(isOperand)
    : words.filter((word) => /^@|\/.*[-@]/.test(word));
  const written = words.length === 1 ? words[0] : named[0];
  if (!written) return undefined;
  const ids = idsOf(written);
  const name = (ids[0] ?? written).replace(/^\w+:/, "");
  return { ids, urls: ADDRESS.test(written) ? [written] : [], names: words.length === 1 ? [name] : words };
}

const isOperand = (word: string) => !word.startsWith("-");

/** The words of a command line. Of a client's JSON, the values, which then read as one. */
function wordsIn(text: string): string[] {
  const line = text.replace(/[“”`]/g, '"').replace(/[‘’]/g, "'").replace(/\\\s/g, " ");
  const words = /"\w+"\s*:/.test(line)
    ? [...line.matchAll(/"([^"]*)"(\s*:)?/g)].flatMap(([, value = "", isKey]) => (isKey ? [] : value))
    : parseArgsStringToArgv(line);
  return words
    .flatMap((word) => word.split(/\s+/))
    .map((word) => word.replace(/^[<([]|[>),;]{1,3}$|\.$/g, ""))
    .filter(Boolean)
    .slice(0, MAX_WORDS);
}

/** What the first runner among the words would start, as `audit` reads it. */
function packagesRunBy(words: string[]): string[] | undefined {
  for (const [at, path] of words.entries()) {
    for (const count of [1, 2, 3]) {
      const program = [path.replace(/^.*[/\\]|\.(exe|cmd)$/gi, ""), ...words.slice(at + 1, at + count)].join(" ");
      const runner = RUNNERS.find(({ programs }) => programs.test(program.toLowerCase()));
      if (!runner) continue;
      const run = runner.read({
        program,
        args: words.slice(at + count),
        variables: [],
        options: (leading) => leadingOptions(leading, runner.options),
        npmSpec: (written) => namedAs("npm", written) ?? "no-package",
      });
      const [main] = typeof run === "string" ? [] : run.packages;
      return typeof main === "object" ? [packageIdentity(runner.kind, main.identifier).id] : [];
    }
  }
  return undefined;
}

/** The package whose page on a registry's website this is. */
function packagesShownAt(url: string): string[] {
  const address = bareAddress(url).replace(/%40/g, "@").replace(/%2f/g, "/");
  return PackageKindId.options.flatMap((kind) => {
    const name = PACKAGE_KINDS[kind].page?.exec(address)?.groups?.name;
    return name ? idsOf(`${kind}:${name}`) : [];
  });
}

function namedAs(kind: PackageKindId, written: string): Named | undefined {
  const identifier = PACKAGE_KINDS[kind].target.pattern.exec(written)?.groups?.name;
  return identifier ? { identifier } : undefined;
}

/** With no kind before it, a name may be of any kind that allows its spelling. */
function idsOf(written: string): string[] {
  const [, prefix = "", rest = ""] = /^(\w+):(.+)$/.exec(written) ?? [];
  const stated = PackageKindId.safeParse(prefix.toLowerCase()).data;
  return (stated ? [stated] : PackageKindId.options).flatMap((kind) => {
    const named = namedAs(kind, stated ? rest : written);
    return named ? packageIdentity(kind, named.identifier).id : stated ? `${kind}:${rest}` : [];
  });
}
