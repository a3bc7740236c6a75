import { z } from "zod";
import type { OAuthFault } from "../../scoring/findings/endpoint-security.ts";
import type { Unverified } from "../../scoring/findings/index.ts";
import { isWebUrl } from "./http.ts";

const MAX_ISSUERS = 3;
const RESOURCE_METADATA = "/.well-known/oauth-protected-resource";
const OAUTH_METADATA = "/.well-known/oauth-authorization-server";
const OPENID_METADATA = "/.well-known/openid-configuration";

const text = z.string().optional().catch(undefined);
const texts = z.array(z.string()).catch([]);

/** The fields that matter of either document, RFC 9728's or RFC 8414's. */
export const Metadata = z.object({
  resource: text,
  authorization_servers: texts,
  issuer: text,
  authorization_endpoint: text,
  token_endpoint: text,
  code_challenge_methods_supported: texts,
});
export type Metadata = z.infer<typeof Metadata>;

/** Neither field is set when the place definitely holds no metadata. */
export interface Fetched {
  metadata?: Metadata;
  reason?: Unverified;
}

/** What a client would fetch before sending its user to sign in. */
export interface OAuthDocuments {
  /** Absent when a place for it is plain HTTP, where no client would look. */
  resource?: Fetched;
  /** For the issuers that the resource names, in order, as far as a client would go. */
  issuers: Fetched[];
}

const withoutSlash = (text: string) => text.replace(/\/$/, "");

/** Where to look for the resource's metadata, in order. A challenge that names the place is believed. */
export function resourceMetadataUrls(endpoint: URL, challenge: string): URL[] {
  const [, quoted, bare] = /\bresource_metadata *= *(?:"([^"]+)"|([^\s,"]+))/i.exec(challenge) ?? [];
  const named = URL.parse(quoted ?? bare ?? "");
  if (isWebUrl(named)) return [named];
  const paths = new Set([RESOURCE_METADATA + withoutSlash(endpoint.pathname), RESOURCE_METADATA]);
  return [...paths].map((path) => new URL(endpoint.origin + path));
}

export function issuerMetadataUrls(issuer: URL): URL[] {
  const path = withoutSlash(issuer.pathname);
  const paths = new Set([OAUTH_METADATA + path, OPENID_METADATA + path, path + OPENID_METADATA]);
  return [...paths].map((found) => new URL(issuer.origin + found));
}

/** An endpoint that is plain HTTP itself is faulted for that, and not a second time here. */
export function isSecureEnough(url: URL | null, endpoint: URL): url is URL {
  return isWebUrl(url) && (url.protocol === "https:" || endpoint.protocol === "http:");
}

/** The issuers that a resource's metadata names for this endpoint, or what is wrong with it. */
export function issuersIn(metadata: Metadata, endpoint: URL): URL[] | OAuthFault {
  const resource = URL.parse(metadata.resource ?? "");
  // As in the official clients, a resource covers every path below its own.
  const covers = `${withoutSlash(endpoint.pathname)}/`.startsWith(`${withoutSlash(resource?.pathname ?? "")}/`);
  if (resource?.origin !== endpoint.origin || !covers) return "other-resource";
  const named = metadata.authorization_servers.slice(0, MAX_ISSUERS).map((issuer) => URL.parse(issuer));
  if (!named.some(isWebUrl)) return "no-issuer";
  const secure = named.filter((issuer) => isSecureEnough(issuer, endpoint));
  return secure.length > 0 ? secure : "insecure";
}

export function issuerFault(metadata: Metadata, issuer: URL, endpoint: URL): OAuthFault | undefined {
  // URL libraries add a final slash to a bare origin, on one side or the other, and clients allow for that.
  if (withoutSlash(URL.parse(metadata.issuer ?? "")?.href ?? "") !== withoutSlash(issuer.href)) return "other-issuer";
  const endpoints = [metadata.authorization_endpoint, metadata.token_endpoint].map((url) => URL.parse(url ?? ""));
  if (endpoints.includes(null)) return "no-endpoints";
  if (!endpoints.every((url) => isSecureEnough(url, endpoint))) return "insecure";
  return metadata.code_challenge_methods_supported.includes("S256") ? undefined : "no-pkce";
}
