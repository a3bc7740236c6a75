import { createHash } from "node:crypto";
import { parse as parseChallenge } from "auth-header";
import { z } from "zod";
import { because } from "../../../scoring/findings/index.ts";
import { type Context, oncePerRun } from "../../context.ts";
import { expected, obstructed, serviceFailed } from "../../net/attempt.ts";
import { readJson } from "../../net/json.ts";
import type { Reply, RequestOptions } from "../../net/types.ts";
import { MEGABYTE } from "../../read-input.ts";
import { sha256OfFile } from "../shared/files.ts";
import { configuredRegistry, isThere, type PackageRegistry } from "../shared/gatherer.ts";

export const DOCKER_HUB = "docker.io";
const HUB_REGISTRY = "https://registry-1.docker.io";
/** Tokens last at least a minute, and a download cannot answer a challenge. */
const TOKEN_FRESH_MS = 30_000;

export const IMAGE_MANIFEST = "application/vnd.oci.image.manifest.v1+json";
const ACCEPT = [
  "application/vnd.oci.image.index.v1+json",
  IMAGE_MANIFEST,
  "application/vnd.docker.distribution.manifest.list.v2+json",
  "application/vnd.docker.distribution.manifest.v2+json",
].join(", ");

const Digest = z.string().regex(/^sha256:[0-9a-f]{64}$/);
const Descriptor = z.object({
  digest: Digest,
  size: z.int().nonnegative(),
  mediaType: z.string().default(""),
  artifactType: z.string().optional(),
  platform: z.object({ os: z.string(), architecture: z.string() }).nullish(),
  annotations: z.record(z.string(), z.string()).nullish(),
});
export type Descriptor = z.infer<typeof Descriptor>;

const descriptors = z
  .array(Descriptor)
  .max(1000)
  .nullish()
  .transform((items) => items ?? []);
/** An index has `manifests`; an image or an artifact has `config` and `layers`. */
const Manifest = z.object({
  schemaVersion: z.literal(2),
  manifests: descriptors,
  config: Descriptor.optional(),
  layers: descriptors,
});
export type Manifest = z.infer<typeof Manifest> & { digest: string };

const Token = z.object({ token: z.string().optional(), access_token: z.string().optional() });
const Tags = z.object({ tags: z.array(z.string()).nullable() });
const MAX_TAG_PAGES = 20;

export const digestOf = (bytes: Uint8Array) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
export const hexOf = (digest: string) => digest.slice("sha256:".length);

const service = (context: Context) => context.network.service("oci", { baseUrl: HUB_REGISTRY });

/** The one at `host`, unless the operator has named a registry that stands in for every host. */
export function registryAt(host: string, context: Context): PackageRegistry {
  const registry = configuredRegistry("oci", host === DOCKER_HUB ? HUB_REGISTRY : `https://${host}`, context);
  return { ...registry, answers: async () => isThere(await service(context).request(`${registry.url}/v2/`)) };
}

/** Hosts that have said that this run's pulls are used up. Asking again would only count against us. */
const spentHosts = oncePerRun(() => new Set<string>());

/** One repository of one registry. Whatever it returns by digest has that digest. */
export type Repository = ReturnType<typeof openRepository>;

