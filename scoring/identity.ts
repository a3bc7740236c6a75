import type { ComponentKind, Declaration } from "./listing.ts";

type Identity = Pick<Declaration, "id" | "kind" | "identifier" | "version">;

/** The same endpoint however it is spelled: case, default port, dot segments, credentials and fragment aside. */
export function remoteIdentity(declaredUrl: string): Identity {
  const url = hasPlaceholder(declaredUrl) ? null : URL.parse(declaredUrl.trim());
  if (url) {
    url.username = url.password = url.hash = "";
    url.hostname = url.hostname.replace(/\.$/, "");
  }
  const spelled = url?.href ?? declaredUrl.trim();
  // A listing's text must never be able to pose as a package's id.
  const id = /^https?:\/\//.test(spelled) ? spelled : `remote:${spelled}`;
  return { id, kind: "remote", identifier: spelled };
}

export function hasPlaceholder(text: string): boolean {
  return /\{[^{}]*\}/.test(text);
}

/** The same package across versions and spellings. `type` is a server.json registryType. */
export function packageIdentity(type: string, identifier: string, declaredVersion?: string): Identity {
  const version = declaredVersion && declaredVersion !== "latest" ? declaredVersion : undefined;
  const named = (kind: ComponentKind, name: string): Identity => ({ id: `${kind}:${name}`, kind, identifier, version });
  switch (type) {
    case "npm":
      return named("npm", identifier);
    case "pypi":
      return named("pypi", identifier.toLowerCase().replace(/[-_.]+/g, "-"));
    case "nuget":
      return named("nuget", identifier.toLowerCase());
    case "oci": {
      const image = parseImage(identifier);
      const reference = image.reference ?? version;
      return {
        ...named("oci", `${image.host}/${image.name}`),
        version: reference === "latest" ? undefined : reference,
      };
    }
    case "mcpb":
      return bundleIdentity(identifier, version);
    default:
      return named("other", `${type}/${identifier}`);
  }
}

/** Splits an image reference as Docker does. `reference` is its digest, or else its tag. */
export function parseImage(image: string): { host: string; name: string; reference?: string } {
  const [tagged = "", digest] = image.split("@");
  const [, path = "", tag] = /^(.*?)(?::([^:/]+))?$/s.exec(tagged) ?? [];
  const [first = "", ...rest] = path.toLowerCase().split("/");
  const namesHost = rest.length > 0 && (/[.:]/.test(first) || first === "localhost");
  const host = namesHost ? first.replace(/^(index|registry-1)\.docker\.io$/, "docker.io") : "docker.io";
  const name = namesHost ? rest.join("/") : path.toLowerCase();
  return {
    host,
    name: host === "docker.io" && !name.includes("/") ? `library/${name}` : name,
    reference: digest ?? tag,
  };
}

const RELEASE_ASSET =
  /^(?<project>\/.+?)(?:\/-)?\/releases\/(?:download\/(?<github>.+)|(?<gitlab>[^/]+)\/downloads|latest\/download)\/(?<asset>[^/]+)$/;

/** A bundle's URL changes with each release, so its identity is the project and the asset's name without the version. */
function bundleIdentity(identifier: string, declaredVersion: string | undefined): Identity {
  const url = URL.parse(identifier);
  const parts = url && RELEASE_ASSET.exec(url.pathname)?.groups;
  if (!url || !parts) return { id: `mcpb:${identifier}`, kind: "mcpb", identifier, version: declaredVersion };

  const tag = parts.github ?? parts.gitlab;
  const number = tag && /\d+(\.\d+)+.*/.exec(tag)?.[0];
  const asset = number ? parts.asset?.replace(number, "VERSION") : parts.asset;
  // A monorepo tells its bundles apart by what stands before the version in the tag.
  const product = number ? tag.slice(0, -number.length).replace(/[-_/@]?v?$/, "") : "";
  const id = `mcpb:${url.host}${[parts.project?.toLowerCase(), product, asset].filter(Boolean).join("/")}`;
  return { id, kind: "mcpb", identifier, version: declaredVersion ?? number ?? tag };
}
