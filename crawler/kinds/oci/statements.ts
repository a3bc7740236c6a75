import { z } from "zod";
import { readJson } from "../../net/json.ts";
import { hexOf, type Repository } from "./client.ts";
import type { Image } from "./image.ts";

const Statement = z.object({
  subject: z.array(z.object({ digest: z.object({ sha256: z.string().optional() }) })),
  predicate: z.unknown(),
});

/** Reads the unsigned in-toto statements that BuildKit stores beside an image, by the start of their predicate type. */
export async function buildKitStatements(repository: Repository, { top, manifest }: Image) {
  const beside = top.manifests.find(
    ({ annotations }) =>
      annotations?.["vnd.docker.reference.type"] === "attestation-manifest" &&
      annotations["vnd.docker.reference.digest"] === manifest.digest,
  );
  const layers = beside ? (await repository.child(beside)).layers : [];

  return async (type: string): Promise<unknown> => {
    // Any further SBOMs describe build stages, whose packages do not ship.
    const layer = layers.find(({ annotations }) => annotations?.["in-toto.io/predicate-type"]?.startsWith(type));
    const statement = layer && readJson((await repository.blob(layer)).toString(), Statement);
    return statement?.subject.some(({ digest }) => digest.sha256 === hexOf(manifest.digest))
      ? statement.predicate
      : undefined;
  };
}
