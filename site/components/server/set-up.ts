import { type ClientEntry, clientEntry, configName, installAdvice } from "../../lib/client-config.ts";
import { CLIENTS, placeholdersIn, withoutExpansions } from "../../lib/client-formats.ts";
import { html, type Markup } from "../../lib/html.ts";
import type { ComponentView } from "./view.ts";

/** We help nobody to install what is capped or gone, to run what fails, or to connect to what is no MCP server. */
function whyWithheld({ server, component }: ComponentView): string | undefined {
  if (component.critical.length > 0) return "it has a critical finding";
  if (server.status === "deleted") return "its listing was deleted";
  if (component.liveness === "dead") return "it is dead";
  if (component.outage?.cause === "unpublished") return "it is no longer published";
  if (component.notes.some((note) => note.id === "note.does-not-start" && note.details.cause === "no-shebang"))
    return "npx cannot start its program";
  return component.access === "not-mcp" ? "its address does not answer with MCP" : undefined;
}

export function offeredEntry(view: ComponentView): ClientEntry | undefined {
  const entry = whyWithheld(view) ? undefined : clientEntry(view.component);
  return entry && withoutExpansions(entry);
}

export function setUp(view: ComponentView): Markup {
  const { server, component, anchor } = view;
  const entry = offeredEntry(view);
  const withheld = whyWithheld(view);
  if (!entry) {
    const advice = withheld ? `None is offered, because ${withheld}.` : installAdvice(component);
    return html`<h2>Configuration</h2><p>${advice ?? "Follow the publisher’s instructions."}</p>`;
  }

  const [client, format] = Object.entries(CLIENTS)[0] as [string, (typeof CLIENTS)[string]];
  const { where, text } = format(configName(server.name), entry);
  const blanks = placeholdersIn(entry).map((blank, index) => html`${index > 0 && ", "}<code>${blank}</code>`);
  return html`<h2 id="${anchor("use")}">Set up</h2>
    <div class="set-up"><p>${client}: ${where}</p><pre class="config">${text}</pre></div>
    ${blanks.length > 0 && html`<p><b>Replace</b> ${blanks} with your own ${blanks.length > 1 ? "values" : "value"}, brackets included. Keep secrets out of a file that you commit.</p>`}
    ${component.access === "oauth" && html`<p>Your client will ask you to sign in.</p>`}
    ${component.access === "gated" && blanks.length === 0 && html`<p>It asks for a credential that its listing does not describe. See the publisher’s instructions.</p>`}
    ${component.declaration.runtimeArguments && html`<p>Options for the runner that were not scored, such as mounts and ports, are left out.</p>`}
    ${component.launch?.source === "bare" && html`<p>This listing is not proven to be the package’s own, so its arguments and values were not scored and are left out.</p>`}`;
}
