import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { Header } from "tar";
import { serverSource } from "./stdio-server.ts";

const PROVENANCE = "https://slsa.dev/provenance/v1";
const ABBREVIATED = [
  ...["name", "version", "dist", "bin", "deprecated", "os", "cpu", "_hasShrinkwrap", "bundleDependencies"],
  ...["dependencies", "optionalDependencies", "peerDependencies", "peerDependenciesMeta", "devDependencies"],
];

/** A gzipped tar of entries such as { path, content } or { path, type: "SymbolicLink", linkpath }. */
export function tarball(entries) {
  const blocks = entries.flatMap(({ content = "", ...fields }) => {
    const body = Buffer.from(content);
    const header = new Header({ type: "File", mode: 0o644, size: body.length, mtime: new Date(0), ...fields });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/**
 * An npm registry and its download counts on loopback: use `url` for both `services.npm` and `services.downloads`.
 * It signs every version, as the public one does; with `mirror`, it is a partial mirror, with no signatures.
 * `sigstore`, from startSigstore(), is needed to publish with `builtFrom`.
 */
export async function startNpmRegistry({ sigstore = undefined, mirror = false } = {}) {
  const packuments = new Map();
  const documents = new Map();
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(request.url).slice(1);
    registry.requests.push(path);
    const { authorization } = request.headers;
    if (authorization) registry.logins.push(authorization);
    const isRefused = registry.token && authorization !== `Bearer ${registry.token}`;
    const status = isRefused ? 401 : await registry.intercept?.(path);
    const body = status ? undefined : find(path, request.headers.accept ?? "");
    response.writeHead(status || (body ? 200 : 404), { "content-type": "application/json" });
    response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body ?? { error: "Not found" }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;

  function find(path, accept) {
    if (path === "-/ping") return {};
    const counted = /^downloads\/point\/last-month\/(.+)/.exec(path)?.[1];
    if (counted) return packuments.has(counted) ? { downloads: registry.downloads.get(counted) ?? 0 } : undefined;
    const packument = packuments.get(path);
    if (!packument?.versions || mirror || !accept.includes("install-v1")) return packument ?? documents.get(path);
    const versions = Object.values(packument.versions).map((manifest) => [manifest.version, abbreviate(manifest)]);
    return { name: path, "dist-tags": packument["dist-tags"], versions: Object.fromEntries(versions) };
  }

  const registry = {
    url,
    /** Each path that was asked for. */
    requests: [],
    /** Each Authorization header that was sent. */
    logins: [],
    /** May be set to the only token that it then accepts. */
    token: undefined,
    /** Monthly downloads by name. */
    downloads: new Map(),
    /** May be set to (path) => a status to fail with, or nothing to go on. It can be async, to delay the reply. */
    intercept: undefined,

    /**
     * Publishes a version and makes it the latest.
     * - `served`, `protocol`, `prelude`, `port`: its server, as for serverSource. Without `served` it is a library.
     * - `files`: more files, by path. `entries`: raw tar entries.
     * - `builtFrom`: the URL of the repository that its provenance names.
     * - `listed`: fields that only the registry's document has.
     * - Anything else goes into package.json: mcpName, license, repository, dependencies, scripts and so on.
     */
    async publish({ name, version = "1.0.0", published = "2026-01-01", ...options }) {
      const { served, protocol, prelude, port, files, entries = [], builtFrom, listed, ...fields } = options;
      const manifest = { name, version, ...(served && { bin: { [name.split("/").at(-1)]: "server.cjs" } }), ...fields };
      const contents = {
        "package.json": JSON.stringify(manifest),
        ...(served && { "server.cjs": serverSource({ name, version, served, protocol, prelude, port }) }),
        ...files,
      };
      const packed = Object.entries(contents).map(([path, content]) => ({ path: `package/${path}`, content }));
      const bytes = tarball([...packed, ...entries]);
      const path = `${name}/-/${name.split("/").at(-1)}-${version}.tgz`;
      documents.set(path, bytes);

      const dist = { tarball: `${url}/${path}`, integrity: `sha512-${hash("sha512", bytes, "base64")}` };
      if (!mirror) dist.signatures = [{ keyid: "SHA256:test", sig: "dGVzdA==" }];
      if (builtFrom) dist.attestations = await attest(name, version, bytes, builtFrom);

      const known = packuments.get(name);
      const packument = known?.versions ? known : { name, versions: {}, time: mirror ? {} : { created: published } };
      packument.versions[version] = { ...manifest, ...listed, dist: { ...dist, ...listed?.dist } };
      packument.time[version] = `${published}T12:00:00.000Z`;
      packuments.set(name, { ...packument, "dist-tags": { latest: version } });
    },

    deprecate(name, version, message) {
      packuments.get(name).versions[version].deprecated = message;
    },

    /** One version, or the whole package. */
    unpublish(name, version = undefined) {
      const packument = packuments.get(name);
      if (version === undefined) {
        packuments.set(name, { name, time: { unpublished: { time: "2026-06-01T12:00:00.000Z" } } });
        return;
      }
      delete packument.versions[version];
      packument["dist-tags"].latest = Object.keys(packument.versions).at(-1);
    },

    /** Leaves a 404. */
    remove(name) {
      packuments.delete(name);
    },

    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };

  async function attest(name, version, bytes, repository) {
    const bundle = await sigstore.attest({
      name: `pkg:npm/${name.replace("@", "%40")}@${version}`,
      digest: { sha512: hash("sha512", bytes) },
      repository,
      predicateType: PROVENANCE,
    });
    const path = `-/npm/v1/attestations/${name}@${version}`;
    documents.set(path, { attestations: [{ predicateType: PROVENANCE, bundle }] });
    return { url: `${url}/${path}`, provenance: { predicateType: PROVENANCE } };
  }

  return registry;
}

function abbreviate(manifest) {
  const hasInstallScript = ["preinstall", "install", "postinstall"].some((event) => manifest.scripts?.[event]);
  return {
    ...Object.fromEntries(ABBREVIATED.map((field) => [field, manifest[field]])),
    ...(hasInstallScript && { hasInstallScript }),
  };
}
