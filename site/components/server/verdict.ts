// The first screen's answers, in plain words.
import { listed } from "../../../scoring/findings/define.ts";
import { describeFinding, type SignalId } from "../../../scoring/findings/index.ts";
import { describeAlert } from "../../../scoring/moves.ts";
import { namespaceOf } from "../../../scoring/ownership.ts";
import { describePowers } from "../../../scoring/powers.ts";
import type { ListedComponent, ServerReport } from "../../../scoring/report.ts";
import { signalsIn } from "../../../scoring/summary.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import { powerTags } from "../../directory/rows.ts";
import { type Entry, standingOf, toneOf } from "../../entry.ts";
import { obstaclesOf } from "../../lib/coverage.ts";
import { html, type Markup } from "../../lib/html.ts";
import type { Alarm } from "./alarms.ts";

const STANDINGS = {
  high: "Well kept",
  medium: "Fairly well kept",
  low: "Poorly kept",
  partly: "Partly checked",
  unscored: "Nothing to install",
};
/** Without these, that nothing was found says little. */
const SEARCHES: Partial<Record<SignalId, string>> = {
  "schema.no-injection": "its text",
  "supply.malware": "malware",
  "supply.vulnerabilities": "vulnerabilities",
};

export function verdictOf(entry: Entry, alarms: Alarm[], best?: ListedComponent): { words: string; tone: string } {
  const own = alarms.find(({ part }) => !part || part.component === best);
  const tone = toneOf(entry);
  if (own?.tone === "low")
    return { words: own.title === "Dead" ? "Dead: do not use it" : "Do not use it", tone: "low" };
  if (best?.outage) return { words: entry.liveness === "degraded" ? "Decaying" : "Unreachable", tone: "medium" };
  if (best?.access === "not-mcp") return { words: "Not an MCP server", tone: "medium" };
  // Another publisher's component is no fault of this one's own.
  if (own || entry.warnings.length > 0) return { words: "Take care", tone: tone === "low" ? tone : "medium" };
  return { words: best?.verified === 0 ? "Not checked" : STANDINGS[standingOf(entry)], tone };
}

export function publisherAnswer({ name, origin }: ServerReport, best?: ListedComponent): Markup {
  const namespace = visibleLine(namespaceOf(name), 80);
  const account = /^io\.github\.([^.]+)$/.exec(namespace)?.[1];
  const who = html`<b><bdi>${account ?? namespace.split(".").reverse().join(".")}</bdi></b>${account && " on GitHub"}`;
  const thing = best?.kind === "remote" ? "endpoint" : "package";
  const proof = thing === "endpoint" ? "the endpoint is on that domain" : "the package names this listing";
  const claimed = best?.claim && ` Its owner claimed it on ${best.claim.since}.`;
  // Only the registry checks who holds a name.
  if (origin !== "registry")
    return html`${who}. <b>Not proven</b>: it was listed here, and not through the registry${best?.tied && `, though ${proof}`}.${claimed}`;
  if (!best) return html`${who}.`;
  return html`${who}. ${best.tied ? `Proven: ${proof}.` : html`<b>Not proven</b> to own the ${thing} that it lists.`}${claimed}`;
}

export function powersAnswer({ powers, components }: ServerReport): Markup {
  const tools = components.flatMap((component) => component.tools);
  if (powers?.length) return html`${powerTags(powers)}`;
  if (!powers) return html`${describePowers({ tools })}.`;
  const unsure = tools.filter(({ effect }) => effect !== "read-only").length;
  return html`None of the <a href="#powers">powers that we look for</a>.${unsure > 0 && " It may still change its own data."}`;
}

export function alarmsAnswer(alarms: Alarm[], { components }: ServerReport): Markup {
  const distinct = [...new Map(alarms.map((alarm) => [alarm.title, alarm])).values()];
  if (distinct.length > 0)
    return html`${distinct.map(({ title, tone }) => html`<a class="tag alert ${tone}" href="#alarms">${title}</a> `)}`;

  const unverified = components.flatMap(signalsIn).filter(({ status }) => status === "unverified");
  const unsearched = Object.entries(SEARCHES).flatMap(([id, what]) =>
    unverified.some((signal) => signal.id === id) ? what : [],
  );
  const lifted = components.flatMap(({ history }) =>
    history.flatMap(({ date, lifted = [] }) => lifted.map((alert) => `${describeAlert(alert)} on ${date}`)),
  );
  return html`${unsearched.length > 0 ? "None known." : "None found."}${listed("Not checked", unsearched)}${listed("Lifted", lifted.slice(-1))}`;
}

export function uncheckedAnswer(component: ListedComponent): Markup {
  const [chief] = obstaclesOf(component);
  if (!chief) return html`Nothing${component.answered ? `, when it last answered on ${component.answered}` : ""}.`;
  return html`<a href="#score">${100 - component.verified} of the 100 points</a>. ${describeFinding(chief.finding)}`;
}
