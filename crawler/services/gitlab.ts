import { z } from "zod";
import type { Lookup } from "../../checks/facts/lookup.ts";
import type { Repository } from "../../checks/facts/repository.ts";
import { because, type Unverified } from "../../scoring/findings/index.ts";
import { type Context, oncePerRun } from "../context.ts";
import { type Forge, knownFilesAmong, MAX_FILE_BYTES, policyFolders, Timestamp } from "./forge.ts";

const PAGE_SIZE = 100;
const MAX_PAGES = 10;
const FAILED = because("unverified.service-failed", { service: "gitlab" });

const Project = z.object({
  id: z.number(),
  // Anonymous callers can get a short form of the project, without these two.
  archived: z.boolean().optional(),
  empty_repo: z.boolean().optional(),
  last_activity_at: Timestamp,
  license: z.object({ key: z.string() }).nullish(),
});
const ArchivedReply = z.object({ data: z.object({ project: z.object({ archived: z.boolean() }) }) });
const Entries = z.array(z.object({ name: z.string() }));

const api = oncePerRun(({ network }) =>
  network.service("gitlab", { baseUrl: "https://gitlab.com", concurrency: 4, requestsPerMinute: 300 }),
);
const projectPath = ({ path }: Repository) => `/api/v4/projects/${encodeURIComponent(path)}`;

export const gitlab: Forge = {
  async facts(repository, context) {
    const project = await readProject(repository, context);
    if (project.status !== "found") return project;
    const { last_activity_at, license } = project.value;
    const archived = project.value.archived ?? (await askIfArchived(repository, context));
    if (typeof archived !== "boolean") return { status: "unknown", reason: archived };
    const folders = policyFolders(repository.subfolder).map((folder) => listFolder(repository, folder, context));
    const files = knownFilesAmong(await Promise.all(folders));
    return {
      status: "found",
      value: {
        archived,
        pushed: last_activity_at,
        license: license?.key ?? (files.status === "found" && files.value.license ? "NOASSERTION" : undefined),
        securityPolicy: files.status === "found" ? files.value.policy : files.reason,
      },
    };
  },

  async id(repository, context) {
    const project = await readProject(repository, context);
    return project.status === "found" ? { status: "found", value: String(project.value.id) } : project;
  },

  async file(repository, path, context) {
    const address = `${projectPath(repository)}/repository/files/${encodeURIComponent(path)}/raw?ref=HEAD`;
    const reply = await api(context).request(address, { maxBytes: MAX_FILE_BYTES });
    if (reply.status !== "found") return reply;
    if (reply.value.status === 200) return { status: "found", value: new TextDecoder().decode(reply.value.body) };
    if (reply.value.status === 404) return { status: "gone" };
    return { status: "unknown", reason: FAILED };
  },
};

async function readProject(repository: Repository, context: Context): Promise<Lookup<z.output<typeof Project>>> {
  const project = await api(context).json(`${projectPath(repository)}?license=true`, Project);
  return project.status === "found" && project.value.empty_repo ? { status: "gone" } : project;
}

/** GraphQL tells an anonymous caller what the short form leaves out. */
async function askIfArchived({ path }: Repository, context: Context): Promise<boolean | Unverified> {
  const query = new URLSearchParams({ query: `{ project(fullPath: ${JSON.stringify(path)}) { archived } }` });
  const reply = await api(context).json(`/api/graphql?${query}`, ArchivedReply);
  return reply.status === "found" ? reply.value.data.project.archived : FAILED;
}

async function listFolder(repository: Repository, folder: string, context: Context): Promise<Lookup<string[]>> {
  const names: string[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const query = new URLSearchParams({ path: folder, per_page: String(PAGE_SIZE), page: String(page) });
    const entries = await api(context).json(`${projectPath(repository)}/repository/tree?${query}`, Entries);
    if (entries.status !== "found") return entries;
    names.push(...entries.value.map(({ name }) => name));
    if (entries.value.length < PAGE_SIZE) return { status: "found", value: names };
  }
  const limit = `${MAX_PAGES * PAGE_SIZE} files in a folder`;
  return { status: "unknown", reason: because("unverified.over-limit", { limit }) };
}