export function openRepository(host: string, name: string, context: Context) {
  const base = `${registryAt(host, context).url}/v2/${name}/`;
  let access: { realm: URL; headers: Record<string, string>; since: number } | undefined;

  async function signIn(realm: URL): Promise<void> {
    const reply = expected(await service(context).request(realm.href), "oci");
    if (isRefusal(reply)) throw obstructed(because("unverified.private-or-missing"));
    const { access_token, token = access_token } = readJson(reply.body.toString(), Token) ?? {};
    if (!token || !/^[!-~]+$/.test(token)) throw serviceFailed("oci");
    access = { realm, headers: { authorization: `Bearer ${token}` }, since: performance.now() };
  }

  async function ask(path: string, options: RequestOptions = {}): Promise<Reply> {
    const send = async () =>
      expected(
        await service(context).request(base + path, {
          maxBytes: 4 * MEGABYTE,
          ...options,
          headers: { accept: ACCEPT, ...access?.headers },
        }),
        "oci",
      );
    const reply = await send();
    const realm = reply.status === 401 && tokenUrl(reply, name);
    if (!realm) return reply;
    await signIn(realm);
    return send();
  }

  /** Undefined for a 404. */
  async function get(path: string, options?: RequestOptions): Promise<Reply | undefined> {
    const reply = await ask(path, options);
    if (isRefusal(reply)) throw obstructed(because("unverified.private-or-missing"));
    if (reply.status !== 200 && reply.status !== 404) throw serviceFailed("oci");
    return reply.status === 200 ? reply : undefined;
  }

  async function manifest(reference: string): Promise<Manifest | undefined> {
    if (spentHosts(context).has(host)) throw serviceFailed("oci");
    const reply = await get(`manifests/${reference}`);
    if (!reply) return undefined;
    if (/^0\b/.test(String(reply.headers["ratelimit-remaining"]))) spentHosts(context).add(host);
    const digest = digestOf(reply.body);
    const promised = reference.includes(":") ? reference : (reply.headers["docker-content-digest"] ?? digest);
    const parsed = readJson(reply.body.toString(), Manifest);
    if (!parsed || digest !== promised) throw serviceFailed("oci");
    return { ...parsed, digest };
  }

  return {
    host,
    name,
    manifest,

    /** A manifest that another one has named. */
    async child({ digest }: Descriptor): Promise<Manifest> {
      const found = await manifest(digest);
      if (!found) throw serviceFailed("oci");
      return found;
    },

    /** Docker Hub does not count this as a pull. */
    async digestOfTag(tag: string): Promise<string | undefined> {
      const reply = await get(`manifests/${tag}`, { method: "HEAD" });
      return reply && (reply.headers["docker-content-digest"]?.toString() ?? (await manifest(tag))?.digest);
    },

    async blob({ digest }: Descriptor): Promise<Buffer> {
      const reply = await get(`blobs/${digest}`, { maxBytes: 64 * MEGABYTE });
      if (!reply || digestOf(reply.body) !== digest) throw serviceFailed("oci");
      return reply.body;
    },

    async download({ digest, size }: Descriptor, file: string): Promise<void> {
      if (access && performance.now() - access.since > TOKEN_FRESH_MS) await signIn(access.realm);
      expected(
        await service(context).download(`${base}blobs/${digest}`, file, {
          maxBytes: size,
          headers: access?.headers,
        }),
        "oci",
      );
      if ((await sha256OfFile(file)) !== hexOf(digest)) throw serviceFailed("oci");
    },

    /** The artifacts that refer to a manifest. A registry without that API keeps them under a tag. */
    async referrers(digest: string): Promise<Descriptor[]> {
      const reply = await ask(`referrers/${digest}`);
      if (reply.status !== 200) return (await manifest(digest.replace(":", "-")))?.manifests ?? [];
      const index = readJson(reply.body.toString(), Manifest);
      if (!index) throw serviceFailed("oci");
      return index.manifests;
    },

    async tags(): Promise<string[]> {
      const tags: string[] = [];
      for (let page = 0; page < MAX_TAG_PAGES; page++) {
        const reply = await get(`tags/list?n=1000${page > 0 ? `&last=${encodeURIComponent(tags.at(-1) ?? "")}` : ""}`);
        if (!reply) return tags;
        const listed = readJson(reply.body.toString(), Tags);
        if (!listed) throw serviceFailed("oci");
        tags.push(...(listed.tags ?? []));
        if (!reply.headers.link) return tags;
      }
      throw obstructed(because("unverified.over-limit", { limit: `${MAX_TAG_PAGES} pages of tags` }));
    },
  };
}

const isRefusal = ({ status }: Reply) => status === 401 || status === 403;

/** Where a Bearer challenge sends us. The registry chooses it, so the request goes through the address guard. */
function tokenUrl({ headers }: Reply, name: string): URL | undefined {
  try {
    const { scheme, params } = parseChallenge([headers["www-authenticate"]].flat()[0] ?? "");
    const url = new URL(String(params.realm));
    if (params.service) url.searchParams.set("service", String(params.service));
    url.searchParams.set("scope", `repository:${name}:pull`);
    return scheme.toLowerCase() === "bearer" ? url : undefined;
  } catch {
    return undefined;
  }
}
