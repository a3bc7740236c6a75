import { CATEGORY_IDS, describeFinding, SIGNALS, signalsOf } from "../../scoring/findings/index.ts";
import { describePowers, POWER_IDS, POWERS } from "../../scoring/powers.ts";
import type { ComponentReport, ServerReport } from "../../scoring/report.ts";
import { bestOf, signalsIn } from "../../scoring/summary.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { CATEGORY_TITLES, STATUS_LABELS } from "../../scoring/wording.ts";
import { cautionTags, scoreTile } from "../directory/rows.ts";
import { displayName, entryOf } from "../entry.ts";
import { pointsByOutcome } from "./coverage.ts";
import { points, someOf, whole } from "./format.ts";
import { html, type Markup } from "./html.ts";
import { link, serverPath } from "./links.ts";

const FIGURES: Record<string, (component: ComponentReport) => string> = {
  "Best component": ({ id }) => visibleLine(id, 120),
  Tools: ({ tools, tokens }) => (tokens === undefined && tools.length === 0 ? "Not captured" : whole(tools.length)),
  "Token cost": ({ tokens }) => (tokens === undefined ? "Not measured" : whole(tokens)),
  "Points failed": (component) => points(pointsByOutcome(component).failed),
  "Points that need only time": (component) => points(pointsByOutcome(component).waiting),
  "Points not checked": (component) => points(component.points.unchecked),
};
const NOT_APPLICABLE = html`<td class="aside">Does not apply</td>`;

/** The servers' best components, signal by signal. A row on which they all agree has the class `same`. */
export function comparison(servers: ServerReport[]): Markup {
  const components = servers.map(bestOf);
  const heads = servers.map(entryOf).map(
    (entry) => html`<th scope="col"><div>${scoreTile(entry)}
      <span><a href="${link(serverPath(entry.slug))}">${displayName(entry)}</a><code>${entry.name}</code></span></div>
      <p class="tags">${cautionTags(entry)}<button type="button" value="${entry.slug}" aria-label="Remove ${displayName(entry)}">Remove</button></p></th>`,
  );
  const figures = Object.entries(FIGURES).map(
    ([label, figureOf]) =>
      html`<tr><th scope="row">${label}</th>${components.map((component) => html`<td>${component ? figureOf(component) : "None"}</td>`)}</tr>`,
  );
  return html`<table><thead><tr><th scope="col">Signal</th>${heads}</tr></thead><tbody>${figures}</tbody>
    ${powerRows(servers)}
    ${CATEGORY_IDS.map((id) => categoryRows(id, components))}</table>`;
}

/** A server's powers are those of all its components, as in the directory. */
function powerRows(servers: ServerReport[]): Markup {
  const toolsOf = ({ components }: ServerReport) => components.flatMap(({ tools }) => tools);
  const totals = servers.map(
    (server) =>
      html`<td>${server.powers?.length || describePowers({ powers: server.powers, tools: toolsOf(server) })}</td>`,
  );
  const rows = POWER_IDS.filter((id) => servers.some(({ powers }) => powers?.includes(id))).map((id) => {
    const cells = servers.map((server) => {
      const able = toolsOf(server).filter(({ powers }) => powers?.includes(id));
      const names = [...new Set(able.map(({ name }) => name))];
      if (names.length === 0) return html`<td class="aside">${server.powers ? "None found" : "Not known"}</td>`;
      return html`<td><b>Yes:</b> ${someOf(names.map((name) => visibleLine(name, 64)))}</td>`;
    });
    const isSame = servers.every(({ powers }) => powers?.includes(id));
    return html`<tr class="${isSame && "same"}"><th scope="row">${POWERS[id].label}</th>${cells}</tr>`;
  });
  return html`<tbody><tr class="total"><th scope="rowgroup">Powers, in its own words</th>${totals}</tr>${rows}</tbody>`;
}

function categoryRows(
  category: (typeof CATEGORY_IDS)[number],
  components: (ComponentReport | undefined)[],
): Markup | undefined {
  const reports = components.map((component) => component?.categories.find(({ id }) => id === category));
  if (!reports.some(Boolean)) return undefined;
  const totals = reports.map((report) => {
    if (!report) return NOT_APPLICABLE;
    return html`<td>${report.signals.every(({ status }) => status === "unverified") ? "Unverified" : `${report.score}%`}</td>`;
  });
  const rows = signalsOf(category).map((id) => {
    const signals = components.map((component) => component && signalsIn(component).find((signal) => signal.id === id));
    const isSame = new Set(signals.map((signal) => `${signal?.status} ${signal?.value}`)).size === 1;
    const cells = signals.map((signal) =>
      signal
        ? html`<td class="${signal.status}"><i>${STATUS_LABELS[signal.status]}</i> ${describeFinding(signal.finding)}</td>`
        : NOT_APPLICABLE,
    );
    return html`<tr class="${isSame && "same"}"><th scope="row"><a href="${link(`guides/${id}/`)}">${SIGNALS[id].title}</a></th>${cells}</tr>`;
  });
  return html`<tbody><tr class="total"><th scope="rowgroup">${CATEGORY_TITLES[category]}</th>${totals}</tr>${rows}</tbody>`;
}
