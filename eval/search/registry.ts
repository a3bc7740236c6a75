import { join } from "node:path";
import { toListing } from "../../crawler/services/registry/normalize.ts";
import { server, unvisited } from "../../test/site/servers.ts";
import { readJsonLines } from "../../test/support/shared-data.ts";

/** The larger list of names and descriptions, with titles and components where the smaller list has them. None is scored. */
export function readRegistry(corpus: string) {
  const read = (file: string) => readJsonLines(join(corpus, "registry", file));
  const whole = new Map(read("servers.jsonl.gz").map((row) => [row.server.name, row.server]));
  return read("listing-2026-06-12.jsonl.gz").map(({ entry_name: name, description, version, status }) => {
    const { components, ...about } = toListing(
      { ...whole.get(name), name, description, version },
      { status, origin: "registry" },
    );
    return server(name, components.map(unvisited), about);
  });
}
