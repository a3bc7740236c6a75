import Config from "@npmcli/config";
import npm from "@npmcli/config/lib/definitions/index.js";
import { oncePerRun } from "../../context.ts";
import type { Service } from "../../net/types.ts";
import { PUBLIC_REGISTRY } from "./public-registry.ts";

export interface Registry {
  service: Service;
  /** Only for `service`. */
  headers: Record<string, string>;
  /** Where a document's URL is on this registry. Undefined when it points anywhere else. */
  pathOf(url: string): string | undefined;
  isPublic: boolean;
}

export const npmRegistry = oncePerRun(async ({ config, network }): Promise<Registry> => {
  const own = { baseUrl: PUBLIC_REGISTRY, authorization: "" };
  if (config.services.npm === "default") {
    // Loading writes to the environment that it is given.
    const npmrc = new Config({ ...npm, npmPath: import.meta.dirname, argv: [], env: { ...process.env } });
    await npmrc.load();
    own.baseUrl = npmrc.get("registry");
    const { token, auth } = npmrc.getCredentialsByURI(own.baseUrl);
    // With a login to the public registry, a listing could make us publish the tools of the operator's private package.
    if (own.baseUrl !== PUBLIC_REGISTRY) own.authorization = token ? `Bearer ${token}` : auth ? `Basic ${auth}` : "";
  }

  const service = network.service("npm", { baseUrl: own.baseUrl, concurrency: 16 });
  // As in npm, a mirror's documents may still name the public registry, and then mean the mirror.
  const bases = [service.baseUrl ?? PUBLIC_REGISTRY, PUBLIC_REGISTRY].map(folderOf);
  return {
    service,
    headers: own.authorization ? { authorization: own.authorization } : {},
    pathOf(url) {
      const place = URL.canParse(url) ? placeOf(url) : "";
      const base = bases.find((candidate) => place.startsWith(candidate));
      return base && `/${place.slice(base.length)}`;
    },
    isPublic: bases[0] === bases[1],
  };
});

/** Without the scheme, since old packages name their tarballs by plain HTTP. */
function placeOf(url: string): string {
  const { host, pathname } = new URL(url);
  return host + pathname;
}

const folderOf = (url: string) => placeOf(url).replace(/\/?$/, "/");
