import { counted } from "../../../scoring/findings/define.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import { checkTarget } from "../../lib/client-config.ts";
import { shellWord } from "../../lib/client-formats.ts";
import { sharedCore } from "../../lib/coverage.ts";
import { html, type Markup } from "../../lib/html.ts";
import type { ComponentView } from "./view.ts";

export function facts({ server, component, rubric }: ComponentView): Markup {
  const { id, release, launch, observed, answered, outage, tokens, otherListings, declaration } = component;
  const core = sharedCore(component, rubric);
  const rows = Object.entries({
    "Scored from": html`<code>${visibleLine(id, 120)}</code>`,
    Version: release && visibleLine(release.version, 80),
    Latest: release?.latest !== release?.version && release?.latest && visibleLine(release.latest, 80),
    Published: release?.published,
    Transport: declaration.transport,
    "Started with":
      launch && (launch.listing ? `The listing ${visibleLine(launch.listing, 120)}` : "No listing’s inputs"),
    "Token cost": tokens !== undefined && counted(tokens, "token"),
    "Shared core": core && `${core[0]} of ${core[1]} points checked`,
    "Also listed by": otherListings > 0 && counted(otherListings, "other server"),
    ...(outage
      ? { "Last answered": answered ?? "Never", "Last tried": observed }
      : { "Last observed": observed ?? "Not yet" }),
  });
  const target = checkTarget(component);
  return html`<h2>Facts</h2><dl class="facts">${rows.map(([label, value]) => value && html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>
    <h2>Reproduce this score</h2><p>Offline, in a clone of the data:</p><pre>npm run -s cli -- score ${server.slug}</pre>
    ${target && html`<p>Or check it afresh:</p><pre>npm run -s cli -- check ${shellWord(target)}</pre>`}`;
}
