import { POWERS, type Power } from "../../scoring/powers.ts";
import { ACCESS_LABELS, ALERTS } from "../../scoring/wording.ts";
import type { Entry } from "../entry.ts";
import { displayName, publisherOf, standingOf, toneOf } from "../entry-view.ts";
import { LIVENESS_LABELS, STANDING_LABELS, whole } from "../lib/format.ts";
import { html, type Markup } from "../lib/html.ts";
import { link, serverPath } from "../lib/links.ts";
import type { Match } from "./order.ts";

export const PAGE_SIZE = 50;
export const MAX_COMPARED = 4;

export const pageCount = (matches: number) => Math.max(1, Math.ceil(matches / PAGE_SIZE));
export const pageOf = <Item>(items: Item[], page: number) => items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);

export function scoreTile(entry: Entry): Markup {
  const standing = standingOf(entry);
  const label = standing === "partly" ? `to ${entry.couldReach}` : STANDING_LABELS[standing];
  return html`<span class="tile ${toneOf(entry)}"><b>${entry.score ?? "–"}</b> <small>${label}</small></span>`;
}

function warningTags(warnings: Entry["warnings"]): Markup[] {
  return warnings.map(
    (id) => html`<span class="tag alert ${id.startsWith("critical.") ? "low" : "medium"}">${ALERTS[id].title}</span> `,
  );
}

export function powerTags(powers: readonly Power[] = []): Markup[] {
  return powers.map((id) => html`<span class="tag power">${POWERS[id].label}</span> `);
}

/** What must be said wherever the score is. */
export function cautionTags({ score, couldReach, warnings, liveness, deprecated }: Entry): Markup {
  return html`${warningTags(warnings)}
    ${couldReach !== undefined && html`<span class="tag partly">Partly checked: ${score}, could reach ${couldReach}</span> `}
    ${liveness !== "live" && html`<span class="tag medium">${LIVENESS_LABELS[liveness]}</span> `}
    ${deprecated && html`<span class="tag medium">Deprecated</span> `}`;
}

export const componentTag = (id?: string) => id && html`<span class="tag found">Score of <bdi>${id}</bdi></span> `;

/** The labels of the kinds are passed in, so that the browser need not load their descriptors. Links keep `filters`. */
export function row({ entry, component, tool, more }: Match, kindLabels: Record<string, string>, filters = ""): Markup {
  const { toolCount = 0, tokens, core } = entry;
  const traits = [
    ...entry.kinds.map((kind) => kindLabels[kind]),
    ...(entry.access ?? []).map((access) => ACCESS_LABELS[access]),
  ];
  if (entry.claimed) traits.push("Claimed");
  if (toolCount > 0 && !entry.powers) traits.push("Powers await a crawl");
  const publisher = publisherOf(entry);
  return html`<li data-slug="${entry.slug}">${scoreTile(entry)}
    <div>
      <p class="heading"><a href="${link(serverPath(entry.slug))}"><bdi>${displayName(entry)}</bdi></a> <code>${entry.name}</code></p>
      ${entry.description && html`<p class="about">${entry.description}</p>`}
      ${entry.deprecation && html`<p class="about">Deprecated: “<bdi>${entry.deprecation}</bdi>”</p>`}
      <p class="tags">${cautionTags(entry)}${traits.map((trait) => html`<span class="tag">${trait}</span> `)}${powerTags(entry.powers)}
        ${componentTag(component)}
        ${tool && html`<span class="tag found">Tool: ${tool}</span> `}
        ${more && html`<a class="more" href="${link("servers/")}?${filters && `${filters}&`}publisher=${encodeURIComponent(publisher)}">${whole(more)} more from ${publisher}</a>`}
      </p>
    </div>
    ${
      core &&
      html`<dl>
      <div><dt>Tools</dt><dd>${whole(toolCount)}</dd></div>
      <div><dt>Tokens</dt><dd>${tokens === undefined ? "–" : whole(tokens)}</dd></div>
      <div><dt>Core</dt><dd>${core[0]}<small>/${core[1]}</small></dd></div>
    </dl>`
    }
  </li>`;
}

export function pager(page: number, pages: number, hrefOf: (page: number) => string): Markup {
  if (pages === 1) return html``;
  const shown = [...new Set([1, page - 1, page, page + 1, pages])].filter((number) => number >= 1 && number <= pages);
  const numbers = shown.map((number, index) => [
    number - (shown[index - 1] ?? 0) > 1 && html`<span>…</span>`,
    html`<a href="${hrefOf(number)}" aria-label="Page ${number}" aria-current="${number === page ? "page" : "false"}">${number}</a>`,
  ]);
  return html`${page > 1 && html`<a rel="prev" href="${hrefOf(page - 1)}">Previous</a>`}${numbers}
    ${page < pages && html`<a rel="next" href="${hrefOf(page + 1)}">Next</a>`}`;
}
