import { licenseFinding } from "../../../checks/provenance/license.ts";
import { maintenanceFinding } from "../../../checks/provenance/maintenance.ts";
import { repositoryFindings, type Source } from "../../../checks/provenance/repository.ts";
import type { Findings } from "../../../scoring/findings/index.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { lookUpRepository, parseRepository } from "../../services/repository.ts";
import type { OpenPackage, PackageRelease } from "../shared/gatherer.ts";
import type { Target } from "../shared/target.ts";
import { isDue } from "./supply-rotation.ts";

export async function judgeProvenance(opened: OpenPackage, target: Target, context: Context): Promise<Findings> {
  const { release } = opened;
  const link = declaredRepository(release, target);
  const repository = link && parseRepository(link);
  const stored = target.previous?.release?.version === release.version ? target.previous : undefined;

  // A signature that tied these bytes to this repository still does.
  const build = stored?.findings["provenance.signed-build"];
  const settled =
    build?.id === "build.verified" &&
    build.details.repository === repository?.url &&
    release.integrity !== undefined &&
    release.integrity === stored?.release?.integrity &&
    !isDue("provenance.signed-build", target, context.today);

  const [facts, signedBuild, history] = await Promise.all([
    repository && lookUpRepository(repository, context),
    settled ? build : opened.signedBuild(link, build),
    release.latest === undefined || release.latest === release.version ? undefined : opened.history(),
  ]);
  const source: Source = repository && facts ? { url: repository.url, ...facts } : { status: "undeclared" };
  const later = history?.status === "found" ? history.value.map(({ published }) => published) : [];
  const releases = { published: [release.published, ...later], deprecated: release.deprecated };
  return {
    "provenance.signed-build": signedBuild,
    ...repositoryFindings(source),
    "provenance.license": licenseFinding(release.license, source),
    "provenance.maintained": maintenanceFinding(
      releases,
      source,
      stored?.findings["provenance.maintained"],
      context.today,
    ),
  };
}

/**
 * Anyone can write a listing that pairs a package with a repository, so the package's own word comes first,
 * and a listing counts only if the package's ownership marker names it.
 */
function declaredRepository({ repository, markers }: PackageRelease, { namedBy }: Target): RepositoryLink | undefined {
  const vouchedFor = namedBy.filter(({ server }) => server !== undefined && markers.includes(server));
  const links = [repository, ...vouchedFor.map((naming) => naming.repository)];
  return links.find((link) => link && parseRepository(link));
}
