import { existsSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import type { LiveTarget } from "../../audit/check-live.ts";
import { guessTransport } from "../../audit/clients/use.ts";
import type { Naming } from "../../crawler/kinds/shared/target.ts";
import { packageIdentity, remoteIdentity } from "../../scoring/identity.ts";
import { InputError } from "../../scoring/input-error.ts";
import { PACKAGE_KINDS, PackageKindId } from "../../scoring/kinds/index.ts";
import { type Declaration, hasPlaceholder, type Input } from "../../scoring/listing.ts";
import { headerFromEnvironment, headerOf, splitAt } from "./credential.ts";
import type { LoginOptions } from "./login.ts";

export interface TargetOptions extends LoginOptions {
  login?: boolean;
  header?: string[];
  headerEnv?: string[];
  transport?: "streamable-http" | "sse";
  env?: string[];
  repository?: string;
}

/** `unpublished` is the path of an npm package's folder or tarball, which also gives its name and version. */
export type Component =
  | { live: LiveTarget; login?: LoginOptions }
  | { unpublished: string; naming: Omit<Naming, "declaration"> & { declaration: Launch } };
type Launch = Omit<Declaration, "id" | "kind" | "identifier">;

export type TypedTarget = Component | { file: string } | { command: string[] };

const FORMS = `a URL, KIND:NAME for a package (${PackageKindId.options.join(", ")}), an npm package's folder or .tgz, a server.json, a saved file of tools, or -- COMMAND`;
const ONLY_FOR = {
  header: "URL",
  headerEnv: "URL",
  transport: "URL",
  login: "URL",
  env: "package",
  repository: "package",
} as const;

/** `operands` stand before any `--`, and `trailing` after it. */
export function parseTarget(operands: string[], trailing: string[], options: TargetOptions): TypedTarget {
  const [written, ...extra] = operands;
  if (extra.length > 0)
    throw new InputError("check takes one target; put -- before a command or a package's arguments");
  if (written === undefined && trailing.length === 0) throw new InputError(`name a target: ${FORMS}`);

  const [prefix, rest] = splitAt(written ?? "", ":");
  const kind = PackageKindId.safeParse(prefix?.toLowerCase()).data;
  const unpublished = written === undefined || kind ? undefined : unpublishedAt(written);
  const form = kind || unpublished ? "package" : /^https?$/i.test(prefix ?? "") ? "URL" : "local";
  for (const [option, needed] of Object.entries(ONLY_FOR)) {
    if (option in options && form !== needed) {
      throw new InputError(`--${option.replace("Env", "-env")} applies only to a ${needed}`);
    }
  }

  if (written === undefined) return { command: trailing };
  if (kind) return { live: packageTarget(kind, rest, trailing, options) };
  if (unpublished) return { unpublished, naming: packageNaming(trailing, options) };
  if (trailing.length > 0) throw new InputError("only a package takes arguments after --");
  if (form === "URL") return { live: remoteTarget(written, options), login: options.login ? options : undefined };
  if (!existsSync(written) && !/\.jsonc?$/i.test(written)) {
    throw new InputError(`the target is not a file; it can be ${FORMS}`);
  }
  return { file: written };
}

/** An earlier package is started as the target is, since its settings can change its tools. No header goes with it. */
export function parseBaseline(
  written: string,
  trailing: string[],
  { env }: TargetOptions,
  target: TypedTarget,
): TypedTarget {
  const plain = parseTarget([written], [], {});
  const isPackage = (one: TypedTarget) =>
    "unpublished" in one || ("live" in one && one.live.declaration.kind !== "remote");
  return isPackage(plain) && isPackage(target) ? parseTarget([written], trailing, { env }) : plain;
}

function unpublishedAt(path: string): string | undefined {
  const isTarball = /\.(tgz|tar\.gz)$/i.test(path);
  if (/^https?:/i.test(path)) return undefined;
  if (!existsSync(path)) {
    if (isTarball) throw new InputError("no such file", { file: path });
    return undefined;
  }
  if (basename(path) === "package.json") return dirname(path);
  return isTarball || statSync(path).isDirectory() ? path : undefined;
}

function remoteTarget(written: string, { header = [], headerEnv = [], transport }: TargetOptions): LiveTarget {
  const url = URL.parse(written);
  if (hasPlaceholder(written)) throw new InputError("fill in the URL's {placeholders} first");
  if (!url) throw new InputError("the target is not a valid URL");
  const login = Buffer.from(percentDecoded(`${url.username}:${url.password}`)).toString("base64");
  const headers = [
    ...(url.username ? [headerOf("authorization", `Basic ${login}`)] : []),
    ...header.map((line) => splitAt(line, ":")).map(([name = "", value]) => headerOf(name, value)),
    ...headerEnv.map((line) => headerFromEnvironment(...splitAt(line, "="))),
  ];
  return {
    declaration: { ...remoteIdentity(written), transport: transport ?? guessTransport(url) },
    credential: headers.length > 0 ? Object.fromEntries(headers) : undefined,
  };
}

function packageTarget(kind: PackageKindId, written: string, args: string[], options: TargetOptions): LiveTarget {
  const { pattern, example } = PACKAGE_KINDS[kind].target;
  const { name, version } = pattern.exec(written)?.groups ?? {};
  if (!name) throw new InputError(`the target is not a valid package; write it like ${kind}:${example}`);
  const naming = packageNaming(args, options);
  return { ...naming, declaration: { ...packageIdentity(kind, name, version), ...naming.declaration } };
}

function packageNaming(args: string[], options: TargetOptions) {
  const environment = (options.env ?? []).map((assignment): Input => {
    const [variable, value] = splitAt(assignment, "=");
    if (!/^\w+$/.test(variable ?? value)) throw new InputError("--env is written as NAME or NAME=VALUE");
    return variable ? { name: variable, value, required: true } : { name: value, required: true };
  });
  return {
    declaration: {
      transport: "stdio" as const,
      arguments: args.map((value) => ({ value, required: true })),
      environment,
    },
    repository: options.repository ? { url: options.repository } : undefined,
  };
}
