// Read by pages while Astro renders them, from the workspace that site/pipeline/render-pages.ts prepares.
import { readFileSync } from "node:fs";
import type { ServerReport } from "../../scoring/report.ts";
import type { ServerView } from "../components/server/view.ts";
import { entryOf } from "../entry.ts";
import { reportPath } from "../published.ts";
import { Alternatives } from "./alternatives.ts";
import { OVERVIEW_FILE, type Overview, toolsFile } from "./overview.ts";

const read = (path: string) => JSON.parse(readFileSync(path, "utf8"));

export const overview: Overview = read(OVERVIEW_FILE);
const alternatives = new Alternatives(overview.entries);

/** A page is drawn from the very report that is published beside it, so the two cannot disagree. */
export function readView(slug: string): ServerView {
  const server: ServerReport = read(`output/${reportPath(slug)}`);
  const { rubric, date, settings } = overview;
  return {
    server,
    tools: server.components.some(({ tools }) => tools.length > 0) ? read(toolsFile(slug)) : [],
    alternatives: alternatives.to(entryOf(server)),
    rubric,
    date,
    repository: settings.repository,
  };
}
