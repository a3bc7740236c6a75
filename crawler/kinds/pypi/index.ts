import { compare, explain } from "@renovatebot/pep440";
import { z } from "zod";
import type { Tree } from "../../../checks/facts/package.ts";
import { because } from "../../../scoring/findings/index.ts";
import { normaliseName, requestedExtras } from "../../../scoring/kinds/pypi.ts";
import { launchOf } from "../../../scoring/launch.ts";
import type { Declaration } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { attempt, existing, expected, lazily, obstructed, orReason } from "../../net/attempt.ts";
import type { Launch } from "../../sandbox/launch.ts";
import { datedHistory, ownershipMarkers } from "../shared/documents.ts";
import { configuredRegistry, isThere, type OpenPackage, orUnread, type PackageGatherer } from "../shared/gatherer.ts";
import {
  type Distribution,
  isProjectName,
  isYanked,
  normaliseVersion,
  type Project,
  PUBLIC_INDEX,
  pypiService,
  readProject,
  readReleaseInfo,
  retirement,
} from "./api.ts";
import { attestationsOf } from "./attestations.ts";
import { chooseCommand } from "./command.ts";
import { createEnvironment } from "./environment.ts";
import { findPythons, needsPython, PYTHON, referenceMachines, UV } from "./python.ts";
import { licenseOf, repositoryOf } from "./release.ts";
import { isSource, resolve, treeOf } from "./resolve.ts";
import { chooseFile, isWheel, minorOf, type Platform } from "./wheels.ts";

export const gatherer: PackageGatherer = {
  requirements: [UV, PYTHON],
  treesAtOnce: 8,
  registryOf: async (_, context) => ({
    ...configuredRegistry("pypi", PUBLIC_INDEX, context),
    landmark: "pip",
    answers: async () => isThere(await pypiService(context).request("simple/", { method: "HEAD" })),
  }),
  open: (declaration, scratch, context) => attempt(() => open(declaration, scratch, context)),
};

async function open(declaration: Declaration, scratch: string, context: Context): Promise<OpenPackage> {
  if (!isProjectName(declaration.identifier)) throw obstructed(because("unverified.invalid-name"));
  const name = normaliseName(declaration.identifier);
  const project = existing(await readProject(name, context));
  if (project.status === "quarantined") throw obstructed(because("unverified.quarantined"));

  const latest = latestVersion(project);
  const version = (declaration.version ? findVersion(project, declaration.version) : latest) ?? "";
  const files = project.releases.get(version) ?? [];
  const [anyFile] = files;
  if (!anyFile) throw obstructed(because("unverified.version-missing", { version: declaration.version ?? "latest" }));
  const info = await readReleaseInfo(name, version, context);

  const words = launchOf(declaration).runner;
  const wanted = { requirements: [`${name}${requestedExtras(words, name)}==${version}`] };
  const fitting = <Machine extends { platform: Platform }>(machines: Machine[]) =>
    machines.filter(({ platform }) => chooseFile(files, platform));
  const references = fitting(referenceMachines(anyFile.requiresPython));
  const taken = references.flatMap(({ platform }) => chooseFile(files, platform) ?? []);
  const file = taken.find(isWheel) ?? taken[0] ?? anyFile;
  const forReference = lazily(() => resolve(wanted, references, scratch, context));

  async function tree(): Promise<Tree> {
    const label = `${name}@${version}`;
    const resolved = await orReason(forReference);
    if ("pins" in resolved) return treeOf(resolved.pins, name, label);
    // An advisory for the package itself must count even when its dependencies are unknown.
    return { nodes: [{ ecosystem: "PyPI", name, version, path: [label] }], direct: resolved, incomplete: resolved };
  }

  async function install(): Promise<Launch> {
    const pythons = fitting(await findPythons(file.requiresPython));
    const here = await attempt(() => resolve(wanted, pythons, scratch, context));
    if (here.status !== "found" || here.value.pins.some(isSource)) {
      // If it installs from wheels on another Python, the fault is this machine's.
      const { pins, machine } = await forReference();
      const minor = minorOf(machine.platform);
      const isLacking = !pins.some(isSource) && !pythons.some(({ platform }) => minorOf(platform) === minor);
      if (isLacking) throw obstructed(needsPython(minor));
    }
    const { pins, machine } = existing(here);
    const { folder, wheels, launch } = await createEnvironment(pins, machine, scratch, context);
    return { ...launch, ...(await chooseCommand(name, words, wheels.get(name) as string, folder)) };
  }

  return {
    release: {
      name,
      version,
      integrity: `sha256:${file.sha256}`,
      published: firstUpload(files),
      latest,
      markers: ownershipMarkers(info.description ?? ""),
      license: licenseOf(info),
      repository: repositoryOf(info),
      deprecated: isYanked(files) ? file.yanked || "yanked" : retirement(project),
    },
    history: () => attempt(async () => datedHistory(historyOf(project))),
    tree: () => attempt(tree),
    provenance: async (declared) => ({
      attestations: await orUnread(() => attestationsOf({ name, version, file }, declared, context)),
    }),
    monthlyDownloads: () => attempt(() => monthlyDownloads(name, context)),
    install: () => attempt(install),
  };
}

const firstUpload = (files: Distribution[]) => files.flatMap((file) => file.uploaded ?? []).sort()[0];

/** 1.0 and 1.0.0 are one version. */
function findVersion({ releases }: Project, declared: string): string | undefined {
  const wanted = normaliseVersion(declared);
  return wanted && [...releases.keys()].find((version) => compare(version, wanted) === 0);
}

/** As installers choose: a pre-release only when there is nothing else. A yanked one is the last resort. */
function latestVersion({ releases }: Project): string | undefined {
  const newestFirst = [...releases.keys()].sort(compare).reverse();
  const available = newestFirst.filter((version) => !isYanked(releases.get(version) ?? []));
  return available.find((version) => !explain(version)?.is_prerelease) ?? available[0] ?? newestFirst[0];
}

/** Yanked releases stay, since a pin still installs them and yanking must not erase a change. */
function historyOf({ releases }: Project) {
  return [...releases]
    .sort(([a], [b]) => compare(a, b))
    .map(([version, files]) => ({ version, published: firstUpload(files) }));
}

const RecentDownloads = z.object({ data: z.object({ last_month: z.int().nonnegative() }) });

async function monthlyDownloads(name: string, context: Context): Promise<number> {
  const statistics = context.network.service("downloads", { baseUrl: "https://pypistats.org", requestsPerMinute: 30 });
  return expected(await statistics.json(`api/packages/${name}/recent`, RecentDownloads), "downloads").data.last_month;
}
