import querystring from "node:querystring";
import type { Day } from "../../scoring/days.ts";
import type { Unverified } from "../../scoring/findings/index.ts";
import type { RepositoryLink } from "../../scoring/listing.ts";
import type { Lookup } from "./lookup.ts";
import type { PackageRelease } from "./package.ts";

export interface Repository {
  /** Undefined for a host that the crawler cannot read. */
  forge: "github" | "gitlab" | undefined;
  host: string;
  /** Such as owner/name, in the declared case. */
  path: string;
  url: string;
  subfolder?: string;
}

export interface RepositoryFacts {
  archived: boolean;
  pushed?: Day;
  /** An SPDX id, or NOASSERTION for a licence file that the host could not identify. */
  license?: string;
  securityPolicy: boolean | Unverified;
}

/** What is known of the repository that a package declares. */
export type Source = (Lookup<RepositoryFacts> & { url: string }) | { status: "undeclared" };

const MAX_LINK = 500;
const FORGES = new Map<string, Repository["forge"]>([
  ["github.com", "github"],
  ["gitlab.com", "gitlab"],
]);
const NAME = /^(?!\.+$)[\w.-]+$/;

/** Understands the ways in which publishers write a repository. Undefined when the text names none. */
export function parseRepository(link: RepositoryLink): Repository | undefined {
  const url = link.url.length <= MAX_LINK ? URL.parse(asUrl(link.url.trim())) : null;
  if (!url || !/\w\.\w/.test(url.hostname)) return undefined;
  const host = url.hostname.toLowerCase().replace(/^www\./, "");
  const forge = FORGES.get(host);
  const segments = url.pathname.split("/").filter(Boolean);

  // GitLab nests groups, so a project's path runs up to the page within it.
  const page = segments.findIndex((segment, index) => index >= 2 && /^(-|tree|blob)$/.test(segment));
  const names = segments.slice(0, forge === "github" ? 2 : page < 0 ? undefined : page);
  const path = names.join("/").replace(/\.git$/, "");
  if (forge && (names.length < 2 || !path.split("/").every((name) => NAME.test(name)))) return undefined;

  const [view, , ...inside] = segments.slice(names.length).filter((segment, index) => index > 0 || segment !== "-");
  const folders = view === "tree" ? inside : view === "blob" ? inside.slice(0, -1) : [];
  const subfolder = cleanFolder(link.subfolder ?? "") || cleanFolder(querystring.unescape(folders.join("/")));
  return { forge, host, path, url: `https://${host}/${path}`, ...(subfolder && { subfolder }) };
}

/** Rewrites npm's shorthands, scp-like addresses and bare host names as URLs. */
function asUrl(text: string): string {
  return text
    .replace(/^(?:github:)?([\w-]+\/[\w.-]+(#.*)?)$/, "github.com/$1")
    .replace(/^gitlab:/, "gitlab.com/")
    .replace(/^bitbucket:/, "bitbucket.org/")
    .replace(/^(git\+)?[a-z]+:\/\/|^git\+/i, "")
    .replace(/^([^/?#\\]*@)?([^/:?#\\]+)(:\d+(?=\/)|:)?/, "https://$2/");
}

function cleanFolder(folder: string): string {
  const parts = folder.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
  return folder.length > MAX_LINK || parts.includes("..") ? "" : parts.join("/");
}

/**
 * Anyone can write a listing that pairs a package with a repository, so the package's own word comes first,
 * and a listing counts only if the package's ownership marker names it.
 */
export function vouchedRepository(
  { repository, markers }: PackageRelease,
  namedBy: { server?: string; repository?: RepositoryLink }[],
): RepositoryLink | undefined {
  const vouchedFor = namedBy.filter(({ server }) => server !== undefined && markers.includes(server));
  const links = [repository, ...vouchedFor.map((naming) => naming.repository)];
  return links.find((link) => link && parseRepository(link));
}
