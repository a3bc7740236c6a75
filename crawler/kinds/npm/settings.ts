import Config from "@npmcli/config";
import npm from "@npmcli/config/lib/definitions/index.js";
import { InputError } from "../../../scoring/input-error.ts";
import type { ProxySettings } from "../../net/proxy.ts";
import { PUBLIC_REGISTRY } from "./public-registry.ts";

/** Where npm would fetch a package from. */
export interface Source {
  url: string;
  /** Its scope is sent to a registry other than the public one, so its name may be a secret or mean other code there. */
  isPrivate: boolean;
  /** Chosen by a project's .npmrc, and not by the user or the machine. */
  isProjects: boolean;
  authorization?: string;
  proxy: ProxySettings;
}

/** Reads npm's own configuration, as npm would in `folder`. */
export async function npmSources(folder: string): Promise<(name: string) => Source> {
  // Loading writes to the environment that it is given.
  const npmrc = new Config({ ...npm, npmPath: import.meta.dirname, argv: [], env: { ...process.env }, cwd: folder });
  await npmrc.load();
  const [https, http, except] = ["https-proxy", "proxy", "noproxy"].map((key) => `${npmrc.get(key) || ""}`);
  // As in npm, either setting serves both schemes.
  const proxy = { https: https || http, http: https || http, except };

  return (name) => {
    const scoped = `${name.split("/", 1)}:registry`;
    const key = name.startsWith("@") && npmrc.get(scoped) ? scoped : "registry";
    const url = String(npmrc.get(key)).replace(/\/?$/, "/");
    if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
      throw new InputError(`${key} in npm's configuration must be an http or https URL`);
    }
    const isPublic = new URL(url).host === new URL(PUBLIC_REGISTRY).host;
    // With a login to the public registry, a listing could make us publish the tools of the operator's private package.
    const authorization = isPublic ? undefined : loginFor(url, npmrc);
    const isProjects = !isPublic && npmrc.find(key) === "project";
    return { url, isPrivate: key === scoped && !isPublic, isProjects, authorization, proxy };
  };
}

/** As in npm, a login for a shorter path on the same host counts too. */
function loginFor(url: string, npmrc: Config): string | undefined {
  const { token, auth } = npmrc.getCredentialsByURI(url);
  if (token || auth) return token ? `Bearer ${token}` : `Basic ${auth}`;
  const parent = new URL("..", url).href;
  return parent === new URL(url).href ? undefined : loginFor(parent, npmrc);
}
