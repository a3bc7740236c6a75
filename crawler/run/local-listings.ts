import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Listing } from "../../scoring/listing.ts";
import { readYamlInput } from "../read-input.ts";
import { toListing } from "../services/registry/normalize.ts";
import { StrictServerJson } from "../services/registry/server-json.ts";

const LocalListings = z
  .array(StrictServerJson, "must be a list of server.json objects, each starting with `- name:`")
  .superRefine((servers, context) => {
    const names = new Set<string>();
    for (const [index, { name }] of servers.entries()) {
      if (names.has(name))
        context.addIssue({ code: "custom", path: [index, "name"], message: `${name} is listed twice` });
      names.add(name);
    }
  })
  .optional();

/** The servers of data/listings.yaml. Undefined for a missing or empty file, which says nothing of what was listed. */
export function readLocalListings(dataDir: string): Listing[] | undefined {
  const file = join(dataDir, "listings.yaml");
  if (!existsSync(file)) return undefined;
  return readYamlInput(file, LocalListings)?.map((server) => toListing(server, { status: "active", origin: "local" }));
}
