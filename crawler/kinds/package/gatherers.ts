import type { PackageKindId } from "../../../scoring/listing.ts";
import type { PackageKind } from "../shared/gatherer.ts";

/** Each kind is imported on first use, because its libraries are heavy. */
export const PACKAGE_KINDS: Record<PackageKindId, () => Promise<PackageKind>> = {
  npm: async () => (await import("../npm/index.ts")).npm,
  pypi: async () => (await import("../pypi/index.ts")).pypi,
  nuget: async () => (await import("../nuget/index.ts")).nuget,
  oci: async () => (await import("../oci/index.ts")).oci,
  mcpb: async () => (await import("../mcpb/index.ts")).mcpb,
};
