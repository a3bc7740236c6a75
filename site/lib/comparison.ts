import { CATEGORY_IDS, SIGNAL_IDS, SIGNALS, type SignalId, signalsOf } from "../../scoring/findings/index.ts";
import { describePowers, POWER_IDS, POWERS } from "../../scoring/powers.ts";
import type { ComponentReport, ServerReport } from "../../scoring/report.ts";
import { bestOf, signalsIn } from "../../scoring/summary.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { ALERTS, CATEGORY_TITLES } from "../../scoring/wording.ts";
import { cautionTags, scoreTile } from "../directory/rows.ts";
import { entryOf } from "../entry.ts";
import { displayName } from "../entry-view.ts";
import { pointsByOutcome, shownSignal } from "./coverage.ts";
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
const MAX_GAPS = 5;
/** In points. */
const LEAST_GAP = 0.5;
const UNKNOWN_WORTH = 0.5;
const NOT_APPLICABLE = html`<td class="aside">Does not apply</td>`;

/** The servers' best components: what sets them apart, then signal by signal. A row on which all agree has the class `same`. */
export function comparison(servers: ServerReport[]): Markup {
  const components = servers.map(bestOf);
  const entries = servers.map(entryOf);
  const heads = entries.map(
    (entry) => html`<th scope="col"><div>${scoreTile(entry)}
      <a href="${link(serverPath(entry.slug))}"><bdi>${displayName(entry)}</bdi></a></div></th>`,
  );
  const names = entries.map(
    (entry) => html`<td><code>${entry.name}</code><p class="tags">${cautionTags(entry)}
      <button type="button" name="remove" value="${entry.slug}" aria-label="Remove ${displayName(entry)}">Remove</button></p></td>`,
  );
  const figures = Object.entries(FIGURES).map(([label, figureOf]) =>
    labelled(
      label,
      components.map((component) => html`<td>${component ? figureOf(component) : "None"}</td>`),
    ),
  );
  const zeros = servers.map(whyZero);
  const leading = widestGaps(components).map((id) => signalRow(id, components));
  return html`<table><thead><tr><th scope="col">Server</th>${heads}</tr></thead>
    <tbody>${labelled("Listing", names)}${
      zeros.some(Boolean) &&
      labelled(
        "Why 0",
        zeros.map((why) => html`<td>${why || "–"}</td>`),
      )
    }</tbody>
    ${leading.length > 0 && html`<tbody id="gaps">${heading("Biggest differences", servers.length)}${leading}</tbody>`}
    ${powerRows(servers)}
    <tbody>${heading("Figures", servers.length)}${figures}</tbody>
    ${CATEGORY_IDS.map((id) => categoryRows(id, components))}</table>`;
}

const labelled = (label: string, cells: Markup[]) => html`<tr><th scope="row">${label}</th>${cells}</tr>`;
const heading = (label: string, servers: number) =>
  html`<tr class="total"><th scope="rowgroup" colspan="${servers + 1}">${label}</th></tr>`;

/** Without this, a 0 above a column of passes would look like a mistake. */
function whyZero(server: ServerReport): string | undefined {
  const best = bestOf(server);
  if (server.status === "deleted") return "The registry has deleted it.";
  if (best?.liveness === "dead") return "It has been unreachable for so long that it counts as dead.";
  if (!best?.critical.length) return undefined;
  const caps = best.critical.map((id) => ALERTS[id].title).join(", ");
  return `Capped at 0: ${caps}. Its signals alone would earn ${points(best.points.earned)} points.`;
}

type Components = (ComponentReport | undefined)[];
const signalOf = (component: ComponentReport | undefined, id: SignalId) =>
  component && signalsIn(component).find((signal) => signal.id === id);

/** The signals on which the points lost differ most. One that does not apply loses none, and an unknown counts for less. */
function widestGaps(components: Components): SignalId[] {
  const gaps = SIGNAL_IDS.map((id) => {
    const lost = components.filter(Boolean).map((component) => {
      const signal = signalOf(component, id);
      return (signal?.gain ?? 0) * (signal?.status === "unverified" ? UNKNOWN_WORTH : 1);
    });
    return { id, gap: Math.max(...lost) - Math.min(...lost) };
  });
  return gaps
    .filter(({ gap }) => gap >= LEAST_GAP)
    .sort((a, b) => b.gap - a.gap)
    .slice(0, MAX_GAPS)
    .map(({ id }) => id);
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

function categoryRows(category: (typeof CATEGORY_IDS)[number], components: Components): Markup | undefined {
  const reports = components.map((component) => component?.categories.find(({ id }) => id === category));
  if (!reports.some(Boolean)) return undefined;
  const totals = reports.map((report) => {
    if (!report) return NOT_APPLICABLE;
    return html`<td>${report.signals.every(({ status }) => status === "unverified") ? "Unverified" : `${report.score}%`}</td>`;
  });
  const rows = signalsOf(category).map((id) => signalRow(id, components));
  return html`<tbody><tr class="total"><th scope="rowgroup">${CATEGORY_TITLES[category]}</th>${totals}</tr>${rows}</tbody>`;
}

function signalRow(id: SignalId, components: Components): Markup {
  const signals = components.map((component) => {
    const signal = signalOf(component, id);
    return component && signal && { ...shownSignal(signal, component), value: signal.value };
  });
  const isSame = new Set(signals.map((signal) => `${signal?.mark} ${signal?.value}`)).size === 1;
  const cells = signals.map((signal) =>
    signal ? html`<td class="${signal.mark}"><i>${signal.label}</i> ${signal.words}</td>` : NOT_APPLICABLE,
  );
  return html`<tr class="${isSame && "same"}"><th scope="row"><a href="${link(`guides/${id}/`)}">${SIGNALS[id].title}</a></th>${cells}</tr>`;
}
