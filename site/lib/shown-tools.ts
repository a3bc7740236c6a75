import type { ToolSummary } from "../../scoring/evidence.ts";
import { POWER_IDS } from "../../scoring/powers.ts";
import type { ComponentReport } from "../../scoring/report.ts";
import type { ToolOutline } from "../../scoring/tool-outline.ts";
import { visibleLine, visibleText } from "../../scoring/visible-text.ts";
import { type Mark, marksOf } from "./marks.ts";

const MAX_TOOLS = 500;
const MAX_PARAMETERS = 60;
const MAX_DESCRIPTION = 6000;
const MAX_PARAMETER_TEXT = 1000;
/** For one component. Past it, a tool gets only the start of its description. */
const MAX_TEXT = 250_000;
const BRIEF = 200;

/** A tool as its page shows it. Its text is visible, and bounded. */
export interface ShownTool extends ToolSummary {
  /** Absent when its capture is not stored. */
  description?: string;
  parameters: ToolOutline["parameters"];
  moreParameters: number;
  marks: Mark[];
  isCut: boolean;
}

/** Tools with marked text come first, then those with powers, and those that only read last. */
export function shownTools(component: ComponentReport, outlines: ToolOutline[]): ShownTool[] {
  const outlinesOf = Map.groupBy(outlines, ({ name }) => name);
  // A name can hold dots, so a place belongs to the longest name that fits it.
  const marks = Map.groupBy(marksOf(component), ({ place }) =>
    component.tools.reduce(
      (owner, { name }) => (name.length > owner.length && `${place}.`.startsWith(`tools.${name}.`) ? name : owner),
      "",
    ),
  );
  const rankOf = ({ name, powers = [], effect }: ToolSummary) => {
    if (marks.has(name)) return marks.get(name)?.some(({ label }) => label === "Flagged") ? -2 : -1;
    return powers[0] ? POWER_IDS.indexOf(powers[0]) : POWER_IDS.length + Number(effect === "read-only");
  };

  let room = MAX_TEXT;
  return component.tools
    .map((tool) => ({ tool, outline: outlinesOf.get(tool.name)?.shift(), rank: rankOf(tool) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_TOOLS)
    .map(({ tool, outline }) => {
      let isCut = false;
      const shown = (text: string, limit: number) => {
        const visible = visibleText(text.slice(0, limit + 1));
        room -= Math.min(visible.length, limit);
        if (visible.length <= limit) return visible;
        isCut = true;
        return `${visible.slice(0, limit).toWellFormed()} […]`;
      };
      const all = outline?.parameters ?? [];
      const description = outline && shown(outline.description, room > 0 ? MAX_DESCRIPTION : BRIEF);
      const parameters = all.slice(0, room > 0 ? MAX_PARAMETERS : 0).map(({ name, type, required, description }) => ({
        name: shown(name, 128),
        type: type && visibleLine(shown(type.slice(0, 121), 200), 120),
        required,
        description: shown(description, MAX_PARAMETER_TEXT),
      }));
      const moreParameters = all.length - parameters.length;
      const name = visibleLine(tool.name, 128);
      return {
        ...tool,
        name,
        description,
        parameters,
        moreParameters,
        marks: marks.get(tool.name) ?? [],
        isCut: isCut || moreParameters > 0,
      };
    });
}
