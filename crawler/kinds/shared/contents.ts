import { unescape as decode } from "node:querystring";
import { z } from "zod";
import type { Tree, TreeNode } from "../../../checks/facts/package.ts";
import { because, type Unverified } from "../../../scoring/findings/index.ts";
import { checkPackageCount } from "./archive.ts";
import type { Requirement } from "./gatherer.ts";
import { runProgram } from "./program.ts";

export const SYFT: Requirement = {
  program: "syft",
  neededFor: "listing the packages in images and in compiled bundles",
  remedy: "Install syft from https://github.com/anchore/syft or conda-forge.",
};

export const Spdx = z.object({
  packages: z
    .array(
      z.object({
        sourceInfo: z.string().optional(),
        externalRefs: z.array(z.object({ referenceType: z.string(), referenceLocator: z.string() })).default([]),
      }),
    )
    .default([]),
});
export type Spdx = z.infer<typeof Spdx>;

/** What is installed in a local image layout, folder or file. Lock files and other declarations do not count. */
export async function scan(source: "oci-dir" | "dir" | "file", path: string, folder: string): Promise<Spdx> {
  const args = [
    "scan",
    path,
    `--from=${source}`,
    "--override-default-catalogers=image",
    "--output=spdx-json",
    "--quiet",
  ];
  const environment = { SYFT_CHECK_FOR_APP_UPDATE: "false", SYFT_FILE_METADATA_SELECTION: "none", SYFT_CACHE_TTL: "0" };
  return Spdx.parse(JSON.parse((await runProgram(SYFT, args, { folder, environment })).stdout));
}

const LANGUAGES = new Map(
  Object.entries({
    npm: "npm",
    pypi: "PyPI",
    nuget: "NuGet",
    golang: "Go",
    cargo: "crates.io",
    maven: "Maven",
    gem: "RubyGems",
    composer: "Packagist",
    hex: "Hex",
    pub: "Pub",
  }),
);
const SYSTEM_PACKAGES = new Set(["deb", "apk", "rpm", "alpm"]);
const PURL = /^pkg:(\w+)\/([^@?#]+|@[^@?#]+)@([^?#]+)(?:\?([^#]*))?/;

type Package = Omit<TreeNode, "path"> & { isSystem: boolean };

/** OSV's name for what a package URL names. It has no ecosystem when it is of a system that we cannot ask about. */
function fromPurl(purl: string): Package | undefined {
  const [, type = "", path = "", encodedVersion = "", query] = PURL.exec(purl) ?? [];
  const [name, version] = [decode(path), decode(encodedVersion)];
  if (!/\d/.test(version)) return undefined;
  const ecosystem = LANGUAGES.get(type);
  if (ecosystem) {
    const spelled = {
      name: type === "maven" ? name.replace("/", ":") : name,
      version: type === "golang" ? version.replace(/^(v|go)/, "") : version,
    };
    return { ecosystem, ...spelled, isSystem: false };
  }
  if (!SYSTEM_PACKAGES.has(type)) return undefined;

  const qualifiers = new URLSearchParams(query?.replaceAll("+", "%2B"));
  const [vendor = "", binary = ""] = name.split("/");
  const release = /\d+(\.\d+)*/.exec(qualifiers.get("distro") ?? qualifiers.get("os_version") ?? "")?.[0];
  const system = { ecosystem: systemEcosystem(vendor, release), isSystem: true };
  if (type === "rpm") return { ...system, name: binary, version: `${qualifiers.get("epoch") ?? 0}:${version}` };
  // These systems file advisories under the source package.
  const [source, sourceVersion] = qualifiers.get("upstream")?.split("@") ?? [];
  return { ...system, name: source || binary, version: sourceVersion ?? version };
}

function systemEcosystem(vendor: string, release: string | undefined): string | undefined {
  if (vendor === "wolfi") return "Wolfi";
  if (vendor === "chainguard") return "Chainguard";
  if (!release) return undefined;
  const [major, minor] = release.split(".");
  if (vendor === "debian") return `Debian:${major}`;
  if (vendor === "alpine") return `Alpine:v${major}.${minor}`;
  if (vendor === "ubuntu") return `Ubuntu:${major}.${minor}${Number(major) % 2 === 0 && minor === "04" ? ":LTS" : ""}`;
  if (vendor === "almalinux") return `AlmaLinux:${major}`;
  if (vendor === "rocky") return `Rocky Linux:${major}`;
  return undefined;
}

/** An application's own package.json, or a test fixture's, can share its name with a stranger's malware on npm. */
function isStrayManifest(sourceInfo = ""): boolean {
  return sourceInfo.includes("package.json") && !/node_modules\/(@[^/]+\/)?[^/]+\/package\.json/.test(sourceInfo);
}

/** The node of an image or a bundle, which OSV cannot be asked about. */
export const ownNode = (name: string, version: string): TreeNode => ({ name, version, path: [`${name}@${version}`] });

export const unknownContents = (own: TreeNode, reason: Unverified): Tree => ({
  nodes: [own],
  direct: reason,
  incomplete: reason,
});

/** A list of contents as a flat tree. With nothing but the system's packages in it, the server itself is unknown. */
export function treeOfContents(own: TreeNode, { packages }: Spdx): Tree {
  const found = packages
    .filter(({ sourceInfo }) => !isStrayManifest(sourceInfo))
    .flatMap(({ externalRefs }) => externalRefs.filter(({ referenceType }) => referenceType === "purl"))
    .flatMap(({ referenceLocator }) => fromPurl(referenceLocator) ?? [])
    // Kernel headers carry every advisory of a kernel that a container does not run.
    .filter(({ isSystem, name }) => !(isSystem && /^(linux|kernel-headers)$/.test(name)));

  const nodes = new Map<string, TreeNode>();
  for (const { ecosystem, name, version } of found) {
    if (ecosystem)
      nodes.set(`${ecosystem} ${name} ${version}`, {
        ecosystem,
        name,
        version,
        path: [...own.path, `${name}@${version}`],
      });
  }
  checkPackageCount(nodes.size);
  const isKnown = found.some(({ isSystem }) => !isSystem) && found.every(({ ecosystem }) => ecosystem);
  return {
    nodes: [own, ...[...nodes.keys()].sort().flatMap((key) => nodes.get(key) ?? [])],
    direct: because("unverified.no-dependency-list"),
    incomplete: isKnown ? undefined : because("unverified.contents-unknown"),
  };
}
