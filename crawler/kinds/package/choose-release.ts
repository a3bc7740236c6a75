import type { Lookup } from "../../../checks/facts/lookup.ts";
import type { PackageRelease } from "../../../checks/facts/package.ts";
import { parseRepository } from "../../../checks/facts/repository.ts";
import { compareVersions, packageKind } from "../../../scoring/kinds/index.ts";
import { type ScoredLaunch, takenFrom } from "../../../scoring/launch.ts";
import type { Declaration } from "../../../scoring/listing.ts";
import { namespaceOf } from "../../../scoring/ownership.ts";
import type { OpenPackage } from "../shared/gatherer.ts";
import type { Naming, Target } from "../shared/target.ts";

interface Tried {
  naming: Naming;
  opened: Lookup<OpenPackage>;
}

export interface Choice extends Tried {
  /** Why that listing has a say. */
  source: Exclude<ScoredLaunch["source"], "bare">;
  /** All that have one. The rest of the visit must not know of the others. */
  namedBy: Target["namedBy"];
}

/**
 * Opens the newest version that the owner's listings name. Anyone can list any package, so other listings have a say
 * only where none is proven to be the owner's.
 */
export async function chooseRelease(
  target: Target,
  open: (declaration: Declaration) => Promise<Lookup<OpenPackage>>,
): Promise<Choice> {
  const lookups = new Map<string, Lookup<OpenPackage>>();
  async function openOnce(declaration: Declaration): Promise<Lookup<OpenPackage>> {
    const { identifier, version, fileSha256, runtimeArguments } = declaration;
    const key = JSON.stringify([identifier, version, fileSha256, runtimeArguments]);
    const opened = lookups.get(key) ?? (await open(declaration));
    lookups.set(key, opened);
    return opened;
  }

  const tried: Tried[] = [];
  for (const naming of newestFirst(target)) {
    const one = { naming, opened: await openOnce(naming.declaration) };
    if (!isWrong(one) && releaseOf(one)?.markers.includes(naming.server ?? "")) {
      return { ...one, source: "owner", namedBy: [naming] };
    }
    tried.push(one);
  }

  const { source, withSay } = whoHasASay(tried, target);
  // It is gone only if every one of them says so.
  const newest = (withSay.find((one) => !isWrong(one)) ??
    withSay.find(({ opened }) => opened.status !== "gone") ??
    withSay[0]) as Tried;
  const naming = (source === "unproven" && settle(withSay, target)) || newest.naming;
  const others = withSay.map((one) => one.naming).filter((one) => one !== naming);
  const opened = await openOnce(takenFrom(naming.declaration, source));
  return { naming, opened, source, namedBy: [naming, ...others] };
}

/** A listing that pins no version means the latest. */
function newestFirst({ kind, namedBy }: Target): Naming[] {
  return namedBy.toSorted(({ declaration: a }, { declaration: b }) =>
    a.version && b.version
      ? compareVersions(packageKind(kind), b.version, a.version)
      : Number(!b.version) - Number(!a.version),
  );
}

/**
 * Where publishers name different versions and none is proven, none may pick. The release that the package itself calls
 * its latest counts, unless no listing names that one and one still names the release that was scored before.
 */
function settle(tried: Tried[], { previous }: Target): Naming | undefined {
  const usable = tried.filter((one) => !isWrong(one));
  const versionOf = (one: Tried) => releaseOf(one)?.version ?? one.naming.declaration.version;
  const differ = (by: (one: Tried) => unknown) => new Set(usable.map(by)).size > 1;
  if (!differ(versionOf) || !differ(({ naming }) => publisherOf(naming))) return undefined;

  const latest = usable.map((one) => releaseOf(one)?.latest).find(Boolean);
  const named =
    usable.find((one) => !one.naming.declaration.version || versionOf(one) === latest) ??
    usable.find((one) => versionOf(one) === previous?.release?.version);
  if (named || !latest) return named?.naming;
  const { naming } = usable[0] as Tried;
  return { ...naming, declaration: { ...naming.declaration, version: latest, fileSha256: undefined } };
}

const publisherOf = ({ server = "" }: Naming) => namespaceOf(server);
const releaseOf = ({ opened }: Tried) => (opened.status === "found" ? opened.value.release : undefined);

/** A listing whose version does not exist, or whose hash is wrong, gives way to an equal one that is right. */
function isWrong({ opened }: Tried): boolean {
  if (opened.status === "found") return !!opened.value.differsFromListing;
  return opened.status === "gone" || opened.reason.id === "unverified.version-missing";
}

/** The best proof wins. The stored marker counts too, so that a registry's trouble hands the package to nobody else. */
function whoHasASay(tried: Tried[], { previous }: Target): { source: Choice["source"]; withSay: Tried[] } {
  const releases = tried.flatMap((one) => releaseOf(one) ?? []);
  const markers = [previous?.release, ...releases].flatMap((release) => release?.markers ?? []);
  const isAmong = (publishers: string[]) => (naming: Naming) => publishers.includes(publisherOf(naming));
  const local = new Set(tried.flatMap(({ naming }) => (naming.origin === "local" ? publisherOf(naming) : [])));

  const proofs: [Choice["source"], (naming: Naming) => boolean][] = [
    ["owner", ({ server = "" }) => markers.includes(server)],
    ["owner", isAmong(markers.map(namespaceOf))],
    ["owner", isAmong(releases.flatMap(gitHubPublisher))],
    // What the user typed, or what the operator put in listings.yaml under one publisher's name.
    ["operator", ({ server, origin }) => !server || (origin === "local" && local.size === 1)],
  ];
  for (const [source, proves] of proofs) {
    const withSay = tried.filter(({ naming }) => proves(naming));
    if (withSay.length > 0) return { source, withSay };
  }
  return { source: "unproven", withSay: tried };
}

/** The namespace of the account that the package itself names. A bundle has no marker, but it has this. */
function gitHubPublisher({ repository }: PackageRelease): string[] {
  const parsed = repository && parseRepository(repository);
  return parsed?.forge === "github" ? [`io.github.${namespaceOf(parsed.path)}`] : [];
}
