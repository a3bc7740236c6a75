import { existsSync } from "node:fs";
import { unescape as percentDecoded } from "node:querystring";
import type { LiveTarget } from "../../audit/check-live.ts";
import { guessTransport } from "../../audit/clients/use.ts";
import { packageIdentity, remoteIdentity } from "../../scoring/identity.ts";
import { InputError } from "../../scoring/input-error.ts";
import { PACKAGE_KINDS, PackageKindId } from "../../scoring/kinds/index.ts";
import { hasPlaceholder, type Input } from "../../scoring/listing.ts";
import { headerFromEnvironment, headerOf, splitAt } from "./credential.ts";

export interface TargetOptions {
  header?: string[];
  headerEnv?: string[];
  transport?: "streamable-http" | "sse";
  env?: string[];
  repository?: string;
}

export type TypedTarget = { live: LiveTarget } | { file: string } | { command: string[] };

const FORMS = `a URL, KIND:NAME for a package (${PackageKindId.options.join(", ")}), a saved file of tools, or -- COMMAND`;
const ONLY_FOR = { header: "URL", headerEnv: "URL", transport: "URL", env: "package", repository: "package" } as const;

/** `operands` stand before any `--`, and `trailing` after it. */
export function parseTarget(operands: string[], trailing: string[], options: TargetOptions): TypedTarget {
  const [written, ...extra] = operands;
  if (extra.length > 0)
    throw new InputError("check takes one target; put -- before a command or a package's arguments");
  if (written === undefined && trailing.length === 0) throw new InputError(`name a target: ${FORMS}`);

  const [prefix, rest] = splitAt(written ?? "", ":");
  const kind = PackageKindId.safeParse(prefix?.toLowerCase()).data;
  const form = kind ? "package" : /^https?$/i.test(prefix ?? "") ? "URL" : "local";
  for (const [option, needed] of Object.entries(ONLY_FOR)) {
    if (option in options && form !== needed) {
      throw new InputError(`--${option.replace("Env", "-env")} applies only to a ${needed}`);
    }
  }

  if (written === undefined) return { command: trailing };
  if (kind) return { live: packageTarget(kind, rest, trailing, options) };
  if (trailing.length > 0) throw new InputError("only a package takes arguments after --");
  if (form === "URL") return { live: remoteTarget(written, options) };
  if (!existsSync(written) && !/\.jsonc?$/i.test(written)) {
    throw new InputError(`the target is not a file; it can be ${FORMS}`);
  }
  return { file: written };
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
  const environment = (options.env ?? []).map((assignment): Input => {
    const [variable, value] = splitAt(assignment, "=");
    if (!/^\w+$/.test(variable ?? value)) throw new InputError("--env is written as NAME or NAME=VALUE");
    return variable ? { name: variable, value, required: true } : { name: value, required: true };
  });
  return {
    declaration: {
      ...packageIdentity(kind, name, version),
      transport: "stdio",
      arguments: args.map((value) => ({ value, required: true })),
      environment,
    },
    repository: options.repository ? { url: options.repository } : undefined,
  };
}
