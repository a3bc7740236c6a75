import { type Capture, ListName } from "../../../scoring/capture.ts";
import { type Definition, definitionOf, labelOf } from "../../facts/served.ts";

/** A place names at most this many steps from each end of its path. */
const PLACE_STEPS = 5;

interface Path {
  step: string;
  parent?: Path;
  /** The first steps, kept so that naming a place never walks a long path. */
  head: string[];
  depth: number;
}

interface ServedString {
  text: string;
  inInputSchema: boolean;
  /** Such as `tools.send.inputSchema.properties.to.description`. Few strings ever need theirs. */
  place(): string;
}

/** Every string of a capture, keys too, grouped by the definition that holds it. */
export function* servedStrings(capture: Capture): Generator<{ item?: Definition; strings: Iterable<ServedString> }> {
  yield { strings: stringsIn(capture.instructions, ["instructions"]) };
  yield { strings: stringsIn(capture.serverInfo, ["serverInfo"]) };
  for (const list of ListName.options) {
    for (const raw of capture[list]) {
      const item = definitionOf(raw, list);
      yield { item, strings: stringsIn(raw, [list, item.label]) };
    }
  }
}

/** With a stack of its own, so that no depth of nesting hides a string or overflows ours. */
function* stringsIn(root: unknown, head: string[]): Generator<ServedString> {
  const pending: [unknown, Path][] = [[root, { step: "", head, depth: head.length }]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, path] = next;
    if (typeof value === "string")
      yield { text: value, inInputSchema: path.head[2] === "inputSchema", place: () => placeOf(path) };
    if (typeof value !== "object" || value === null) continue;
    for (const [step, child] of Object.entries(value)) {
      const depth = path.depth + 1;
      const below = { step, parent: path, depth, head: depth > PLACE_STEPS ? path.head : [...path.head, step] };
      if (!Array.isArray(value))
        yield { text: step, inInputSchema: below.head[2] === "inputSchema", place: () => placeOf(below) };
      pending.push([child, below]);
    }
  }
}

function placeOf(path: Path): string {
  const tail: string[] = [];
  let at: Path | undefined = path;
  for (; at && at.depth > path.head.length && tail.length < PLACE_STEPS; at = at.parent) tail.unshift(at.step);
  const gap = at && at.depth > path.head.length ? ["…"] : [];
  return [...path.head, ...gap, ...tail].map(labelOf).join(".");
}
