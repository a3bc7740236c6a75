import { diffWordsWithSpace } from "diff";
import { type Change, describeChange } from "../../../scoring/change.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import { html, type Markup } from "../../lib/html.ts";
import { repositoryLinks } from "../../lib/repository.ts";
import type { ComponentView } from "./view.ts";

const KINDS = {
  breaking: ["Breaking", "tag medium"],
  escalating: ["More power", "tag low"],
  additive: ["Addition", "tag"],
  wording: ["Wording", "tag"],
};

export function changes({ component, repository }: ComponentView): Markup | undefined {
  if (component.changes.length === 0) return undefined;
  const records = component.changes
    .toSorted((a, b) => b.date.localeCompare(a.date))
    .map(
      ({ date, from, to, total, changes }) => html`<li><time>${date}</time><div>
        ${from && to && from !== to && html`<p><b>${visibleLine(`${from} → ${to}`)}</b></p>`}
        ${changes.map(line)}${total > changes.length && html`<p>And ${total - changes.length} more.</p>`}
      </div></li>`,
    );
  const commits = repositoryLinks(repository).capture(component.file, "commits");
  return html`<h2>What changed in the tools</h2><ul class="lines">${records}</ul>
    ${commits && html`<p class="aside"><a href="${commits}">Each change to its definitions, as a diff in git</a></p>`}`;
}

function line(change: Change): Markup {
  const [label, tone] = change.what === "power-gained" ? ["New power", "tag medium"] : KINDS[change.kind];
  const { was, now } = change;
  return html`<p><span class="${tone}">${label}</span> ${describeChange(change)}</p>${was !== undefined && now !== undefined && rewording(was, now)}`;
}

/** Both texts, each with the words that the other lacks marked. */
function rewording(was: string, now: string): Markup {
  const parts = diffWordsWithSpace(was, now);
  const before = parts.map(({ added, removed, value }) => !added && (removed ? html`<del>${value}</del>` : value));
  const after = parts.map(({ added, removed, value }) => !removed && (added ? html`<ins>${value}</ins>` : value));
  const nothing = html`<i>Nothing</i>`;
  return html`<dl class="rewording"><dt>Was</dt><dd>${was ? before : nothing}</dd><dt>Now</dt><dd>${now ? after : nothing}</dd></dl>`;
}
