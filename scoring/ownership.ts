// Anyone can list anyone's package or URL. Only a marker, or a host under the namespace's domain, shows whose it is.

import type { Release } from "./evidence.ts";

interface Component {
  id: string;
  kind: string;
  release?: Pick<Release, "markers">;
}

/** The namespace, which the registry has verified. */
export const namespaceOf = (serverName: string) => serverName.toLowerCase().split("/", 1).join();

export function isTied(serverName: string, { id, kind, release }: Component): boolean {
  if (kind !== "remote") return release?.markers?.includes(serverName) ?? false;
  const domain = namespaceOf(serverName).split(".").reverse().join(".");
  const host = URL.parse(id)?.hostname ?? "";
  return domain.includes(".") && (host === domain || host.endsWith(`.${domain}`));
}

/** The plainest ways to write an endpoint's URL, apart from `id` itself. Most servers take them all for one. */
export function plainSpellingsOf(id: string): string[] {
  const url = URL.parse(id);
  if (!url) return [];
  const path = url.pathname
    .replace(/%([2-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\/+/g, "/")
    .replace(/\/$/, "");
  const spellings = [path, path.toLowerCase()].flatMap((one) => [one || "/", `${one}/`]);
  return [...new Set(spellings)].map((one) => url.origin + one).filter((one) => one !== id);
}

/** Which of the `servers` that list a component is proven to be its owner, if that is not this listing's publisher. */
export function foreignOwner(serverName: string, component: Component, servers: string[]): string | undefined {
  const owners = servers.filter((server) => isTied(server, component));
  const isOwn = [serverName, ...owners].some(
    (server) => namespaceOf(server) === namespaceOf(serverName) && isTied(server, component),
  );
  return isOwn ? undefined : owners[0];
}
