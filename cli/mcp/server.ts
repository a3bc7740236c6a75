import { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { InputError } from "../../scoring/input-error.ts";
import { ComponentKind } from "../../scoring/kinds/index.ts";
import { readGuide } from "../output/guide.ts";
import { Comparison, comparisonOf, Detail, detailOf, Headline, headlineOf, NOTICE, reportOf } from "./results.ts";
import type { Snapshot } from "./snapshot.ts";

const INSTRUCTIONS = `A read-only directory of MCP servers, each scored from 0 to 100 on evidence that a crawler observed. \
Use search to find candidates, compare to weigh a few of them, and report to see why one scores as it does. \
Use guide to learn what a signal means and how to fix it. A server's score is that of its best component, \
so look at its warnings and at the component that would be installed. What could not be checked earns no points. ${NOTICE}`;

const annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };
const dated = { notice: z.string(), date: z.string().optional().describe("The day of the crawl.") };
const Name = z.string().min(1).max(2048);

export function createServer(snapshot: () => Snapshot): McpServer {
  const server = new McpServer({ name: manifest.name, version: manifest.version }, { instructions: INSTRUCTIONS });

  server.registerTool(
    "search",
    {
      title: "Search the directory",
      description:
        "Finds MCP servers whose name, description or tool names hold all of the given words. Use it when choosing a server for a task. Returns scores and warnings, matches in the name first and then by score.",
      inputSchema: z.object({
        query: z
          .string()
          .max(200)
          .describe("Words to look for, or nothing for the best overall.")
          .meta({ examples: ["postgres backup"] }),
        kind: ComponentKind.optional().describe("Only servers that offer this kind of component."),
        minScore: z.int().min(0).max(100).optional().describe("Only servers that score at least this."),
        limit: z.int().min(1).max(50).default(10).describe("How many servers to list, counting from the best match."),
      }),
      outputSchema: z.object({
        ...dated,
        total: z.number(),
        complete: z
          .boolean()
          .describe("False while the index is being built: ask again shortly for tool names and every match."),
        servers: z.array(Headline),
      }),
      annotations,
    },
    ({ query, kind, minScore, limit }) => {
      const current = snapshot();
      const { entries, complete } = current.search({ q: query, kind });
      const matches = entries.filter(({ score }) => minScore === undefined || (score ?? -1) >= minScore);
      // The index only finds. Each verdict comes from the evidence as it is now.
      const servers = matches.slice(0, limit).flatMap(({ name }) => current.directory.server(name) ?? []);
      return reply({
        notice: NOTICE,
        date: current.directory.date,
        total: matches.length,
        complete,
        servers: servers.map(headlineOf),
      });
    },
  );

  server.registerTool(
    "report",
    {
      title: "Read a server's report",
      description:
        "Explains the score of one listed server, package or endpoint. Use it to decide whether to install one. Returns each component's powers, warnings, category scores, and the signals that failed or could not be checked.",
      inputSchema: z.object({
        name: Name.describe("A server's registry name, or a component's id or URL.").meta({
          examples: ["com.example/weather", "npm:weather-mcp"],
        }),
      }),
      outputSchema: z.object({
        ...dated,
        server: Headline.optional(),
        componentCount: z.number(),
        components: z.array(Detail),
      }),
      annotations,
    },
    ({ name }) => {
      const current = snapshot();
      const component = current.directory.component(name);
      const found = component
        ? { componentCount: 1, components: [detailOf(component)] }
        : reportOf(serverNamed(name, current));
      return reply({ notice: NOTICE, date: current.directory.date, ...found });
    },
  );

  server.registerTool(
    "compare",
    {
      title: "Compare servers",
      description:
        "Sets two to five servers side by side, each by its best component. Use it when several could do the same job. Returns their powers, category scores and the signals on which they differ.",
      inputSchema: z.object({
        names: z
          .array(Name)
          .min(2)
          .max(5)
          .describe("Registry names, as search gives them.")
          .meta({ examples: [["com.example/weather", "org.example/forecast"]] }),
      }),
      outputSchema: z.object({ ...dated, ...Comparison }),
      annotations,
    },
    ({ names }) => {
      const current = snapshot();
      return reply({
        notice: NOTICE,
        date: current.directory.date,
        ...comparisonOf(names.map((name) => serverNamed(name, current))),
      });
    },
  );

  server.registerTool(
    "guide",
    {
      title: "Read a fix guide",
      description:
        "Gives this project's own guide to a signal, a finding or a warning. Use it when a report names one that needs explaining or fixing. Returns Markdown.",
      inputSchema: z.object({
        id: Name.describe("The id of a signal, a finding or a warning, as a report gives it.").meta({
          examples: ["endpoint.tls"],
        }),
      }),
      outputSchema: z.object({ markdown: z.string() }),
      annotations,
    },
    ({ id }) => reply({ markdown: readGuide(id) }),
  );
  return server;
}

/** The error suggests no names, since those would be a third party's text outside `untrusted`. */
function serverNamed(name: string, { directory }: Snapshot) {
  const server = directory.server(name) ?? directory.server(name.replace("--", "/"));
  if (!server)
    throw new InputError(`${name} is not in the directory, so it is not scored. Use search to find a server's name.`);
  return server;
}

function reply<Result extends Record<string, unknown>>(result: Result) {
  return { content: [{ type: "text" as const, text: JSON.stringify(result) }], structuredContent: result };
}
