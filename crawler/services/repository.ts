import type { Lookup } from "../../checks/facts/lookup.ts";
import { parseRepository, type Repository, type RepositoryFacts } from "../../checks/facts/repository.ts";
import { because } from "../../scoring/findings/index.ts";
import type { RepositoryLink } from "../../scoring/listing.ts";
import type { Context } from "../context.ts";
import type { Forge } from "./forge.ts";
import { github } from "./github.ts";
import { gitlab } from "./gitlab.ts";

const elsewhere = async ({ host }: Repository): Promise<Lookup<never>> => ({
  status: "unknown",
  reason: because("unverified.repository-host", { host }),
});

function forgeOf({ forge }: Repository): Forge {
  return forge ? { github, gitlab }[forge] : { facts: elsewhere, id: elsewhere, file: elsewhere };
}

export function lookUpRepository(repository: Repository, context: Context): Promise<Lookup<RepositoryFacts>> {
  return forgeOf(repository).facts(repository, context);
}

export function repositoryId(repository: Repository, context: Context): Promise<Lookup<string>> {
  return forgeOf(repository).id(repository, context);
}

/** A file on the default branch: in the link's subfolder, or else at the root. */
export async function readRepositoryFile(
  link: RepositoryLink,
  path: string,
  context: Context,
): Promise<Lookup<string>> {
  const repository = parseRepository(link);
  if (!repository) return { status: "gone" };
  const read = (file: string) => forgeOf(repository).file(repository, file, context);
  const inSubfolder = repository.subfolder ? await read(`${repository.subfolder}/${path}`) : undefined;
  return inSubfolder && inSubfolder.status !== "gone" ? inSubfolder : read(path);
}
