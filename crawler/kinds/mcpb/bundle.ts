import { join } from "node:path";
import { because } from "../../../scoring/findings/index.ts";
import { lazily, obstructed } from "../../net/attempt.ts";
import { readJson } from "../../net/json.ts";
import { withZip } from "../shared/archive.ts";
import { readStart } from "../shared/files.ts";
import { declaredStart, Manifest } from "./manifest.ts";

export interface Bundle {
  manifest: Manifest;
  /** Without any signature. */
  zipFile: string;
  /** Whether uv installs its dependencies, instead of the bundle carrying them. */
  installsAtLaunch: boolean;
  unpacked(): Promise<string>;
}

/** Many listings give a bare executable or a tarball as their bundle. */
export async function openBundle(zipFile: string, scratch: string): Promise<Bundle> {
  const isZip = (await readStart(zipFile)).toString().startsWith("PK");
  const text = isZip ? await withZip(zipFile, (zip) => zip.text("manifest.json")) : undefined;
  const manifest = readJson(text, Manifest);
  if (!manifest) throw obstructed(because("unverified.not-a-bundle"));

  const folder = join(scratch, "bundle");
  return {
    manifest,
    zipFile,
    installsAtLaunch: manifest.server.type === "uv" || declaredStart(manifest).command === "uv",
    unpacked: lazily(() => withZip(zipFile, (zip) => zip.extract(folder)).then(() => folder)),
  };
}
