// A look-alike has a name one slip from another's, and also lays claim to something that is that other's.

import { finding, type Note } from "../../scoring/findings/index.ts";
import type { Declaration, Listing } from "../../scoring/listing.ts";
import { namespaceOf } from "../../scoring/ownership.ts";
import type { PackageRelease } from "../facts/package.ts";
import { parseRepository, type Repository } from "../facts/repository.ts";
import { slipFinder } from "./slips.ts";

const SAYS_FORK = /\bfork(ed)?\b/i;

export type Originals = ReturnType<typeof originalsAmong>;

/** Indexes listings by what is theirs. Names are compared only within one key, and only once something claims it. */
export function originalsAmong(listings: Listing[]) {
  const live = listings.filter(({ status }) => status !== "deleted");
  const owners = Map.groupBy(
    live.flatMap((listing) => {
      const repository = listing.repository && parseRepository(listing.repository);
      const own = repository && owns(listing.name, repository) ? [keyOf(repository)] : [];
      return [listing.name, ...own].map((key) => ({ key, listing }));
    }),
    ({ key }) => key,
  );
  function finder<Item>(itemsOf: (listing: Listing) => Item[], nameOf: (item: Item) => string) {
    const made = new Map<string, (name: string) => Item[]>();
    return (key: string, name: string): Item[] => {
      const listed = owners.get(key);
      if (listed && !made.has(key))
        made.set(
          key,
          slipFinder(
            listed.flatMap(({ listing }) => itemsOf(listing)),
            nameOf,
          ),
        );
      return made.get(key)?.(name) ?? [];
    };
  }
  return {
    /** `key` is a server's name, or a repository's key. */
    packagesLike: finder(
      ({ name, components }) =>
        components.filter(({ kind }) => kind !== "remote").map(({ id }) => ({ id, server: name })),
      ({ id }) => nameIn(id),
    ),
    serversLike: finder(
      ({ name }) => [name],
      (name) => name,
    ),
  };
}

/** The listing that this one passes for: its name is one slip from that one's, and it names that one's repository. */
export function originalOf(listing: Listing, originals: Originals): string | undefined {
  const { name, title = "", description } = listing;
  const repository = listing.repository && parseRepository(listing.repository);
  if (!repository || owns(name, repository) || SAYS_FORK.test(`${title} ${description}`)) return undefined;
  return originals.serversLike(keyOf(repository), name).find((other) => namespaceOf(other) !== namespaceOf(name));
}

interface Suspect extends Pick<Declaration, "id" | "kind"> {
  release: PackageRelease;
  /** The servers that list it. */
  servers: string[];
  /** Its provenance shows that it was built in the repository that it declares. */
  isBuiltThere: boolean;
}

/** Only the package's own word counts against it, since anyone can write a listing that names it. */
export function lookAlikeNotes({ id, kind, release, servers, isBuiltThere }: Suspect, originals: Originals): Note[] {
  const repository = release.repository && parseRepository(release.repository);
  const own = servers.filter((server) => release.markers.includes(server));
  if (SAYS_FORK.test(release.description ?? "")) return [];

  const claims = [
    ...release.markers.map((key) => ({ key, copies: "marker" as const })),
    ...(repository && !own.some((server) => owns(server, repository))
      ? [{ key: keyOf(repository), copies: "repository" as const }]
      : []),
  ];
  for (const { key, copies } of claims) {
    const like = originals.packagesLike(key, nameIn(id)).filter((other) => other.id.startsWith(`${kind}:`));
    const isFamily = (other: (typeof like)[number]) =>
      other.id === id ||
      (scopeIn(id) !== "" && scopeIn(id) === scopeIn(other.id)) ||
      own.some((server) => namespaceOf(server) === namespaceOf(other.server)) ||
      (isBuiltThere && !!repository && owns(other.server, repository));
    const [original] = like.some(isFamily) ? [] : like;
    if (original) return [finding("note.look-alike", { original: original.id, copies })];
  }
  return [];
}

const keyOf = ({ url }: Repository) => url.toLowerCase();
const nameIn = (id: string) => id.slice(id.indexOf(":") + 1);
/** An npm scope, or an image's registry and account. */
const scopeIn = (id: string) => nameIn(id).slice(0, nameIn(id).lastIndexOf("/") + 1);

/** The registry has verified a namespace: as that very account, or as a domain that bears the account's name. */
function owns(server: string, { forge, path }: Repository): boolean {
  const [account, namespace] = [namespaceOf(path), namespaceOf(server)];
  if (namespace.startsWith("io.github.")) return forge === "github" && namespace === `io.github.${account}`;
  return namespace.split(".")[1] === account;
}
