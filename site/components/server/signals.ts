import { describeFinding, type Finding, SIGNALS } from "../../../scoring/findings/index.ts";
import { describeFlag } from "../../../scoring/findings/schema-quality.ts";
import type { CategoryReport, SignalReport } from "../../../scoring/report.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import { CATEGORY_TITLES, STATUS_LABELS } from "../../../scoring/wording.ts";
import { shownSignal, uncheckedPercent, waitsOnTime } from "../../lib/coverage.ts";
import { html, type Markup } from "../../lib/html.ts";
import { link } from "../../lib/links.ts";
import { repositoryLinks } from "../../lib/repository.ts";
import type { ComponentView } from "./view.ts";

export function category(report: CategoryReport, view: ComponentView): Markup {
  const { id, weight, score, signals } = report;
  const checked = signals.filter(({ status }) => status !== "unverified");
  // One obstacle usually stops several signals, and is said once for them all.
  const unchecked = Map.groupBy(
    signals.filter(({ status }) => status === "unverified"),
    ({ finding }) => describeFinding(finding),
  );
  const gaps = [...unchecked].map(
    ([reason, group]) => html`<li class="unverified">
      <b>${group.map((signal) => SIGNALS[signal.id].title).join(" · ")}</b><i>${STATUS_LABELS.unverified}</i>
      <p>${reason} <a href="${group[0]?.guide}">Why</a></p></li>`,
  );
  return html`<section class="category"><header>
      <h3>${CATEGORY_TITLES[id]} <small>${weight} points${checked.length > 0 && gaps.length > 0 && `, ${uncheckedPercent(report)}% not checked`}</small></h3>
      <p>${checked.length > 0 ? html`<progress max="100" value="${score}" aria-hidden="true"></progress>${score}%` : "Unverified"}</p>
    </header><ul>${checked.map((signal) => row(signal, view))}${gaps}</ul></section>`;
}

function row(signal: SignalReport, view: ComponentView): Markup {
  const { id, status, finding, confirmed, guide } = signal;
  const { mark, label, words } = shownSignal(signal, view.component);
  return html`<li class="${mark}"><b>${SIGNALS[id].title}</b><i>${label}</i>
    <p>${words}${confirmed && ` Last confirmed on ${confirmed}.`}
      ${status !== "pass" && html` <a href="${guide}">${waitsOnTime(signal) ? "About this" : "How to fix"}</a>`}</p>
    ${evidence(finding, view)}</li>`;
}

function evidence({ id: found, details }: Finding, { repository }: ComponentView): Markup | undefined {
  const advisories = "advisories" in details ? details.advisories : [];
  const standing = "flags" in details ? details.flags : [];
  const flags = [...standing, ...(("setAside" in details && details.setAside) || [])];
  if (advisories.length + flags.length === 0) return undefined;
  // Nobody should wait for malware to be fixed.
  const unfixed = found === "malware.confirmed" ? "" : ", no fix yet";
  return html`<div class="evidence">
    ${advisories.map(
      ({ id, severity, summary, path, fixedIn }) => html`<p>
        <a href="https://osv.dev/vulnerability/${encodeURIComponent(id.toWellFormed())}">${visibleLine(id)}</a> (${severity}) ${visibleLine(summary ?? "")}
        <code>${visibleLine(path.join(" > "))}${fixedIn ? `, fixed in ${visibleLine(fixedIn)}` : unfixed}</code></p>`,
    )}
    ${advisories.length > 0 && html`<small>From OSV. <a href="${link("api/#credits")}">Sources and licences (CC BY 4.0)</a></small>`}
    ${flags.map(
      (
        flag,
      ) => html`<p>${"reason" in flag ? `Set aside after a dispute: ${visibleLine(String(flag.reason))}` : describeFlag(flag)}
        <q>${visibleLine(flag.excerpt)}</q><code>${visibleLine(`${flag.place}, rule ${flag.rule}, text hash ${flag.textHash}`)}</code></p>`,
    )}
    ${standing.length > 0 && html`<small>A heuristic can be wrong. <a href="${repositoryLinks(repository).disputes}">How to dispute a flag</a></small>`}
  </div>`;
}
