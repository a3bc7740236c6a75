import { atomFeed } from "../../lib/feed.ts";
import { serverPath } from "../../lib/links.ts";
import { overview } from "../../lib/site-data.ts";

export function GET(): Response {
  const items = overview.feed.map(({ name, slug, component, date, kind, title, detail }) => ({
    key: `${date} ${kind} ${component}`,
    path: serverPath(slug),
    date,
    title: `${name}: ${title}`,
    summary: `${component}: ${detail ?? title}`,
  }));
  return atomFeed("changes/", "security changes", items);
}
