import { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { ComponentKind } from "../../scoring/kinds/index.ts";
import type { ServerReport } from "../../scoring/report.ts";
import { TOPIC_LABELS } from "../../site/search/topics.ts";
import { readGuide } from "../output/guide.ts";
import { resolve } from "./resolve.ts";
import {
  Comparison,
  comparisonOf,
  Detail,
  detailOf,
  Headline,
  headlineOf,
  NOTICE,
  reportOf,
  Summary,
  summaryOf,
} from "./results.ts";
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
        "Finds MCP servers by a need in plain words, or by a name, package, command or URL. Use it when choosing a server for a task. Returns scores and warnings, best fit first, and the guides that fit a problem.",
      inputSchema: z.object({
        query: z
          .string()
          .max(2048)
          .describe("What to look for, or nothing for the best overall.")
          .meta({ examples: ["postgres backup"] }),
        kind: ComponentKind.optional().describe("Only servers that offer this kind of component."),
        topic: z.enum(Object.keys(TOPIC_LABELS)).optional().describe("Only servers on this topic."),
        minScore: z.int().min(0).max(100).optional().describe("Only servers that score at least this."),
        limit: z.int().min(1).max(50).default(10).describe("How many servers to list, counting from the best match."),
      }),
      outputSchema: z.object({
        ...dated,
        total: z.number(),
        complete: z
          .boolean()
          .describe("False while the index is being built: ask again shortly for tool names and every match."),
        match: z
          .enum(["exact", "words", "partial", "unlisted"])
          .describe("With partial or unlisted, the servers are only the closest, and not what was asked for."),
        servers: z.array(
          Headline.extend({
            matched: Summary.optional().describe("The component that matched, if another earned the score."),
          }),
        ),
        guides: z.array(z.object({ id: z.string(), title: z.string() })).describe("To read with the guide tool."),
        pages: z
          .array(z.object({ path: z.string(), title: z.string(), excerpt: z.string() }))
          .describe("Other pages of the directory's site that fit, such as how to get listed, by their path in it."),
      }),
      annotations,
    },
    async ({ query, limit, ...filters }) => {
      const current = snapshot();
      const { servers: found, guides, complete } = await current.search({ q: query, ...filters });
      // The index only finds. Each verdict comes from the evidence as it is now.
      const servers = (await found.matches(0, limit)).flatMap(({ entry, component }) => {
        const server = current.directory.server(entry.name);
        const matched = server?.components.find(({ id }) => id === component);
        return server ? { ...headlineOf(server), matched: matched && summaryOf(matched) } : [];
      });
      const places = guides.map(({ id, path, page, section, excerpt }) => ({
        id: id ?? /^guides\/([^/]+)/.exec(path)?.[1],
        path,
        title: section ? `${page}: ${section}` : page,
        excerpt,
      }));
      return reply({
        notice: NOTICE,
        date: current.directory.date,
        total: found.total,
        complete,
        match: found.isUnlisted ? "unlisted" : found.exact > 0 ? "exact" : found.isPartial ? "partial" : "words",
        servers,
        guides: places.flatMap(({ id, title }) => (id ? { id, title } : [])),
        pages: places.flatMap(({ id, ...page }) => (id ? [] : page)),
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
        name: Name.describe("A server's registry name, or a package, a command or a URL.").meta({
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
    async ({ name }) => {
      const current = snapshot();
      const { server, component, suggestions } = await resolve(name, current);
      const found = component
        ? { server: server && headlineOf(server), componentCount: 1, components: [detailOf(component)] }
        : server && reportOf(server);
      return found ? reply({ notice: NOTICE, date: current.directory.date, ...found }) : notFound(name, suggestions);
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
          .describe("Registry names, as search gives them, or packages or URLs.")
          .meta({ examples: [["com.example/weather", "org.example/forecast"]] }),
      }),
      outputSchema: z.object({ ...dated, ...Comparison }),
      annotations,
    },
    async ({ names }) => {
      const current = snapshot();
      const servers: ServerReport[] = [];
      for (const name of names) {
        const { server, suggestions } = await resolve(name, current);
        if (!server) return notFound(name, suggestions);
        servers.push(server);
      }
      return reply({ notice: NOTICE, date: current.directory.date, ...comparisonOf(servers) });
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

/** Suggestions are a third party's text, so they stand under `untrusted` like any other. */
function notFound(name: string, suggestions: ServerReport[]) {
  const error = `${name} names no one server in the directory, so it is not scored. Any suggestions are other servers.`;
  const text = JSON.stringify({ error, notice: NOTICE, suggestions: suggestions.map(headlineOf) });
  return { isError: true, content: [{ type: "text" as const, text }] };
}

function reply<Result extends Record<string, unknown>>(result: Result) {
  return { content: [{ type: "text" as const, text: JSON.stringify(result) }], structuredContent: result };
}
