import { KIND_LABELS } from "../../../scoring/kinds/index.ts";
import { bestOf } from "../../../scoring/summary.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import { cautionTags, powerTags, scoreTile } from "../../directory/rows.ts";
import { componentEntry, entryOf } from "../../entry.ts";
import { displayName } from "../../entry-view.ts";
import { html, type Markup } from "../../lib/html.ts";
import { link, serverPath } from "../../lib/links.ts";
import { alarmsOf, notice } from "./alarms.ts";
import { changes } from "./changes.ts";
import { facts } from "./facts.ts";
import { fixes } from "./fixes.ts";
import { headline } from "./headline.ts";
import { history } from "./history.ts";
import { powers } from "./powers.ts";
import { scoring } from "./scoring.ts";
import { setUp } from "./set-up.ts";
import { toolList } from "./tools.ts";
import { type ComponentView, componentViews, type ServerView } from "./view.ts";

/** All that is inside `main`: first what someone needs to decide, then the evidence, and last what its owner can do. */
export function serverPage(view: ServerView): Markup {
  const { server } = view;
  const parts = componentViews(view);
  const best = parts.find(({ component }) => component === bestOf(server));
  const others = parts.filter((part) => part !== best);
  const alarms = alarmsOf(view, parts);
  const nothing = others.length > 0 ? "no package or endpoint of its own" : "no package and no endpoint";
  return html`${headline(view, entryOf(server), alarms, best)}${alarms.map(notice)}
    ${best ? report(best, alternatives(view)) : html`<p class="empty">This listing names ${nothing}, so there is nothing to check.</p>${alternatives(view)}`}
    ${others.length > 0 && html`<h2 id="components">${best ? "Other components" : "What it lists"}</h2>${others.map(folded)}`}`;
}

function report(view: ComponentView, beside?: Markup): Markup {
  return html`<div class="report">
    <div>${powers(view)}</div>
    <div class="side">${setUp(view)}${beside}${facts(view)}</div>
    <div>${toolList(view)}${changes(view)}${scoring(view)}${history(view)}${fixes(view)}</div>
  </div>`;
}

function folded(view: ComponentView): Markup {
  const { server, component, anchor } = view;
  const own = componentEntry(server, component);
  return html`<details class="other">
    <summary>${scoreTile(own)}<span><code>${visibleLine(component.id)}</code> <span class="tags">${cautionTags(own)}
      ${component.owner && html`<span class="tag medium">Another publisher’s</span> `}
      <span class="tag">${KIND_LABELS[component.kind]}</span> ${powerTags(own.powers)}</span></span></summary>
    <div id="${anchor("component")}">${report(view)}</div>
  </details>`;
}

function alternatives({ alternatives: entries, server }: ServerView): Markup | undefined {
  if (entries.length === 0) return undefined;
  const rows = entries.map(
    (entry) => html`<li>${scoreTile(entry)}<div>
      <p class="heading"><a href="${link(serverPath(entry.slug))}"><bdi>${displayName(entry)}</bdi></a> <code>${entry.name}</code></p>
      <p class="about">${visibleLine(entry.description, 100)}</p>
    </div></li>`,
  );
  const compared = [server, ...entries.slice(0, 3)].map(({ slug }) => slug).join(",");
  return html`<h2 id="alternatives">Alternatives</h2><ol class="rows compact similar">${rows}</ol>
    <p class="aside">Found by the words of their listings and tools. <a href="${link("compare/")}?servers=${compared}">Compare them</a></p>`;
}
