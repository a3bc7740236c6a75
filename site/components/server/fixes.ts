import { describeFinding, SIGNALS } from "../../../scoring/findings/index.ts";
import { fixesInOrder } from "../../../scoring/summary.ts";
import { obstaclesOf, waitsOnTime } from "../../lib/coverage.ts";
import { points } from "../../lib/format.ts";
import { html, type Markup } from "../../lib/html.ts";
import { link } from "../../lib/links.ts";
import { repositoryLinks } from "../../lib/repository.ts";
import type { ComponentView } from "./view.ts";

interface Fix {
  /** What it is worth, in words, and in points for its rank. */
  worth: string;
  gain: number;
  title: string;
  href: string;
  why: string;
}

/** Every reason is given in full under its signal. */
const EXPLAINED = 3;
const firstSentence = (text: string) => text.split(/(?<=\.) (?=[A-Z])/, 1).join();

export function fixes(view: ComponentView): Markup | undefined {
  const { server, component, anchor, repository } = view;
  if (server.status === "deleted" || component.owner) return undefined;
  const rows = fixesOf(view).map(
    ({ worth, title, href, why }, index) =>
      html`<li><b>${worth}</b><a href="${href}">${title}</a>${index < EXPLAINED && html`<p>${why}</p>`}</li>`,
  );
  const badge = `${link(`servers/${server.slug}/`)}badge.svg`;
  return html`<h2 id="${anchor("owner")}">For its owner</h2>
    ${rows.length > 0 ? html`<ol class="fixes">${rows}</ol>` : html`<p class="aside">Nothing that was checked needs a fix.</p>`}
    ${anchor("badge") === "badge" && html`<p id="badge"><img src="${badge}" alt="This server’s badge" height="20">${!component.claim && html` <a href="${repositoryLinks(repository).claim}">Claim this server</a>`}</p>`}`;
}

function fixesOf({ server, component, rubric, repository }: ComponentView): Fix[] {
  const links = repositoryLinks(repository);
  const found = fixesInOrder(component, rubric)
    .filter((signal) => !waitsOnTime(signal))
    .map(({ id, gain, guide, finding, caps }) => ({
      caps,
      worth: caps ? "Lifts cap" : `+${Number(points(gain)).toFixed(1)}`,
      gain,
      title: SIGNALS[id].title,
      href: guide,
      why: firstSentence(describeFinding(finding)),
    }));
  const caps = found.filter((fix) => fix.caps);

  // Nothing else earns a point while it cannot be reached, and what is capped should not come back as it was.
  if (component.outage && caps.length > 0) return caps;
  if (component.outage) {
    const title = component.kind === "remote" ? "Bring it back online" : "Publish it again";
    const revival =
      component.liveness === "dead"
        ? {
            title: `${title}, then ask to be reinstated`,
            href: links.dispute(server.name),
            why: "What is dead is not visited again until then.",
          }
        : {
            title,
            href: link("scoring/#liveness"),
            why: "The count of days starts again at the first crawl that reaches it.",
          };
    return [{ worth: "First", gain: 0, ...revival }];
  }

  // What a cap keeps from being checked opens with the cap's own fix.
  const openings = obstaclesOf(component)
    .filter(({ obstacle, finding }) => obstacle === "owner" && finding.id !== "unverified.bad-certificate")
    .map(({ finding, guide, gain }) => {
      const isWall = finding.id === "unverified.auth-wall";
      return {
        worth: `Opens ${Math.round(gain) || points(gain)}`,
        gain,
        title: isWall ? "Claim it, and give the crawler a read-only token" : "Let it be checked",
        href: isWall ? links.claim : guide,
        why: firstSentence(describeFinding(finding)),
      };
    });
  return [...caps, ...[...openings, ...found.filter((fix) => !fix.caps)].sort((a, b) => b.gain - a.gain)];
}
