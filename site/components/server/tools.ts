import { counted } from "../../../scoring/findings/define.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import { powerTags } from "../../directory/rows.ts";
import { whole } from "../../lib/format.ts";
import { html, type Markup } from "../../lib/html.ts";
import { type Mark, marked, marksOf, rangeOf } from "../../lib/marks.ts";
import { repositoryLinks } from "../../lib/repository.ts";
import type { ShownTool } from "../../lib/shown-tools.ts";
import type { ComponentView } from "./view.ts";

const EFFECTS = {
  "read-only": "Says it only reads",
  writes: "Says it makes changes",
  destructive: "Says it can destroy",
  undeclared: "Undeclared: may make changes",
};
/** A longer list ends in a control that says how many more it holds. */
const UNFOLDED = 40;
const LEAD = 240;

export function toolList({ server, component, tools: all, anchor, repository }: ComponentView): Markup | undefined {
  const tools = all[server.components.indexOf(component)] ?? [];
  const placed = new Set(tools.flatMap(({ marks }) => marks.map(({ place }) => place)));
  const elsewhere = marksOf(component).filter(({ place }) => !placed.has(place));
  const outside =
    elsewhere.length > 0 &&
    html`<h2>Marked text${tools.length > 0 && " outside its tools"}</h2><ul class="tools"><li>${elsewhere.map((mark) => remark(mark, []))}</li></ul>`;
  if (tools.length === 0) return html`${outside}`;

  const list = (some: ShownTool[]) => html`<ul class="tools">${some.map(tool)}</ul>`;
  const rest = tools.slice(UNFOLDED);
  const left = component.tools.length - tools.length;
  const isCut = left > 0 || tools.some(({ isCut }) => isCut);
  const source = repositoryLinks(repository).capture(component.file, "blob");
  return html`${outside}<h2 id="${anchor("tools")}">${counted(component.tools.length, "tool")}</h2>
    ${list(tools.slice(0, UNFOLDED))}
    ${rest.length > 0 && html`<details class="rest"><summary>Show ${counted(rest.length, "more tool")}</summary>${list(rest)}</details>`}
    ${isCut && html`<p class="aside">${left > 0 && `${counted(left, "more tool")} did not fit. `}Text that ends in “[…]” was cut. All of it is in ${source ? html`<a href="${source}">the capture</a>` : "the capture, in the data folder"}.</p>`}`;
}

function tool({ name, powers, effect, tokens, description, parameters, moreParameters, marks }: ShownTool): Markup {
  // Marked text is never folded away.
  const [lead, tail] = marks.length > 0 ? [description, ""] : splitLead(description ?? "");
  const count = parameters.length + moreParameters;
  const label = [tail && "Full description", count > 0 && counted(count, "parameter")].filter(Boolean).join(" and ");
  const isParameterMarked = parameters.some((one) => marks.some((mark) => rangeOf(mark, one.description)));
  const rows = parameters.map(
    (one) =>
      html`<dt><code>${one.name}</code> ${[one.type, one.required && "required"].filter(Boolean).join(", ")}</dt><dd>${marked(one.description, marks)}</dd>`,
  );
  const texts = [description ?? "", ...parameters.map((one) => one.description)];
  return html`<li><h3>${name}</h3> ${powerTags(powers)}<small>${EFFECTS[effect ?? "undeclared"]} · ${whole(tokens)} tokens</small>
    ${description !== undefined && html`<p>${lead ? marked(lead, marks) : html`<i>No description.</i>`}</p>`}
    ${marks.map((mark) => remark(mark, texts))}
    ${
      label &&
      html`<details${isParameterMarked && " open"}><summary>${label}</summary>${tail && html`<p>${tail}</p>`}
        ${count > 0 && html`<dl>${rows}</dl>`}${moreParameters > 0 && html`<p>And ${whole(moreParameters)} more.</p>`}
      </details>`
    }</li>`;
}

/** Why a passage is marked. It is quoted only if it is in none of the `texts` that are shown. */
function remark(mark: Mark, texts: string[]): Markup {
  const isShown = texts.some((text) => rangeOf(mark, text));
  return html`<div class="remark ${mark.tone}"><b>${mark.label}.</b> ${mark.why}
    ${!isShown && html` In <code>${visibleLine(mark.place)}</code>: <mark class="${mark.tone}">${visibleLine(mark.excerpt)}</mark>`}</div>`;
}

/** A long description breaks after its last whole line or sentence that fits, or failing that after a word. */
function splitLead(text: string): [lead: string, tail: string] {
  if (text.length <= LEAD * 1.25 && text.split("\n").length <= 3) return [text, ""];
  const head = text.slice(0, LEAD);
  const sentences = /^.{30,}?(?=\n)|^.{30,}[.!?。](?=\s)/s.exec(head)?.[0];
  const lead = sentences ?? /^.*(?=\s)/s.exec(head)?.[0] ?? head.replace(/[\ud800-\udbff]$/, "");
  return [sentences ?? `${lead} …`, text.slice(lead.length).trim()];
}
