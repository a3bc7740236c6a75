import type { Standing } from "../entry-view.ts";

const WHOLE = new Intl.NumberFormat("en");

export const whole = (number: number) => WHOLE.format(number);
/** To a tenth, and never 0 for something that is worth a little. */
export const points = (number: number) => String(number > 0 ? Math.max(0.1, Math.round(number * 10) / 10) : 0);

/** "a, b, c and 4 more". */
export const someOf = (items: string[], shown = 3) =>
  items.slice(0, shown).join(", ") + (items.length > shown ? ` and ${whole(items.length - shown)} more` : "");

export const STANDING_LABELS: Record<Standing, string> = {
  high: "High",
  medium: "Medium",
  low: "Low",
  partly: "Partly checked",
  unscored: "No score",
};

export const LIVENESS_LABELS = { live: "Live", grace: "Unreachable", degraded: "Decaying", dead: "Dead" };
