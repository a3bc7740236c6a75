import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TrustedRoot } from "@sigstore/protobuf-specs";
import seeds from "@sigstore/tuf/seeds.json" with { type: "json" };
import { type TrustMaterial, toTrustMaterial } from "@sigstore/verify";
import { BaseFetcher, Updater } from "tuf-js";
import { DownloadHTTPError } from "tuf-js/dist/error.js";
import { oncePerRun } from "../../context.ts";
import type { Service } from "../../net/types.ts";

const PUBLIC_MIRROR = "https://tuf-repo-cdn.sigstore.dev";
const TARGET = "trusted_root.json";
const seed = seeds[PUBLIC_MIRROR];

export interface Trust {
  material: TrustMaterial;
  /** False for the copy that came with the library, which may lack newer keys. */
  current: boolean;
}

/** Sigstore's keys, by TUF from `services.sigstore`; or the built-in copy when that fails or is off. */
export const trustOf = oncePerRun(async ({ network, config }): Promise<Trust> => {
  const service = network.service("sigstore", { baseUrl: PUBLIC_MIRROR });
  const { baseUrl } = service;
  const current = baseUrl ? await fetchTrust(service, baseUrl, config.sigstore.root).catch(() => undefined) : undefined;
  return { material: current ?? materialOf(Buffer.from(seed.targets[TARGET], "base64")), current: Boolean(current) };
});

function materialOf(json: Buffer): TrustMaterial {
  return toTrustMaterial(TrustedRoot.fromJSON(JSON.parse(json.toString())));
}

async function fetchTrust(service: Service, baseUrl: string, rootFile: string | undefined): Promise<TrustMaterial> {
  class ThroughNetwork extends BaseFetcher {
    async fetch(url: string) {
      const reply = await service.request(url);
      const status = reply.status === "found" ? reply.value.status : reply.status === "gone" ? 404 : 503;
      // A 404 is how TUF learns that it has reached the newest root.
      if (reply.status !== "found" || status !== 200) throw new DownloadHTTPError("no such file", status);
      return new Blob([new Uint8Array(reply.value.body)]).stream();
    }
  }
  const folder = await mkdtemp(join(tmpdir(), "mcp-trust-tuf-"));
  try {
    const root = rootFile ? await readFile(rootFile) : Buffer.from(seed["root.json"], "base64");
    await writeFile(join(folder, "root.json"), root);
    const base = baseUrl.replace(/\/$/, "");
    const updater = new Updater({
      metadataDir: folder,
      targetDir: folder,
      metadataBaseUrl: base,
      targetBaseUrl: `${base}/targets`,
      fetcher: new ThroughNetwork(),
    });
    const target = await updater.getTargetInfo(TARGET);
    if (!target) throw new Error(`the TUF repository has no ${TARGET}`);
    return materialOf(await readFile(await updater.downloadTarget(target)));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
