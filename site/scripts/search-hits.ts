import type { Match } from "../directory/order.ts";
import { cautionTags, componentTag, scoreTile } from "../directory/rows.ts";
import { displayName } from "../entry-view.ts";
import { html, type Markup } from "../lib/html.ts";
import { link, serverPath } from "../lib/links.ts";
import type { Place } from "../search/guides.ts";
import { bestHits } from "../search/search.ts";
import type { Found } from "../search/servers.ts";
import { ask } from "./search-engine.ts";

const MAX_GUIDES = 3;

export const placeHit = ({ path, page, section, excerpt }: Place) =>
  html`<a href="${link(path)}"><span class="tile unscored"><small>Guide</small></span>
    <span><b>${page}</b>${section && ` › ${section}`}<small>${excerpt}</small></span></a>`;

export const serverHit = ({ entry, component }: Match) =>
  html`${scoreTile(entry)}<span><b><bdi>${displayName(entry)}</bdi></b> <code>${entry.name}</code>
    <small>${entry.description}</small>${cautionTags(entry)}${componentTag(component)}</span>`;

/** What the reader must know before taking the first server for the one that was asked for. */
export function caveatOf({ isUnlisted, isPartial, total }: Found): string {
  if (isUnlisted) return `That is not in the directory.${total > 0 ? " These only resemble it." : ""}`;
  return isPartial && total > 0 ? "No server matches every word. These are the closest." : "";
}

export interface Hits {
  markup: Markup;
  status: string;
  /** What the first link is. Absent when there is none, or when it must not be opened unseen. */
  first?: "exact" | "guide" | "server";
}

/** The list of a search box, and then the same with what only the full text has. */
export async function* hitsFor(text: string): AsyncGenerator<Hits> {
  const answer = await ask({ q: text });
  const { servers } = answer;
  const hits = await bestHits(answer);

  function listed(): Hits {
    const links = hits.map((hit) =>
      "entry" in hit ? html`<a href="${link(serverPath(hit.entry.slug))}">${serverHit(hit)}</a>` : placeHit(hit),
    );
    const all = html`<a class="more" href="${link("servers/")}?q=${encodeURIComponent(servers.shareable)}">All matches in the directory</a>`;
    const [top] = hits;
    const isGuide = top && !("entry" in top);
    const outcome = top ? "Results are ready. ↑ ↓ to move, Enter to open." : "Nothing found.";
    return {
      markup: html`${links}${servers.total > servers.exact && all}`,
      status: (!isGuide && caveatOf(servers)) || outcome,
      first: isGuide ? "guide" : !top || servers.isUnlisted ? undefined : servers.exact > 0 ? "exact" : "server",
    };
  }

  if (hits.length > 0) yield listed();
  const isAnswered = servers.exact > 0 || servers.isUnlisted || (servers.total > 0 && !servers.isPartial);
  if (!isAnswered && answer.guides.length < MAX_GUIDES) {
    const passages = await (await import("./full-text.ts")).findPassages(text);
    const added = passages.filter(({ page }) => !answer.guides.some((guide) => guide.page === page));
    // They hold every word, as no server does.
    const firstServer = answer.guides.length > 0 && answer.leaning > 1 ? answer.guides.length : 2;
    hits.splice(firstServer, 0, ...added.slice(0, MAX_GUIDES - answer.guides.length));
  }
  yield listed();
}
