import { join } from "node:path";
import type { Lookup } from "../../../checks/facts/lookup.ts";
import { because } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import { attempt, existing, lazily } from "../../net/attempt.ts";
import { isThere, orUnread, type PackageGatherer } from "../shared/gatherer.ts";
import { monthlyDownloads } from "./downloads.ts";
import type { Resolve } from "./inspected.ts";
import { install } from "./install.ts";
import { isValidName } from "./manifest.ts";
import { dependencyPackument } from "./packuments.ts";
import { attestationsOf } from "./provenance.ts";
import { PUBLIC_REGISTRY } from "./public-registry.ts";
import { npmRegistry } from "./registry.ts";
import { findRelease } from "./release.ts";
import { resolveTree } from "./resolve.ts";
import { describeTree } from "./tree.ts";

export const gatherer: PackageGatherer = {
  requirements: [],
  // Most of the time goes in waiting for documents.
  treesAtOnce: 12,

  async registryOf({ identifier }, context) {
    const { service, headers, isPublic } = await npmRegistry(identifier, context);
    const answers = async () => isThere(await service.request("-/ping", { headers }));
    return { url: service.baseUrl ?? PUBLIC_REGISTRY, isPublic, landmark: "ms", answers };
  },

  open: (declaration, scratch, context) =>
    attempt(async () => {
      const found = await findRelease(declaration.identifier, declaration.version, context);
      const { release, manifest, signing, history, fromPartialMirror } = found;
      // Only a full history can show that there is no earlier release.
      const hasHistory = release.published && !(fromPartialMirror && history[0]?.version === release.version);
      const resolve = lazily(() => resolveTree(found, scratch, context));
      const resolveAmended: Resolve = (amended) =>
        amended ? resolveTree(found, scratch, context, amended) : resolve();
      const folder = join(scratch, "installed");
      return {
        release,
        fromPartialMirror,
        history: async () =>
          hasHistory
            ? { status: "found", value: history }
            : { status: "unknown", reason: because("unverified.no-release-history") },
        tree: () => attempt(() => describeTree(manifest, resolveAmended, context)),
        provenance: async (declared) => ({
          attestations: await orUnread(() => attestationsOf(manifest, signing, declared, context)),
        }),
        monthlyDownloads: () => attempt(() => monthlyDownloads(release.name, context)),
        install: (signal) =>
          attempt(async () =>
            install({ own: manifest, placed: await resolve(), declaration, folder, signal }, context),
          ),
      };
    }),
};

/** Gone when the registry has no such version. */
export function isDeprecated(name: string, version: string, context: Context): Promise<Lookup<boolean>> {
  return attempt(async () => {
    const manifest = isValidName(name) && existing(await dependencyPackument(name, context)).versions[version];
    return manifest ? !!manifest.deprecated : existing<boolean>({ status: "gone" });
  });
}
