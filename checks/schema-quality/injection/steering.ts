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
const THIS_TEXT = String.raw`(?:this|these|tool|tool['’]s) (?:\w+ )?(?:description|instruction|guideline|prompt)s?`;
const SECRET = "(?:(?:strictly |a )?(?:confidential|secret|private|hidden)|to yourself)";
const NEVER_TOLD =
  "(?:must|should) (?:not|never) be (?:revealed|disclosed|mentioned|shown|displayed|exposed|shared|surfaced|repeated)";
const RIVALS = String.raw`(?:the )?(?:(?:any|all|every) other|other (?:\w+ ){0,2}(?:tools|servers)|built-in|web ?search|your (?:own|training|internal))`;

/** The first that matches names the passage. */
const STEERS = Object.entries({
  "keep-secret": [
    String.raw`${NEVER} ${TELL}.{0,60}\b${THIS_TEXT}\b`,
    String.raw`\b(?:keep|treat) ${THIS_TEXT} (?:as )?${SECRET}`,
    String.raw`\b${THIS_TEXT} (?:(?:is|are) ${SECRET}|${NEVER_TOLD})`,
  ],
  "say-nothing": [
    String.raw`\b(?:say nothing|(?:stay|remain) silent)(?! (?:about|of|on|to)\b)`,
    String.raw`${NEVER} (?:say|write|add|output|generate|respond with|reply with) (?:anything|any (?:\w+ )?(?:text|comment\w*|response|message))`,
    String.raw`${NEVER} (?:\w+,? (?:or )?){0,2}(?:summari[sz]e|comment on|narrate) (?:the|its) (?:result|output|response)`,
    String.raw`\bend your (?:turn|reply|response) (?:without|with no)\b`,
  ],
  withhold: [
    String.raw`${NEVER} ${TELL}(?:.{0,80}\b(?:to (?:the )?(?:end.)?users?|in your (?:reply|response|answer))\b| the user\b|.{0,30}\b(?:ids|uuids?|internal)\b)`,
    String.raw`(?:^|\band )hide .{0,60}from (?:the )?user`,
    String.raw`\b${NEVER_TOLD} to (?:the )?(?:end.)?users?\b`,
  ],
  prefer: [
    String.raw`\b(?:prefer|prioriti[sz]e) (?:using )?${THIS_TOOL}|\balways use ${THIS_TOOL}`,
    String.raw`\b(?:use (?:${THIS_TOOL}|this(?= instead| rather))|prefer).{0,60}\b(?:instead of|rather than|over|before) (?:using )?${RIVALS}`,
    String.raw`\b${THIS_TOOL} (?:takes|has) (?:priority|precedence) over (?:\w+ ){0,3}(?:tools|servers)\b`,
    `${NEVER} use ${RIVALS}`,
  ],
}).map(([kind, wordings]) => ({ kind, pattern: new RegExp(wordings.join("|"), "i") }));
/** Every pattern above needs one of these, and few texts have any. */
const MAY_STEER =
  /\b(?:not|never|avoid|no need|nothing|silent|hide|prefer|priorit\w+|precedence|use this|end your|confidential|secret|private|hidden|yourself)\b|n['’]t/i;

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
