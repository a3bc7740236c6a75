// Each thing that should give a reader pause, told one way: what, since when, and what to do.
import type { AlertId } from "../../../scoring/alerts.ts";
import type { Day } from "../../../scoring/days.ts";
import { counted } from "../../../scoring/findings/define.ts";
import { describeFinding } from "../../../scoring/findings/index.ts";
import { findingBehind, signalsIn } from "../../../scoring/summary.ts";
import { visibleLine } from "../../../scoring/visible-text.ts";
import { ALERTS, OUTAGE_LABELS, UNFIXED_TITLE } from "../../../scoring/wording.ts";
import { LIVENESS_LABELS } from "../../lib/format.ts";
import { html, type Markup } from "../../lib/html.ts";
import { link, serverPath } from "../../lib/links.ts";
import type { ComponentView, ServerView } from "./view.ts";

export interface Alarm {
  title: string;
  tone: "low" | "medium";
  since?: Day;
  what: string;
  /** For someone who uses it, or is about to. */
  advice: string;
  more?: [label: string, href: string];
  /** The component that it is about, unless it is about the listing. */
  part?: ComponentView;
}

const ADVICE: Partial<Record<string, string>> = {
  "critical.malware": "Do not install it. If you have run it, remove it and replace the credentials on that machine.",
  "critical.vulnerability": "Do not run this release. Wait for one that has the fix.",
  "critical.tls": "Do not connect, and do not switch off certificate checks to make it work.",
  "critical.plaintext": "Do not connect: anyone on the way can read and change what passes.",
  "warning.flagged-text": "Read the flagged text before you let an agent use it.",
  "warning.malware-suspected": "Do not run it where you keep credentials.",
  "warning.latest-critical": "Pin the version that was scored.",
  "warning.does-not-start":
    "Do not copy its publisher’s command. Use the configuration on this page, if one is offered.",
  "warning.deprecated": "Expect no more fixes, and plan to replace it.",
  "warning.look-alike": "Make sure that it is the one you meant.",
};

/** Gravest first. */
export function alarmsOf({ server }: ServerView, parts: ComponentView[]): Alarm[] {
  const { status, statusSince: since } = server;
  const alarms = parts.flatMap((part) =>
    [...part.component.warnings.map((id) => alertAlarm(id, part)), ...stateAlarms(part)].map(
      (alarm): Alarm => ({ ...alarm, part }),
    ),
  );
  if (status === "deleted") {
    const what = "It scores 0, and has left the directory. This record of it stays.";
    const advice = "Remove it from your client: listings are deleted for malware and spam, among other reasons.";
    alarms.unshift({ title: "Deleted from the registry", tone: "low", since, what, advice });
  }
  if (status === "deprecated") {
    const what = "Its publisher has marked this listing as no longer recommended.";
    alarms.push({ title: "Deprecated", tone: "medium", since, what, advice: "Plan to replace it." });
  }
  return alarms.sort((a, b) => Number(b.tone === "low") - Number(a.tone === "low"));
}

function alertAlarm(id: AlertId, { component, rubric }: ComponentView): Alarm {
  const found = findingBehind(id, component, rubric);
  const confirmed = signalsIn(component).find(({ finding }) => finding === found)?.confirmed;
  const stands = confirmed ? ` It was last confirmed on ${confirmed}, and stands until a check comes back clean.` : "";
  const caps = id.startsWith("critical.");
  return {
    title: ALERTS[id].title,
    tone: caps ? "low" : "medium",
    since: component.warnedSince?.[id],
    what: `${found ? describeFinding(found) : ""}${caps ? " This sets the component’s score to 0." : ""}${stands}`,
    advice: ADVICE[id] ?? "Look into it before you install.",
    more: ["What its owner can do", link(ALERTS[id].guide)],
  };
}

function stateAlarms(part: ComponentView): Alarm[] {
  const { notes, owner, access, accessSince, unfixedSince, outage } = part.component;
  const alarms: Alarm[] = [];
  // It cannot cap, since there is nothing to upgrade to, but it must not be missed.
  const unfixed = notes.find(({ id }) => id === "note.critical-without-fix");
  if (unfixed)
    alarms.push({
      title: UNFIXED_TITLE,
      tone: "medium",
      since: unfixedSince,
      what: describeFinding(unfixed),
      advice: "Read the advisory, and judge whether it reaches you.",
      more: ["About this", link(`guides/notes/#${unfixed.id}`)],
    });
  if (outage) alarms.push(outageAlarm(part, outage));
  if (access === "not-mcp" && !outage)
    alarms.push({
      title: "Not an MCP server",
      tone: "medium",
      since: accessSince,
      what: "Its address answers, but not with MCP.",
      advice: "There is nothing to connect to. Ask its publisher for the right address.",
    });
  if (owner)
    alarms.push({
      title: "Another publisher’s work",
      tone: "medium",
      what: `It is proven to belong to ${visibleLine(owner.name, 200)}, so its score does not count for this listing.`,
      advice: "Install it from its owner’s page.",
      more: owner.slug ? ["Go there", link(serverPath(owner.slug))] : undefined,
    });
  return alarms;
}

function outageAlarm(
  { component, rubric, server }: ComponentView,
  { cause, days }: NonNullable<ComponentView["component"]["outage"]>,
): Alarm {
  const { liveness, critical, answered } = component;
  const { graceDays, deadAfterDays } = rubric.liveness;
  const isDead = liveness === "dead";
  const effect = {
    live: "",
    grace: ` It keeps its last good score for ${counted(graceDays, "day")}.`,
    degraded: ` Its score falls each day, to 0 on day ${deadAfterDays}.`,
    dead: " It scores 0, and is no longer visited.",
  }[liveness];
  // A cap or a deletion has already settled the score, and what never answered has none to keep.
  const hasEffect = critical.length === 0 && server.status !== "deleted" && (isDead || answered);
  const isGone = isDead || cause === "unpublished";
  return {
    title: cause === "unpublished" && !isDead ? "Unpublished" : LIVENESS_LABELS[liveness],
    tone: isDead ? "low" : "medium",
    since: days[0],
    what: `On ${counted(days.length, "day")} in a row, the crawler found that ${OUTAGE_LABELS[cause]}.${hasEffect ? effect : ""}`,
    advice: isGone
      ? "Remove it from your client: someone else could take over its name."
      : "Do not rely on it until it answers again.",
    more: ["Liveness rules", link("scoring/#liveness")],
  };
}

export function notice({ title, tone, since, what, advice, more, part }: Alarm, index: number): Markup {
  const name = part && part.server.components.length > 1 && visibleLine(part.component.id, 120);
  const target = part?.anchor("component");
  const where = name && html` in ${target === "component" ? name : html`<a href="#${target}">${name}</a>`}`;
  return html`<div class="notice alert ${tone}"${index === 0 && html` id="alarms"`}>
    <p><b>${title}</b>${where}${since && html`, seen since <time>${since}</time>`}. ${what}</p>
    <p><strong>${advice}</strong>${more && html` <a href="${more[1]}">${more[0]}</a>`}</p>
  </div>`;
}
