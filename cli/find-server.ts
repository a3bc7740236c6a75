import type { Directory } from "../crawler/store/directory.ts";
import { InputError } from "../scoring/input-error.ts";
import type { ServerReport } from "../scoring/report.ts";
import { readPasted } from "../site/search/pasted.ts";

const MAX_SUGGESTIONS = 5;

/** A plain slug spells out its name, so this reads one file. */
export const serverNamed = (directory: Directory, name: string) =>
  directory.server(name) ?? directory.server(name.replace("--", "/"));

/** The servers that list what a package's name, a command or a URL stands for, those proven to own it first. */
export function serversListing(directory: Directory, pasted: string): ServerReport[] {
  const ids = readPasted(pasted)?.ids ?? [];
  const owns = ({ components }: ServerReport) => Number(components.some(({ id, tied }) => tied && ids.includes(id)));
  return [...new Set(ids.flatMap((id) => directory.serversNaming(id)))]
    .flatMap((name) => directory.server(name) ?? [])
    .sort((a, b) => owns(b) - owns(a));
}

/** The server with this name or slug, or the one that lists this package or URL. A near miss is an error that suggests names. */
export function findServer(directory: Directory, wanted: string): ServerReport {
  const named = serverNamed(directory, wanted);
  if (named) return named;
  const listing = serversListing(directory, wanted);
  if (listing.length === 1) return listing[0] as ServerReport;

  const listings = directory.listings();
  const bySlug = listings.find(({ slug }) => slug === wanted);
  if (bySlug) return directory.server(bySlug.name) as ServerReport;
  const alike = listings.filter(({ name }) => name.toLowerCase().includes(wanted.toLowerCase()));
  const similar = [...new Set([...listing, ...alike].map(({ name }) => name))].slice(0, MAX_SUGGESTIONS);
  const hint = similar.length > 0 ? ` Did you mean ${similar.join(", ")}?` : "";
  throw new InputError(`no server is named ${wanted}.${hint}`);
}
