import { z } from "zod";
import { unscoped } from "../../../scoring/kinds/npm.ts";
import { lenient } from "../shared/documents.ts";

const NAME = /(?:@[a-z0-9~-][\w.~-]*\/[\w~-][\w.~-]*|[a-z0-9~-][\w.~-]*)/i.source;
// A version, a range or a tag. Anything with a colon or a slash, and any file name, is fetched from somewhere else.
const RANGE = /(?!\s*\.)(?!.*\.(?:tgz|tar|tar\.gz)\s*$)[^:/\\]*/.source;
const VALID_NAME = new RegExp(`^${NAME}$`, "i");
const REGISTRY_SPEC = new RegExp(`^(?:${RANGE}|npm:${NAME}(?:@${RANGE})?)$`, "is");
const MAX_NAME = 214;
const MAX_SPEC = 1000;
const INSTALL_EVENTS = ["preinstall", "install", "postinstall"];

export function isValidName(name: string): boolean {
  return name.length <= MAX_NAME && VALID_NAME.test(name);
}

const Table = lenient(z.record(z.string(), z.unknown()));
const Platforms = lenient(z.union([z.array(z.string()), z.string().transform((one) => [one])]));
const Bundled = lenient(z.union([z.array(z.string()), z.boolean()]));

/** The fields of a package.json that decide what is installed. */
export const PackageJson = z.object({
  name: lenient(z.string()),
  version: lenient(z.string()),
  private: lenient(z.boolean()),
  dependencies: Table,
  optionalDependencies: Table,
  peerDependencies: Table,
  peerDependenciesMeta: lenient(z.record(z.string(), z.object({ optional: lenient(z.boolean()) }))),
  bundleDependencies: Bundled,
  bundledDependencies: Bundled,
  bin: lenient(z.union([z.string(), z.record(z.string(), z.string())])),
  engines: lenient(z.object({ node: lenient(z.string()) })),
  os: Platforms,
  cpu: Platforms,
  libc: Platforms,
  scripts: lenient(z.object(Object.fromEntries(INSTALL_EVENTS.map((event) => [event, lenient(z.string())])))),
  gypfile: lenient(z.boolean()),
});
export type PackageJson = z.infer<typeof PackageJson>;

/** One version, as the registry describes it. */
export const VersionDocument = PackageJson.extend({
  deprecated: lenient(z.string()),
  hasInstallScript: lenient(z.boolean()),
  _hasShrinkwrap: lenient(z.boolean()),
  dist: z.object({ tarball: z.string(), integrity: lenient(z.string()), shasum: lenient(z.string()) }),
});
type VersionDocument = z.infer<typeof VersionDocument>;

/** What the resolver is given of a version: nothing that could make it fetch from anywhere. */
export interface Manifest
  extends Pick<VersionDocument, "engines" | "os" | "cpu" | "libc" | "deprecated" | "peerDependenciesMeta"> {
  name: string;
  version: string;
  dependencies: Record<string, string>;
  optionalDependencies: Record<string, string>;
  peerDependencies: Record<string, string>;
  bundleDependencies?: string[];
  bin?: Record<string, string>;
  /** The path is absent when the tarball is somewhere other than the registry. */
  archive: { path?: string; integrity?: string };
  /** Dependencies that name a git repository, a URL, a file or a folder. */
  refused: { name: string; needed: boolean }[];
  hasInstallScript: boolean;
  hasShrinkwrap: boolean;
}

export function toManifest(name: string, version: string, document: VersionDocument, archivePath?: string): Manifest {
  const { engines, os, cpu, libc, deprecated, peerDependenciesMeta, bin, dist } = document;
  const refused = new Map<string, boolean>();
  const fromRegistry = (table: Record<string, unknown> = {}, isNeeded: (dependency: string) => boolean) => {
    const kept: Record<string, string> = {};
    for (const [dependency, spec] of Object.entries(table)) {
      const isKept = typeof spec === "string" && spec.length <= MAX_SPEC && REGISTRY_SPEC.test(spec);
      if (isKept && isValidName(dependency)) kept[dependency] = spec;
      else refused.set(dependency, isNeeded(dependency));
    }
    return kept;
  };
  const bundles = document.bundleDependencies ?? document.bundledDependencies;
  const bundled = bundles === true ? Object.keys(document.dependencies ?? {}) : bundles || [];
  const sha1 = dist.shasum && `sha1-${Buffer.from(dist.shasum, "hex").toString("base64")}`;
  return {
    ...{ name, version, engines, os, cpu, libc, deprecated, peerDependenciesMeta },
    peerDependencies: fromRegistry(document.peerDependencies, (peer) => !peerDependenciesMeta?.[peer]?.optional),
    dependencies: fromRegistry(document.dependencies, (dependency) => !bundled.includes(dependency)),
    optionalDependencies: fromRegistry(document.optionalDependencies, () => false),
    bundleDependencies: bundled.length > 0 ? bundled : undefined,
    bin: typeof bin === "string" ? { [unscoped(name)]: bin } : bin,
    archive: { path: archivePath, integrity: dist.integrity ?? sha1 },
    refused: Array.from(refused, ([dependency, needed]) => ({ name: dependency, needed })),
    hasInstallScript: !!(document.hasInstallScript || document.gypfile) || installCommands(document).length > 0,
    hasShrinkwrap: !!document._hasShrinkwrap,
  };
}

/** In the order in which npm runs them. */
export function installCommands({ scripts }: PackageJson): string[] {
  return INSTALL_EVENTS.flatMap((event) => scripts?.[event] || []);
}

export function labelOf({ name, version }: { name: string; version: string }): string {
  return `${name}@${version}`;
}
