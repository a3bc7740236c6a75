import { describe, expect, it } from "vitest";
import { toListing } from "../../crawler/services/registry/normalize.ts";
import { directoryOrder } from "../../site/directory/order.ts";
import { entryOf } from "../../site/entry.ts";
import { publisherOf } from "../../site/entry-view.ts";
import { clientEntry, configName } from "../../site/lib/client-config.ts";
import { configText } from "../../site/lib/client-formats.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";
import { server, unvisited } from "./servers.ts";

describe.runIf(sharedData())("the official registry's listings", () => {
  const servers = (sharedData() ? readJsonLines(sharedData("registry/servers.jsonl.gz")) : []).map((row) => {
    const { components, ...about } = toListing(row.server, { status: "active", origin: "registry" });
    return server(about.name, components.map(unvisited), about);
  });

  it("nearly all get a client configuration, and each one is valid JSON", () => {
    const runnable = servers.flatMap(({ name, components }) =>
      components
        .filter(({ kind, declaration }) => kind === "remote" || (kind !== "mcpb" && declaration.transport === "stdio"))
        .map((component) => ({ name: configName(name), entry: clientEntry(component) })),
    );
    const configured = runnable.filter(({ entry }) => entry);
    expect(configured.length / runnable.length).toBeGreaterThan(0.99);
    for (const { name, entry } of configured)
      expect(JSON.parse(configText("servers", name, entry)).servers[name]).toEqual(entry);
  });

  it("are not buried by their largest publisher", () => {
    const firstPage = directoryOrder(servers.map(entryOf)).slice(0, 50);
    expect(firstPage.filter(({ entry }) => publisherOf(entry) === "ai.smithery")).toHaveLength(3);
  });
});
