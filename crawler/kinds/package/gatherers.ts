import type { PackageKindId } from "../../../scoring/kinds/index.ts";
import type { PackageGatherer } from "../shared/gatherer.ts";

/** Each is imported on first use, because its libraries are heavy. */
const GATHERERS: Record<PackageKindId, () => Promise<{ gatherer: PackageGatherer }>> = {
  npm: () => import("../npm/index.ts"),
  pypi: () => import("../pypi/index.ts"),
  nuget: () => import("../nuget/index.ts"),
  oci: () => import("../oci/index.ts"),
  mcpb: () => import("../mcpb/index.ts"),
};

export async function gathererOf(kind: PackageKindId): Promise<PackageGatherer> {
  return (await GATHERERS[kind]()).gatherer;
}
