import { because } from "../../../scoring/findings/index.ts";
import { type Context, oncePerRun } from "../../context.ts";
import { obstructed } from "../../net/attempt.ts";
import type { Service } from "../../net/types.ts";
import { PUBLIC_REGISTRY } from "./public-registry.ts";
import { npmSources } from "./settings.ts";

export interface Registry {
  service: Service;
  /** Only for `service`. */
  headers: Record<string, string>;
  /** Where a document's URL is on this registry. Undefined when it points anywhere else. */
  pathOf(url: string): string | undefined;
  isPublic: boolean;
}

const sources = oncePerRun(() => npmSources(process.cwd()));

/** Whether a name must be told to no service but its own registry. */
export async function isPrivateName(name: string, context: Context): Promise<boolean> {
  return name.startsWith("@") && (await sources(context))(name).isPrivate;
}

/** The registry that holds the package `name`: that of its scope, or else the default one. */
export async function npmRegistry(name: string, context: Context): Promise<Registry> {
  const { config, network } = context;
  const isPrivate = await isPrivateName(name, context);
  // Anyone could list such a package, or depend on it, and so have us publish what it holds.
  if (isPrivate && context.publishes && config.services.registry === "default") {
    throw obstructed(because("unverified.private-package", { packages: [name] }));
  }
  const own = isPrivate || config.services.npm === "default" ? (await sources(context))(name) : undefined;
  const service = network.service("npm", {
    baseUrl: own?.url ?? PUBLIC_REGISTRY,
    isFixed: isPrivate,
    proxy: own?.proxy,
    concurrency: 16,
  });

  // As in npm, a mirror's documents may still name the public registry, and then mean the mirror.
  const bases = [service.baseUrl ?? PUBLIC_REGISTRY, PUBLIC_REGISTRY].map(folderOf);
  return {
    service,
    headers: own?.authorization ? { authorization: own.authorization } : {},
    pathOf(url) {
      const place = URL.canParse(url) ? placeOf(url) : "";
      const base = bases.find((candidate) => place.startsWith(candidate));
      if (base) return `/${place.slice(base.length)}`;
      // One that serves a group of projects keeps their tarballs under other paths of its host.
      return isPrivate && own && URL.parse(url)?.origin === new URL(own.url).origin ? url : undefined;
    },
    isPublic: bases[0] === bases[1],
  };
}

/** Without the scheme, since old packages name their tarballs by plain HTTP. */
function placeOf(url: string): string {
  const { host, pathname } = new URL(url);
  return host + pathname;
}

const folderOf = (url: string) => placeOf(url).replace(/\/?$/, "/");
