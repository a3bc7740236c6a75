import { clean } from "@renovatebot/pep440";
import { z } from "zod";
import type { Lookup } from "../../../checks/facts/lookup.ts";
import type { Day } from "../../../scoring/days.ts";
import type { Context } from "../../context.ts";
import { existing, expected, serviceFailed } from "../../net/attempt.ts";
import { MEGABYTE } from "../../read-input.ts";
import { publishedDay } from "../shared/documents.ts";
import { sharedLookups } from "../shared/shared-lookups.ts";

export const PUBLIC_INDEX = "https://pypi.org";
export const pypiService = (context: Context) => context.network.service("pypi", { baseUrl: PUBLIC_INDEX });

export const isProjectName = (name: string) => /^[a-z0-9]([\w.-]*[a-z0-9])?$/i.test(name);

/** PEP 691, with the additions of PEPs 700, 714, 740 and 792. */
const SimplePage = z.object({
  "project-status": z.object({ status: z.string().optional() }).optional(),
  files: z.array(
    z.object({
      filename: z.string(),
      url: z.string(),
      hashes: z.object({ sha256: z.string().optional() }),
      "requires-python": z.string().nullish(),
      "core-metadata": z.unknown().optional(),
      "upload-time": z.string().nullish(),
      yanked: z.union([z.boolean(), z.string()]).nullish(),
      provenance: z.string().nullish(),
    }),
  ),
});

export interface Distribution {
  filename: string;
  url: string;
  sha256: string;
  requiresPython?: string;
  hasMetadata: boolean;
  uploaded?: Day;
  /** The reason, which may be empty. */
  yanked?: string;
  /** Null when it has none. An index that leaves the key out, such as a mirror, does not say. */
  provenance?: string | null;
}

export interface Project {
  status: string;
  /** By normalised version. */
  releases: Map<string, Distribution[]>;
}

const FILENAME = /^(?:[\w.]+-([\w.!+]+)-[\w.-]+\.whl|[\w.-]+-([\w.!+]+)\.(?:tar\.gz|zip))$/;

async function fetchProject(name: string, context: Context): Promise<Project> {
  const service = pypiService(context);
  const path = `simple/${name}/`;
  const headers = { accept: "application/vnd.pypi.simple.v1+json" };
  const page = existing(await service.json(path, SimplePage, { headers, maxBytes: 64 * MEGABYTE }));
  const status = page["project-status"]?.status ?? "active";
  // Without a status, a list with no files cannot be told from a fault.
  if (page.files.length === 0 && !page["project-status"]) throw serviceFailed("pypi");

  const pageUrl = `${service.baseUrl?.replace(/\/$/, "")}/${path}`;
  const releases = new Map<string, Distribution[]>();
  for (const file of page.files) {
    const [, ofWheel, ofSource] = FILENAME.exec(file.filename) ?? [];
    const version = normaliseVersion(ofWheel ?? ofSource ?? "");
    const url = URL.parse(file.url, pageUrl)?.href.split("#")[0];
    if (!version || !url || !file.hashes.sha256) continue;
    if (!releases.has(version)) releases.set(version, []);
    releases.get(version)?.push({
      filename: file.filename,
      url,
      sha256: file.hashes.sha256,
      requiresPython: file["requires-python"] || undefined,
      hasMetadata: Boolean(file["core-metadata"]),
      uploaded: publishedDay(file["upload-time"]),
      yanked: file.yanked === true ? "" : file.yanked || undefined,
      provenance: file.provenance,
    });
  }
  return { status, releases };
}

export const normaliseVersion = (version: string) => clean(version) ?? undefined;

const projects = sharedLookups<Project>(200_000, ({ releases }) => [...releases.values()].flat().length);

/** Gone when the Simple API says 404. A quarantined project is found, with no releases. */
export function readProject(name: string, context: Context): Promise<Lookup<Project>> {
  return projects(name, context, () => fetchProject(name, context));
}

const ReleaseDocument = z.object({
  info: z.object({
    description: z.string().nullish(),
    license: z.string().nullish(),
    license_expression: z.string().nullish(),
    classifiers: z.array(z.string()).nullish(),
    home_page: z.string().nullish(),
    project_urls: z.record(z.string(), z.string().nullable()).nullish(),
    requires_dist: z.array(z.string()).nullish(),
  }),
});
export type ReleaseInfo = z.infer<typeof ReleaseDocument>["info"];

/** A 404 here proves nothing, because quarantine looks the same. */
export async function readReleaseInfo(name: string, version: string, context: Context): Promise<ReleaseInfo> {
  const path = `pypi/${name}/${encodeURIComponent(version)}/json`;
  return expected(await pypiService(context).json(path, ReleaseDocument, { maxBytes: 16 * MEGABYTE }), "pypi").info;
}

/** Why its publisher advises against a project, if they do. */
export function retirement({ status }: Project): string | undefined {
  return status === "active" ? undefined : status.slice(0, 40);
}

export const isYanked = (files: Distribution[]) => files.every((file) => file.yanked !== undefined);

/** What is wrong with depending on one release of a project. */
export function faultOf(project: Project, files: Distribution[]): "yanked" | "deprecated" | undefined {
  if (isYanked(files)) return "yanked";
  return retirement(project) ? "deprecated" : undefined;
}
