import { counted, Obstacle } from "../../../scoring/findings/define.ts";
import { describeFinding } from "../../../scoring/findings/index.ts";
import type { CategoryReport } from "../../../scoring/report.ts";
import { unverifiedCategories } from "../../../scoring/summary.ts";
import { heldSince, obstaclesOf, pointsByOutcome, uncheckedFor, uncheckedPercent } from "../../lib/coverage.ts";
import { points } from "../../lib/format.ts";
import { html, type Markup } from "../../lib/html.ts";
import { link } from "../../lib/links.ts";
import { isObserved } from "./powers.ts";
import { category } from "./signals.ts";
import type { ComponentView } from "./view.ts";

export function scoring(view: ComponentView): Markup {
  const { component, anchor } = view;
  // What was read comes first, and then what weighs most.
  const isMostlyUnchecked = (one: CategoryReport) => Number(uncheckedPercent(one) > 50);
  const categories = component.categories.toSorted(
    (a, b) => isMostlyUnchecked(a) - isMostlyUnchecked(b) || b.weight - a.weight,
  );
  const notes = component.notes.filter((note) => !isObserved(note) && note.id !== "note.steering");
  return html`<h2 id="${anchor("score")}">How it scored</h2>${split(view)}${coverage(view)}${held(view)}
    ${categories.map((one) => category(one, view))}
    ${
      notes.length > 0 &&
      html`<h2>Also noted</h2><ul class="lines">${notes.map(
        (note) =>
          html`<li><p>${describeFinding(note)} <a href="${link(`guides/notes/#${note.id}`)}">About this</a></p></li>`,
      )}</ul>`
    }`;
}

/** Why the points below are not the score. */
function setAside({ server, component: { critical, liveness, answered, outage } }: ComponentView): string | undefined {
  if (critical.length > 0) return "The cap sets the score to 0, whatever these points come to.";
  if (server.status === "deleted" && liveness === "dead") return "These are its points from before the deletion.";
  if (!outage || !answered) return undefined;
  return `These are its points from ${answered}, when it last answered.`;
}

function split(view: ComponentView): Markup {
  const { earned, failed, waiting, unchecked } = pointsByOutcome(view.component);
  const bars = [earned + failed + waiting, earned + failed, earned].map(
    (width) => html`<path d="M0 0h${Math.round(width)}v1H0"/>`,
  );
  const figures = Object.entries({
    Earned: earned,
    Failed: failed,
    "Needs only time": waiting,
    "Could not check": unchecked,
  });
  const caveat = setAside(view);
  return html`<div class="points">${caveat && html`<p>${caveat}</p>`}
    <svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">${bars}</svg>
    <dl>${figures.map(([label, figure]) => html`<div><dt>${label}</dt><dd>${points(figure)}</dd></div>`)}</dl>
  </div>`;
}

function coverage({ component }: ComponentView): Markup | undefined {
  const categories = unverifiedCategories(component).length;
  if (categories === 0 && !component.partlyChecked) return undefined;
  const { critical, liveness, accessSince, observed } = component;
  const isGraded = critical.length > 0 || liveness === "dead";
  const when = accessSince
    ? html`Seen since <time>${accessSince}</time>.`
    : observed && html`As seen on <time>${observed}</time>.`;

  const causes = Obstacle.options.flatMap((obstacle) => {
    const chief = obstaclesOf(component).find((one) => one.obstacle === obstacle);
    return chief ? { ...chief, obstacle, total: uncheckedFor(obstacle, component) } : [];
  });
  const lines = causes
    .sort((a, b) => b.total - a.total)
    .map(({ obstacle, total, finding, guide }) => {
      const story = {
        upstream: html`need services that this crawl could not use. The gap is the crawl’s, not the server’s: <code>npm run crawl</code> on a connected machine fills it.`,
        crawler: html`are unknown through no fault of the server. ${describeFinding(finding)}`,
        owner: html`were out of reach. ${describeFinding(finding)} ${when} <a href="${guide}">What its owner can do</a>`,
      };
      return html`<p>${points(total)} points ${story[obstacle]}</p>`;
    });
  const isWalled = causes.some(({ finding }) => finding.id === "unverified.auth-wall");
  return html`<div class="notice partly">
    <p><b>${categories > 0 ? `Unverified: ${counted(categories, "category", "categories")}` : "Partly checked"}.</b>${!isGraded && " This describes what could be read, and is not a grade."}</p>
    ${lines}${isWalled && !isGraded && html`<p>If you have a token for it, give that to <code>mcp-trust check</code> with <code>--header-env</code>, and see the rest for yourself.</p>`}
  </div>`;
}

function held({ component, rubric }: ComponentView): Markup | undefined {
  const days = heldSince(component, rubric);
  if (days.length === 0 || component.outage) return undefined;
  return html`<div class="notice partly"><p><b>Last confirmed on ${days[0]}.</b> Since then, ${counted(days.length, "signal")} could not be checked. Earlier evidence stands for ${counted(rubric.holdDays, "day")}, and then counts as unchecked.</p></div>`;
}
