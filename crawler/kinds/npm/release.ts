import semver from "semver";
import { z } from "zod";
import type { PackageRelease, PastRelease } from "../../../checks/facts/package.ts";
import { because } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import { existing, obstructed } from "../../net/attempt.ts";
import { lenient, publishedDay } from "../shared/documents.ts";
import { isValidName, labelOf, type Manifest } from "./manifest.ts";
import { fetchPackument, type Packument } from "./packuments.ts";
import type { Signing } from "./provenance.ts";

// What npm leaves in the place of a package that it has taken down.
const SECURITY_HOLDER = /^0\.0\.1-security/;

const License = z.union([z.string(), z.object({ type: z.string() }).transform(({ type }) => type)]);

const Description = z.object({
  mcpName: lenient(z.string().max(200)),
  description: lenient(z.string()),
  license: lenient(License),
  licenses: lenient(z.array(License)),
  repository: lenient(
    z.union([
      z.string().transform((url) => ({ url })),
      z
        .object({ url: z.string(), directory: lenient(z.string()) })
        .transform(({ url, directory }) => ({ url, ...(directory && { subfolder: directory }) })),
    ]),
  ),
});
const Signed = z.object({
  dist: z.object({ signatures: lenient(z.array(z.unknown())), attestations: z.unknown().optional() }),
});

/** What a package.json, or the registry's copy of it, says of whose the package is. */
export function describedBy(
  document: unknown,
): Pick<PackageRelease, "markers" | "description" | "license" | "repository"> {
  const { mcpName, description, license, licenses, repository } = Description.parse(document);
  return {
    markers: mcpName ? [mcpName] : [],
    description,
    license: license ?? (licenses?.join(" OR ") || undefined),
    repository,
  };
}

export interface NpmRelease {
  release: PackageRelease;
  manifest: Manifest;
  packument: Packument;
  signing: Signing;
  history: PastRelease[];
  /** What such a registry lacks may well exist. */
  fromPartialMirror: boolean;
}

/** `wanted` is a version, a tag or a range. */
export async function findRelease(name: string, wanted: string | undefined, context: Context): Promise<NpmRelease> {
  if (!isValidName(name)) throw obstructed(because("unverified.invalid-name"));
  const { packument, document } = existing(await fetchPackument(name, "full", context));
  const versions = Object.keys(packument.versions);
  if (versions.every((version) => SECURITY_HOLDER.test(version))) existing({ status: "gone", isOnRecord: true });

  const choose = (spec: string) =>
    [packument["dist-tags"][spec], spec, semver.maxSatisfying(versions, spec === "latest" ? "*" : spec, true)].find(
      (version) => typeof version === "string" && version in packument.versions,
    ) ?? undefined;
  const manifest = packument.versions[choose(wanted ?? "latest") ?? ""];
  // A mirror that rebuilds the document from the versions that it holds has neither of these.
  const isSigned = (raw: unknown) => !!Signed.safeParse(raw).data?.dist.signatures;
  const fromPartialMirror = !document.time?.created && !Object.values(document.versions ?? {}).some(isSigned);
  if (!manifest) {
    const version = wanted ?? "latest";
    throw obstructed(
      fromPartialMirror
        ? because("unverified.mirror-lacks-package", { packages: [labelOf({ name, version })] })
        : because("unverified.version-missing", { version }),
    );
  }

  const { version, archive, deprecated } = manifest;
  const { dist } = Signed.parse(document.versions?.[version]);
  const dayOf = (released: string) => publishedDay(lenient(z.string()).parse(document.time?.[released]));
  return {
    release: {
      ...{ name, version, integrity: archive.integrity, deprecated: deprecated || undefined },
      published: dayOf(version),
      latest: choose("latest"),
      ...describedBy(document.versions?.[version]),
    },
    manifest,
    packument,
    signing: dist,
    fromPartialMirror,
    history: versions
      .map((released) => ({ version: released, published: dayOf(released), time: String(document.time?.[released]) }))
      .sort((a, b) => Date.parse(a.time) - Date.parse(b.time) || 0)
      .flatMap(({ version, published }) =>
        published && !SECURITY_HOLDER.test(version) ? [{ version, published }] : [],
      ),
  };
}
