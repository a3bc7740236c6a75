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
  const [label, tone] = KINDS[change.kind];
  const { was, now } = change;
  return html`<p><span class="${tone}">${label}</span> ${describeChange(change)}</p>${was !== undefined && now !== undefined && rewording(was, now)}`;
}

/** Both texts, with the words between their common start and their common end marked. */
function rewording(was: string, now: string): Markup {
  const [before, after] = [was.split(/(?<=\s)/), now.split(/(?<=\s)/)];
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start]?.trim() === after[start]?.trim()) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;

  const version = (words: string[], wrap: (text: string) => Markup) => {
    const middle = words.slice(start, words.length - end).join("");
    if (words.join("") === "") return html`<i>Nothing</i>`;
    return html`${words.slice(0, start).join("")}${middle && wrap(middle)}${words.slice(words.length - end).join("")}`;
  };
  return html`<dl class="rewording">
    <dt>Was</dt><dd>${version(before, (text) => html`<del>${text}</del>`)}</dd>
    <dt>Now</dt><dd>${version(after, (text) => html`<ins>${text}</ins>`)}</dd>
  </dl>`;
}
