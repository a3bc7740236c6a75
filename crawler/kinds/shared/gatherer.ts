import type { Day } from "../../../scoring/days.ts";
import type { Finding, Unverified } from "../../../scoring/findings/index.ts";
import type { Declaration, Input, RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import type { Lookup } from "../../net/types.ts";

/** One published version, as its registry describes it. */
export interface PackageRelease {
  name: string;
  version: string;
  /** A digest of the published bytes, such as sha512-… or sha256:…. */
  integrity?: string;
  published?: Day;
  /** What an unpinned install gets. */
  latest?: string;
  /** The server names that its ownership marker gives. */
  markers: string[];
  license?: string;
  repository?: RepositoryLink;
  deprecated?: string;
}

export interface PastRelease {
  version: string;
  published: Day;
  /** Where the identifier differs between releases, as a bundle's URL does. */
  identifier?: string;
}

export interface TreeNode {
  /** As OSV spells it, such as npm, PyPI, NuGet or Debian:12. Absent for what OSV cannot know: an image, a bundle. */
  ecosystem?: string;
  name: string;
  version: string;
  /** From the package itself down to this node, each as name@version. */
  path: string[];
  /** The commands that installing it would run. */
  installScripts?: string[];
  /** The text of the files that those commands name, by path. Only for the package itself. */
  installFiles?: Record<string, string>;
  nativeBuild?: boolean;
}

/** The resolved production tree. The package's own node has a path of length one. */
export interface Tree {
  nodes: TreeNode[];
  /** Or the reason why the direct dependencies cannot be told from the rest. */
  direct: { name: string; fault?: "not-from-registry" | "deprecated" | "yanked" }[] | Unverified;
  /** Set when part of the contents could not be resolved, so that no match does not mean clean. */
  incomplete?: Unverified;
}

/** A file or folder of this machine, shown read-only at a path inside the sandbox. */
export interface Mount {
  host: string;
  inside: string;
}

/** How to start an installed package. The listing's arguments and variables are added later. */
export interface Launch {
  /** An unpacked image to use as the root, in place of the minimal one. */
  root?: string;
  mounts: Mount[];
  command: string[];
  /** Follow the command when the listing gives no arguments, as an image's Cmd follows its Entrypoint. */
  arguments?: string[];
  /** Set over the sandbox's own HOME, PATH and the like. */
  environment: Record<string, string>;
  /** Required variables that the package itself declares. They get placeholders, as the listing's do. */
  required?: Input[];
  workingDirectory?: string;
  /** Something that we withheld, such as its install scripts. If it will not start, this is reported instead. */
  handicap?: Unverified;
}

/** A program that a kind needs on this machine. */
export interface Requirement {
  program: string;
  neededFor: string;
  remedy: string;
}

/** One version of one package, opened in a scratch folder. No method runs any of its code. */
export interface OpenPackage {
  release: PackageRelease;
  /** The listing gives a hash, and these bytes do not have it. */
  differsFromListing?: boolean;
  /** Every installable version with its date, oldest first. */
  history(): Promise<Lookup<PastRelease[]>>;
  tree(): Promise<Lookup<Tree>>;
  /** The finding for provenance.signed-build. `stored` is the one that these same bytes had before. */
  signedBuild(declared: RepositoryLink | undefined, stored?: Finding): Promise<Finding>;
  monthlyDownloads(): Promise<Lookup<number>>;
  /** Its files must be readable by every user. `signal` fires when nobody is waiting any more. */
  install(signal?: AbortSignal): Promise<Lookup<Launch>>;
}

/** All that differs between kinds of package. */
export interface PackageKind {
  requirements: Requirement[];
  /** How many trees may be worked out at once, where that is more than the default of a few. */
  treesAtOnce?: number;
  /** Orders two versions, oldest first. */
  compareVersions(a: string, b: string): number;
  /** Opens the declared version, or the latest. Gone only when the registry confirms it. The caller removes `scratch`. */
  open(declaration: Declaration, scratch: string, context: Context): Promise<Lookup<OpenPackage>>;
}
