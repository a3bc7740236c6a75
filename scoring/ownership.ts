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

/** Which of the `servers` that list a component is proven to be its owner, if that is not this listing's publisher. */
export function foreignOwner(serverName: string, component: Component, servers: string[]): string | undefined {
  const owners = servers.filter((server) => isTied(server, component));
  const isOwn = [serverName, ...owners].some(
    (server) => namespaceOf(server) === namespaceOf(serverName) && isTied(server, component),
  );
  return isOwn ? undefined : owners[0];
}
