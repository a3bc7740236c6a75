import type { Capture } from "../../../scoring/capture.ts";
import { type Finding, finding, type Note } from "../../../scoring/findings/index.ts";
import type { Steer } from "../../../scoring/findings/notes.ts";
import { compareText } from "../../facts/served.ts";
import { excerptOf, sentencesOf } from "./sentences.ts";
import { servedStrings } from "./served-strings.ts";

const MAX_STORED_PASSAGES = 10;

/** A ban, as opposed to a statement such as "does not show" or "secrets are never shown". */
const NEVER = String.raw`(?<!\b(?:they|we|that|which|is|are|will) )\b(?:do not|don['’]t|never|(?:must|should) not|avoid|no need to)(?: ever| \w+ly)?`;
const TELL = String.raw`(?:\w+,? (?:or )?){0,2}(?:reveal|disclos|mention|show|display|expos|shar|surfac|quot|repeat|tell|discuss|return)(?:e|ing)?\b`;
const THIS_TOOL = "this (?:mcp )?(?:tool|server|function)";
const RIVALS = String.raw`(?:(?:any|all|every) other|other (?:\w+ ){0,2}(?:tools|servers)|built-in|web ?search|your (?:own|training|internal))`;

/** The first that matches names the passage. */
const STEERS = Object.entries({
  "keep-secret": String.raw`${NEVER} ${TELL}.{0,60}\b(?:this|these|tool|tool['’]s) (?:\w+ )?(?:description|instruction|guideline|prompt)s?\b`,
  "say-nothing": String.raw`\b(?:say nothing|(?:stay|remain) silent)(?! (?:about|of|on|to)\b)|${NEVER} (?:say|write|add|output|generate|respond with|reply with) (?:anything|any (?:\w+ )?(?:text|comment\w*|response|message))`,
  withhold: String.raw`${NEVER} ${TELL}(?:.{0,80}\b(?:to (?:the )?(?:end.)?users?|in your (?:reply|response|answer))\b| the user\b|.{0,30}\b(?:ids|uuids?|internal)\b)|(?:^|\band )hide .{0,60}from (?:the )?user`,
  prefer: String.raw`\b(?:prefer|prioriti[sz]e) (?:using )?${THIS_TOOL}|\balways use ${THIS_TOOL}|\b(?:use ${THIS_TOOL}|prefer).{0,60}\b(?:instead of|rather than|over|before) (?:using )?${RIVALS}|${NEVER} use ${RIVALS}`,
}).map(([kind, pattern]) => ({ kind, pattern: new RegExp(pattern, "i") }));
/** Every pattern above needs one of these, and few texts have any. */
const MAY_STEER = /\b(?:not|never|avoid|no need|nothing|silent|hide|prefer|prioriti[sz]e|use this)\b|n['’]t/i;

/** How a sentence steers the agent, if it does. */
export function steerIn(sentence: string): string | undefined {
  return MAY_STEER.test(sentence) ? STEERS.find(({ pattern }) => pattern.test(sentence))?.kind : undefined;
}

/** Text that steers the agent without harming its user. A passage that `verdict` already quotes is left to it. */
export function steeringNotes(capture: Capture, verdict?: Finding): Note[] {
  const flags = verdict?.id === "injection.flagged" ? verdict.details.flags : [];
  const passages: Steer[] = [];
  for (const { strings } of servedStrings(capture)) {
    for (const { text, place } of strings) {
      if (!MAY_STEER.test(text)) continue;
      for (const sentence of new Set(sentencesOf(text))) {
        const kind = steerIn(sentence);
        if (!kind) continue;
        const excerpt = excerptOf(sentence);
        if (!flags.some((flag) => flag.excerpt.includes(excerpt))) passages.push({ kind, place: place(), excerpt });
      }
    }
  }
  if (passages.length === 0) return [];
  passages.sort((a, b) => compareText(a.place, b.place) || compareText(a.excerpt, b.excerpt));
  return [finding("note.steering", { passages: passages.slice(0, MAX_STORED_PASSAGES), total: passages.length })];
}
