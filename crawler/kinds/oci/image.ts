import { arch } from "node:os";
import { z } from "zod";
import { because } from "../../../scoring/findings/index.ts";
import { obstructed } from "../../net/attempt.ts";
import { readJson } from "../../net/json.ts";
import type { Manifest, Repository } from "./client.ts";

export const ARCHITECTURE = arch() === "x64" ? "amd64" : arch();

const words = z
  .array(z.string())
  .nullish()
  .transform((items) => items ?? []);
const ImageConfig = z.object({
  os: z.string(),
  architecture: z.string(),
  created: z.string().nullish(),
  config: z.preprocess(
    (value) => value ?? {},
    z.object({
      Env: words,
      Entrypoint: words,
      Cmd: words,
      WorkingDir: z.string().nullish(),
      Labels: z.record(z.string(), z.string()).nullish(),
    }),
  ),
});
export type ImageConfig = z.infer<typeof ImageConfig>;

export interface Image extends ImageConfig {
  /** What the reference names: an index, or the image itself. */
  top: Manifest;
  manifest: Manifest;
}

/** The image for this machine or, so that it can at least be read, for another. Attestations are not images. */
export async function readImage(repository: Repository, top: Manifest): Promise<Image> {
  const images = top.manifests.filter(({ platform }) => platform?.os !== "unknown");
  const linux = images.filter(({ platform }) => platform?.os === "linux");
  const chosen = linux.find(({ platform }) => platform?.architecture === ARCHITECTURE) ?? linux[0] ?? images[0];
  const manifest = chosen ? await repository.child(chosen) : top;
  const config = manifest.config && readJson((await repository.blob(manifest.config)).toString(), ImageConfig);
  if (!config) throw obstructed(because("unverified.no-entry-point"));
  return { ...config, top, manifest };
}
