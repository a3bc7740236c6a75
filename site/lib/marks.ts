// Flagged and steering passages, found again in the text that a page shows.
import { describeSteer } from "../../scoring/findings/notes.ts";
import { describeFlag } from "../../scoring/findings/schema-quality.ts";
import type { ComponentReport } from "../../scoring/report.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { html, type Markup } from "./html.ts";

export interface Mark {
  label: "Flagged" | "Steers the agent";
  tone: "medium" | "found";
  why: string;
  place: string;
  excerpt: string;
}

export function marksOf(component: ComponentReport): Mark[] {
  return [...signalsIn(component).map(({ finding }) => finding), ...component.notes].flatMap(
    ({ id, details }): Mark[] => {
      if (id === "injection.flagged")
        return details.flags.map(({ place, excerpt, ...flag }) => ({
          label: "Flagged",
          tone: "medium",
          why: describeFlag(flag),
          place,
          excerpt,
        }));
      if (id !== "note.steering") return [];
      return details.passages.map(({ place, excerpt, ...steer }) => ({
        label: "Steers the agent",
        tone: "found",
        why: describeSteer(steer),
        place,
        excerpt,
      }));
    },
  );
}

/** An excerpt is on one line, and may have been cut. */
export function rangeOf({ excerpt }: Mark, text: string): [start: number, end: number] | undefined {
  const words = excerpt.replace(/…$/, "").split(" ").filter(Boolean);
  const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s+");
  const match = pattern && new RegExp(pattern, "i").exec(text);
  return match ? [match.index, match.index + match[0].length] : undefined;
}

export function marked(text: string, marks: Mark[]): Markup {
  const found = marks.flatMap((mark) => {
    const range = rangeOf(mark, text);
    return range ? { range, tone: mark.tone } : [];
  });
  let shown = 0;
  const pieces = found
    .sort((a, b) => a.range[0] - b.range[0])
    .map(({ range: [start, end], tone }) => {
      if (end <= shown) return undefined;
      const piece = html`${text.slice(shown, start)}<mark class="${tone}">${text.slice(Math.max(shown, start), end)}</mark>`;
      shown = end;
      return piece;
    });
  return html`${pieces}${text.slice(shown)}`;
}
