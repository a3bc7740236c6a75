// A server's page is a pure function of this, so the build, a test and a browser can all draw it.
import type { Day } from "../../../scoring/days.ts";
import type { ListedComponent, ServerReport } from "../../../scoring/report.ts";
import type { Rubric } from "../../../scoring/rubric.ts";
import type { Entry } from "../../entry.ts";
import type { ShownTool } from "../../lib/shown-tools.ts";

export interface ServerView {
  /** As published, so its guides' paths start with the site's base. */
  server: ServerReport;
  /** For each of its components, in their order. */
  tools: ShownTool[][];
  alternatives: Entry[];
  rubric: Rubric;
  /** The day of the crawl. */
  date?: Day;
  repository?: string;
}

export interface ComponentView extends ServerView {
  component: ListedComponent;
  /** The id of one of its sections. The component that leads the page has the plain names. */
  anchor(section: string): string;
}

export function componentViews(view: ServerView): ComponentView[] {
  return view.server.components.map((component, index) => ({
    ...view,
    component,
    anchor: (section) => (index === 0 && !component.owner ? section : `${section}-${index + 1}`),
  }));
}
