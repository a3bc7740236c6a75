import type { Evidence } from "../../scoring/evidence.ts";
import { packageIdentity } from "../../scoring/identity.ts";
import { packageKind } from "../../scoring/kinds/index.ts";
import type { Listing } from "../../scoring/listing.ts";
import type { Naming } from "../kinds/shared/target.ts";
import { evidencePath } from "../store/paths.ts";
import { evidenceAt, evidencePaths } from "../store/read.ts";
import { blankEvidence } from "./fold/index.ts";

/**
 * The packages that no live listing names, each in the version that was last scored. People still have them installed,
 * and malware is the likeliest reason for a listing to go, so they are still looked up. They are never run.
 */
export function unlistedPackages(dataDir: string, listings: Listing[], listed: Iterable<string>): Naming[] {
  const deleted = Map.groupBy(
    listings
      .filter(({ status }) => status === "deleted")
      .flatMap(({ repository, components }) => components.map((declaration) => ({ repository, declaration }))),
    ({ declaration }) => evidencePath(declaration.id),
  );
  const stored = new Set(evidencePaths(dataDir));
  const paths = new Set([...stored, ...deleted.keys()]);
  for (const id of listed) paths.delete(evidencePath(id));

  return [...paths].flatMap((path) => {
    const former = deleted.get(path) ?? [];
    const evidence = stored.has(path) ? evidenceAt(dataDir, path) : former[0] && blankEvidence(former[0].declaration);
    return (evidence && packageKind(evidence.kind) && lastNaming(evidence, former)) || [];
  });
}

function lastNaming({ id, kind, release }: Evidence, former: Naming[]): Naming | undefined {
  const version = release?.version;
  const naming = former.find(({ declaration }) => declaration.version === version) ?? former[0];
  if (naming) return version ? { ...naming, declaration: { ...naming.declaration, version } } : naming;
  // A bundle's id does not hold its URL, so without a listing its evidence can only age.
  const identity = packageIdentity(kind, id.slice(`${kind}:`.length), version);
  return identity.id === id && kind !== "mcpb" ? { declaration: { ...identity, transport: "stdio" } } : undefined;
}
