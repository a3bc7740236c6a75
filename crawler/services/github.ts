import { z } from "zod";
import type { Lookup } from "../../checks/facts/lookup.ts";
import type { Repository } from "../../checks/facts/repository.ts";
import { because } from "../../scoring/findings/index.ts";
import type { Context } from "../context.ts";
import { jsonOf } from "../net/json.ts";
import { type Forge, type KnownFiles, knownFilesAmong, MAX_FILE_BYTES, policyFolders, Timestamp } from "./forge.ts";
import { githubApi, selectRepository } from "./github-api.ts";

const FIELDS =
  "databaseId isArchived isDisabled isEmpty isPrivate pushedAt isSecurityPolicyEnabled licenseInfo { spdxId }";
const Fields = z.object({
  databaseId: z.number(),
  isArchived: z.boolean(),
  isDisabled: z.boolean(),
  isEmpty: z.boolean(),
  isPrivate: z.boolean(),
  pushedAt: Timestamp,
  isSecurityPolicyEnabled: z.boolean().nullable(),
  licenseInfo: z.object({ spdxId: z.string().nullable() }).nullable(),
});
// A folder that does not exist is null, and a file of that name has no entries.
const Folders = z.record(
  z.string(),
  z.object({ entries: z.array(z.object({ name: z.string() })).nullish() }).nullable(),
);
const Contents = z.union([z.object({ encoding: z.literal("base64"), content: z.string() }), z.array(z.unknown())]);

export const github: Forge = {
  async facts(repository, context) {
    const found = await readFields(repository, context);
    if (found.status !== "found") return found;
    const { isArchived, pushedAt, isSecurityPolicyEnabled, licenseInfo } = found.value;
    const looksFurther = !isSecurityPolicyEnabled || (!licenseInfo && repository.subfolder);
    const files = looksFurther ? await findFiles(repository, context) : undefined;
    const unidentified = licenseInfo || (files?.status === "found" && files.value.license);
    return {
      status: "found",
      value: {
        archived: isArchived,
        pushed: pushedAt,
        license: licenseInfo?.spdxId ?? (unidentified ? "NOASSERTION" : undefined),
        securityPolicy:
          isSecurityPolicyEnabled || (files?.status === "unknown" ? files.reason : files?.value.policy === true),
      },
    };
  },

  async id(repository, context) {
    const found = await readFields(repository, context);
    return found.status === "found" ? { status: "found", value: String(found.value.databaseId) } : found;
  },

  // By REST, which unlike GraphQL also answers without a token.
  async file({ path: repository }, path, context) {
    const { service, headers } = githubApi(context);
    const address = `/repos/${repository}/contents/${path.split("/").map(encodeURIComponent).join("/")}`;
    const reply = await service.request(address, { headers, maxBytes: 2 * MAX_FILE_BYTES });
    if (reply.status !== "found") return reply;
    const contents = jsonOf(reply.value, Contents);
    // Not found, an empty repository, a legal takedown; or a folder.
    if ([404, 409, 451].includes(reply.value.status) || Array.isArray(contents)) return { status: "gone" };
    if (!contents) return { status: "unknown", reason: because("unverified.service-failed", { service: "github" }) };
    return { status: "found", value: new TextDecoder().decode(Buffer.from(contents.content, "base64")) };
  },
};

/** The token may see private repositories, which are as good as missing to everyone else. */
async function readFields({ path }: Repository, context: Context): Promise<Lookup<z.output<typeof Fields>>> {
  const found = await selectRepository({ path, fields: FIELDS }, Fields, context);
  const hidden = found.status === "found" && (found.value.isPrivate || found.value.isDisabled || found.value.isEmpty);
  return hidden ? { status: "gone" } : found;
}

/** What GitHub's own summary can miss: files in the package's subfolder, and a policy in the owner's .github. */
async function findFiles({ path, subfolder }: Repository, context: Context): Promise<KnownFiles> {
  const list = async (repository: string, folders: string[]): Promise<Lookup<string[]>> => {
    const fields = folders
      .map(
        (folder, index) =>
          `f${index}: object(expression: ${JSON.stringify(`HEAD:${folder}`)}) { ... on Tree { entries { name } } }`,
      )
      .join(" ");
    const found = await selectRepository({ path: repository, fields }, Folders, context);
    if (found.status !== "found") return found;
    return {
      status: "found",
      value: Object.values(found.value).flatMap((tree) => tree?.entries?.map(({ name }) => name) ?? []),
    };
  };
  const [own, inherited] = await Promise.all([
    list(path, policyFolders(subfolder)),
    list(`${path.split("/")[0]}/.github`, policyFolders()),
  ]);
  return knownFilesAmong([own], [inherited]);
}
