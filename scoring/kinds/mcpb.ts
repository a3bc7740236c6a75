import { compareReleases } from "../release-numbers.ts";
import type { Named, PackageKind } from "./kind.ts";

export const mcpb: PackageKind = {
  label: "MCP bundle",
  ecosystem: undefined,
  identify,
  target: {
    pattern: /^(?<name>https?:\/\/\S+)$/,
    example: "https://example.com/server.mcpb",
    of: ({ identifier }) => identifier,
  },
  versions: { order: compareReleases, pins: (wanted, { version }) => wanted === version },
  runner: { advice: "Open the bundle in a client that installs MCP bundles." },
};

const RELEASE_ASSET =
  /^(?<project>\/.+?)(?:\/-)?\/releases\/(?:download\/(?<github>.+)|(?<gitlab>[^/]+)\/downloads|latest\/download)\/(?<asset>[^/]+)$/;

/** A bundle's URL changes with each release, so its identity is the project and the asset's name without the version. */
function identify({ identifier, version }: Named) {
  const url = URL.parse(identifier);
  const parts = url && RELEASE_ASSET.exec(url.pathname)?.groups;
  if (!url || !parts) return { name: identifier, version };

  const tag = parts.github ?? parts.gitlab;
  const number = tag && /\d+(\.\d+)+.*/.exec(tag)?.[0];
  const asset = number ? parts.asset?.replace(number, "VERSION") : parts.asset;
  // A monorepo tells its bundles apart by what stands before the version in the tag.
  const product = number ? tag.slice(0, -number.length).replace(/[-_/@]?v?$/, "") : "";
  const name = `${url.host}${[parts.project?.toLowerCase(), product, asset].filter(Boolean).join("/")}`;
  return { name, version: version ?? number ?? tag };
}
