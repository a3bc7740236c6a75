import { hash } from "node:crypto";
import { pythonServer } from "./canned-server.ts";
import { startStandIn } from "./stand-in.ts";
import { zip } from "./zip.ts";

/** PyPI's Simple, JSON and Integrity APIs, and its download counts: use `url` for `services.pypi` and `downloads`. */
export function startPypi({ sigstore = undefined } = {}) {
  const pypi = {
    /** By name, { status, files, downloads }. */
    projects: new Map(),
    /** Every other reply, by path. */
    documents: new Map(),

    /**
     * Builds and publishes a wheel, or with `sourceOnly` a source distribution that must never be fetched. With
     * `served` it is a server with one script. `builtFrom` is the repository that attests it; `info` is the JSON API's.
     */
    async publish({ name, version, published = "2026-06-01", served, prelude, requires = [], ...release }) {
      const module = name.replaceAll("-", "_");
      const { tag = "py3-none-any", scripts = served ? { [name]: `${module}:main` } : {}, info, builtFrom } = release;
      const lines = (prefix, items) => items.map((item) => `${prefix}${item}\n`).join("");
      const metadata = `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n${lines("Requires-Dist: ", requires)}`;
      const about = `${module}-${version}.dist-info`;
      const files = {
        [`${module}/__init__.py`]: served
          ? pythonServer({ name, version, served, prelude })
          : `VERSION = "${version}"\n`,
        ...release.files,
        [`${about}/METADATA`]: metadata,
        [`${about}/WHEEL`]: `Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: ${tag}\n`,
        [`${about}/entry_points.txt`]: `[console_scripts]\n${lines(
          "",
          Object.entries(scripts).map((pair) => pair.join(" = ")),
        )}`,
      };
      const record = [...Object.keys(files), `${about}/RECORD`].map((path) => `${path},,`);
      const bytes = await zip({ ...files, [`${about}/RECORD`]: lines("", record) });

      const filename = release.sourceOnly ? `${module}-${version}.tar.gz` : `${module}-${version}-${tag}.whl`;
      const sha256 = hash("sha256", bytes);
      const provenance = `/integrity/${name}/${version}/${filename}/provenance`;
      pypi.documents.set(`/files/${filename}`, bytes).set(`/files/${filename}.metadata`, metadata);
      pypi.documents.set(`/pypi/${name}/${version}/json`, {
        info: { requires_dist: requires.length > 0 ? requires : null, ...info },
      });
      if (builtFrom) {
        const predicateType = "https://docs.pypi.org/attestations/publish/v1";
        const bundle = await sigstore.attest({
          name: filename,
          digest: { sha256 },
          repository: builtFrom,
          predicateType,
        });
        pypi.documents.set(provenance, { attestation_bundles: [{ attestations: [toAttestation(bundle)] }] });
      }

      const file = {
        filename,
        url: `/files/${filename}`,
        hashes: { sha256 },
        "requires-python": release.requiresPython ?? null,
        "core-metadata": !release.sourceOnly,
        "upload-time": `${published}T12:00:00Z`,
        yanked: release.yanked ?? false,
        provenance: builtFrom ? pypi.url + provenance : null,
      };
      if (!pypi.projects.has(name)) pypi.projects.set(name, { status: "active", files: [], downloads: 0 });
      pypi.projects.get(name).files.push(file);
      return file;
    },
  };

  return startStandIn(pypi, ({ url }) => {
    const path = decodeURIComponent(url.pathname);
    if (path === "/simple/") return { body: { projects: [] } };
    const [, api, name] = /^\/(simple|api\/packages)\/([^/]+)\//.exec(path) ?? [];
    const project = pypi.projects.get(name);
    if (!project) return pypi.documents.has(path) ? { body: pypi.documents.get(path) } : undefined;
    if (api !== "simple") return { body: { data: { last_month: project.downloads } } };
    return {
      body: {
        "project-status": { status: project.status },
        files: project.status === "quarantined" ? [] : project.files,
      },
    };
  });
}

function toAttestation({ dsseEnvelope, verificationMaterial }) {
  return {
    envelope: { statement: dsseEnvelope.payload, signature: dsseEnvelope.signatures[0].sig },
    verification_material: {
      certificate: verificationMaterial.certificate.rawBytes,
      transparency_entries: verificationMaterial.tlogEntries,
    },
  };
}
