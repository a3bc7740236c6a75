import { PackageKindId, packageKind } from "./kinds/index.ts";
import { type Declaration, hasPlaceholder } from "./listing.ts";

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

/** The same package across versions and spellings. `type` is a server.json registryType. */
export function packageIdentity(type: string, identifier: string, declaredVersion?: string): Identity {
  const named = { identifier, version: declaredVersion && declaredVersion !== "latest" ? declaredVersion : undefined };
  const known = packageKind(type)?.identify(named);
  if (!known) return { id: `other:${type}/${identifier}`, kind: "other", ...named };
  return { id: `${type}:${known.name}`, kind: type as PackageKindId, identifier, version: known.version };
}

export const isEndpoint = (id: string) => /^https?:\/\//i.test(id);

/** The id of the component that a person means by a URL or by `kind:name`. Undefined if it is neither. */
export function componentIdOf(written: string): string | undefined {
  const text = written.trim();
  if (isEndpoint(text)) return URL.canParse(text) && !hasPlaceholder(text) ? remoteIdentity(text).id : undefined;
  const [, prefix = "", name = ""] = /^(\w+):(\S+)$/.exec(text) ?? [];
  const kind = PackageKindId.safeParse(prefix.toLowerCase()).data;
  // A component keeps its identity across versions.
  return kind && packageIdentity(kind, isEndpoint(name) ? name : name.replace(/(?<=.)@[^/]*$/, "")).id;
}

/** A URL's host as sockets and certificates name it: without brackets or a final dot. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|[\].]$/g, "");
}

/** Whether the URL names this machine by its spelling alone. */
export function isLoopbackUrl(url: URL): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1)$/.test(hostOf(url));
}
