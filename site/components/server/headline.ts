import { KIND_LABELS } from "../../../scoring/kinds/index.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import { ACCESS_LABELS } from "../../../scoring/wording.ts";
import type { Entry } from "../../entry.ts";
import { displayName } from "../../entry-view.ts";
import { html, type Markup } from "../../lib/html.ts";
import { link, webLink } from "../../lib/links.ts";
import { repositoryLinks } from "../../lib/repository.ts";
import type { Alarm } from "./alarms.ts";
import { seenAnswer } from "./powers.ts";
import { offeredEntry } from "./set-up.ts";
import { alarmsAnswer, powersAnswer, publisherAnswer, uncheckedAnswer, verdictOf } from "./verdict.ts";
import type { ComponentView, ServerView } from "./view.ts";

const MAX_DESCRIPTION = 600;

export function headline(view: ServerView, entry: Entry, alarms: Alarm[], lead: ComponentView | undefined): Markup {
  const { server } = view;
  const { score, couldReach } = entry;
  const best = lead?.component;
  const { words, gloss, tone } = verdictOf(entry, alarms, lead);
  const own = server.components.filter(({ owner }) => !owner).length;
  const traits = [
    ...entry.kinds.map((kind) => KIND_LABELS[kind]),
    ...(entry.access ?? []).map((id) => ACCESS_LABELS[id]),
  ];
  const answers = Object.entries({
    Publisher: publisherAnswer(server, best),
    "Can do": lead && html`${powersAnswer(view)}${seenAnswer(lead)}`,
    Alarms: (best || alarms.length > 0) && alarmsAnswer(alarms, server),
    Unchecked: lead && uncheckedAnswer(lead),
  });
  const arcs = [100, couldReach ?? 0, score ?? 0].map(
    (arc) => html`<circle cx="18" cy="18" r="15.915" stroke-dasharray="${arc} 100"/>`,
  );
  return html`<header class="headline">
    <h1><bdi>${displayName(entry)}</bdi></h1>
    <p class="tags"><code>${entry.name}</code> ${traits.map((trait) => html`<span class="tag">${trait}</span> `)}</p>
    <p class="lede">${visibleLine(server.description, MAX_DESCRIPTION)}</p>
    <div class="verdict">
      <div class="${tone}">
        <p class="gauge"><svg viewBox="0 0 36 36" aria-hidden="true">${arcs}</svg><b>${score ?? "–"}</b> <small>of 100</small></p>
        <p><strong>${words}</strong> ${unbroken(gloss)}${own > 1 && html` Best of <a href="#components">${own} components</a>.`}</p>
      </div>
      <dl>${answers.map(([label, answer]) => answer && html`<dt>${label}</dt><dd>${answer}</dd>`)}</dl>
    </div>
    ${actions(view, lead)}
  </header>`;
}

/** A date would otherwise break at a hyphen. */
const unbroken = (text: string) =>
  text.split(/(\d{4}-\d\d-\d\d)/).map((part, index) => (index % 2 ? html`<time>${part}</time>` : part));

function actions({ server, alternatives, repository }: ServerView, lead: ComponentView | undefined): Markup {
  const elsewhere = (text: string | undefined) => webLink(text)?.href;
  const links = Object.entries({
    "Set up": lead && offeredEntry(lead) && "#use",
    Tools: lead?.component.tools.length && "#tools",
    Alternatives: alternatives.length > 0 && "#alternatives",
    Repository: elsewhere(server.repository?.url),
    Website: elsewhere(server.websiteUrl),
    Compare: `${link("compare/")}?servers=${server.slug}`,
    JSON: `${link(`servers/${server.slug}/`)}report.json`,
    Dispute: repositoryLinks(repository).dispute(server.name),
  });
  const isListings = (label: string) => label === "Repository" || label === "Website";
  return html`<p class="actions">${links.map(
    ([label, href]) =>
      !!href && html`<a href="${href}"${isListings(label) && html` rel="nofollow ugc noreferrer"`}>${label}</a> `,
  )}</p>`;
}
