import { z } from "zod";
import type { PackageKind } from "./kind.ts";
import { mcpb } from "./mcpb.ts";
import { npm } from "./npm.ts";
import { nuget } from "./nuget.ts";
import { oci } from "./oci.ts";
import { pypi } from "./pypi.ts";
import { byDigits } from "./version-order.ts";

/** By the `registryType` of server.json. */
export const PACKAGE_KINDS = { npm, pypi, nuget, oci, mcpb };

export type PackageKindId = keyof typeof PACKAGE_KINDS;
export const PackageKindId = z.enum(Object.keys(PACKAGE_KINDS) as PackageKindId[]);

/** `other` is a package type that the crawler cannot check. */
export const ComponentKind = z.enum(["remote", ...PackageKindId.options, "other"]);
export type ComponentKind = z.infer<typeof ComponentKind>;

export const KIND_LABELS = {
  remote: "Remote",
  ...Object.fromEntries(PackageKindId.options.map((id) => [id, PACKAGE_KINDS[id].label])),
  other: "Other package",
  local: "Local",
} as Record<ComponentKind | "local", string>;

export const RUNNERS = PackageKindId.options.flatMap((kind) => {
  const { runner } = PACKAGE_KINDS[kind];
  return "advice" in runner ? [] : [{ kind, ...runner }];
});

/** Undefined for anything but a kind of package that we know. */
export function packageKind(id: string): PackageKind | undefined {
  return Object.hasOwn(PACKAGE_KINDS, id) ? PACKAGE_KINDS[id as PackageKindId] : undefined;
}

export function kindOfEcosystem(ecosystem: string): PackageKind | undefined {
  return Object.values(PACKAGE_KINDS).find((kind) => kind.ecosystem === ecosystem);
}

/** Orders any two versions, oldest first: by the kind's rules where they apply. */
export function compareVersions(kind: PackageKind | undefined, a: string, b: string): number {
  return kind?.versions.order(a, b) ?? byDigits(a, b);
}

/** The variables with which the system, or a language's runtime, can be made to load or trust something else. */
const LOADS_CODE = new RegExp(
  `^(${[
    /(LD|DYLD|BASH|OPENSSL|SSL_CERT|XDG|CORECLR|COMPLUS|GIT_CONFIG|BUN_CONFIG)_/,
    /(PATH|HOME|ENV|SHELL|SHELLOPTS|BASHOPTS|PS4|ZDOTDIR|GCONV_PATH|GIT_SSH|GIT_SSH_COMMAND|GIT_EXEC_PATH)$/,
    /NODE_(OPTIONS|PATH|REPL_|EXTRA_CA|TLS_|ICU_|COMPILE_CACHE|PRESERVE_|REDIRECT_|V8_)|BUN_OPTIONS$/,
    /PYTHON(?!_|(UNBUFFERED|IOENCODING|UTF8|DONTWRITEBYTECODE)$)|DOTNET_(?!ENVIRONMENT$)/,
    /_?(JDK_)?JAVA_(TOOL_)?OPTIONS$|CLASSPATH$|PERL5|RUBY(OPT|LIB)$/,
  ]
    .map(({ source }) => source)
    .join("|")})`,
  "i",
);

/** Whether a variable changes what is loaded, or what the runner of this kind (or else of any) installs. */
export function steersRunner(variable: string, kind?: ComponentKind): boolean {
  const runners = RUNNERS.filter((runner) => !kind || runner.kind === kind);
  return LOADS_CODE.test(variable) || runners.some(({ steeredBy }) => steeredBy.test(variable));
}
