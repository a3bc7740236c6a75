import { join } from "node:path";
import semver from "semver";
import { z } from "zod";
import { because, describeFinding } from "../../../scoring/findings/index.ts";
import { InputError } from "../../../scoring/input-error.ts";
import type { Context } from "../../context.ts";
import { attempt, lazily, orReason } from "../../net/attempt.ts";
import { readJson } from "../../net/json.ts";
import type { PackageGatherer } from "../shared/gatherer.ts";
import { gatherer as published } from "./index.ts";
import { install } from "./install.ts";
import { isValidName, PackageJson, toManifest } from "./manifest.ts";
import { describedBy } from "./release.ts";
import { resolveTree } from "./resolve.ts";
import { holdTarball, textOf } from "./tarball.ts";
import { describeTree } from "./tree.ts";

/**
 * Reads a tarball of this machine as if it were the only release of its package. The registry is asked only about its
 * dependencies, since what it holds under the same name may be a stranger's. `file` is for errors.
 */
export async function unpublishedPackage(bytes: Buffer, file: string, context: Context) {
  const held = await orReason(() => holdTarball(bytes, context));
  if ("id" in held) throw new InputError(`not a usable npm tarball. ${describeFinding(held)}`, { file });
  const raw = readJson(textOf(held.tarball, "package.json"), z.record(z.string(), z.unknown()));
  if (!raw) throw new InputError("it has no readable package.json; make it with `npm pack`", { file });
  const json = PackageJson.parse(raw);
  const { name = "" } = json;
  const version = semver.valid(json.version, { loose: true });
  if (!isValidName(name) || !version) throw new InputError("its package.json needs a name and a version", { file });

  const manifest = toManifest(name, version, { ...json, dist: { tarball: held.path } }, held.path);
  const packument = { name, "dist-tags": { latest: version }, versions: { [version]: manifest } };
  const release = { ...describedBy(raw), name, version, isUnpublished: true };
  const waits = { status: "unknown", reason: because("unverified.unpublished") } as const;

  const gatherer: PackageGatherer = {
    ...published,
    async open(declaration, scratch) {
      const resolve = lazily(() => resolveTree({ packument, release, fromPartialMirror: false }, scratch, context));
      const folder = join(scratch, "installed");
      return {
        status: "found",
        value: {
          release,
          history: async () => waits,
          monthlyDownloads: async () => waits,
          provenance: async () => ({ attestations: [{ form: "unread", reason: waits.reason }] }),
          tree: () =>
            attempt(async () => {
              const tree = await describeTree(manifest, resolve, context);
              // It will never be published, so the advisories under its name are about another package.
              if (json.private) delete tree.nodes[0]?.ecosystem;
              return tree;
            }),
          install: (signal) =>
            attempt(async () =>
              install({ own: manifest, placed: await resolve(), declaration, folder, signal }, context),
            ),
        },
      };
    },
  };
  return { release, gatherer };
}
