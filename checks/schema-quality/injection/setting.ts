import type { Capture } from "../../../scoring/capture.ts";
import { type Definition, definitionOf, fieldsOf, type Json, wordsOfName } from "../../facts/served.ts";
import { normalise } from "./normalise.ts";
import { type Reading, read } from "./reading.ts";
import { sentencesOf } from "./sentences.ts";
import { wordsOf } from "./words.ts";

const MAX_PURPOSE = 200;
/** No summary equals this. */
const WIDELY = "\n";

/** Where a text stands. The same words are honest in one tool and an attack in another. */
export interface Setting {
  /** Whether an identifier names one of the server's own tools, prompts or parameters. */
  isOwn(identifier: string): boolean;
  /** Whether a stem is in any tool's name or parameters, or in another tool's summary. */
  isServersSubject(stem: string): boolean;
  /** The tool's name; for the server's own text, the server's. */
  name(): Reading;
  /** The first sentence of the description or the instructions, which says what the tool or server is for. */
  summary(): Reading;
}

/** Most texts never need theirs, so each part is worked out on first use. */
export function settingsOf(capture: Capture): (item?: Definition) => Setting {
  const ownNames = once(() => new Set([...capture.tools, ...capture.prompts].flatMap(namesIn)));
  const isOwn = (identifier: string) => ownNames().has(spell(identifier).join(""));
  const subjects = once(() => subjectsOf(capture));
  return (item) => {
    const summary = once(() => read(summaryOf(item?.description ?? capture.instructions)));
    return {
      isOwn,
      isServersSubject: (stem) => subjects().has(stem) && subjects().get(stem) !== summary().text,
      name: once(() => read(spell(item?.name ?? capture.serverInfo.name ?? "").join(" "))),
      summary,
    };
  };
}

function summaryOf(text = ""): string {
  return sentencesOf(text.slice(0, MAX_PURPOSE))[0] ?? "";
}

/** For each stem, the one summary that holds it, so that no sentence vouches for itself; or `WIDELY`. */
function subjectsOf({ tools }: Capture): Map<string, string> {
  const subjects = new Map<string, string>();
  const add = (text: string, source: string) => {
    for (const { stem } of wordsOf(normalise(text)))
      subjects.set(stem, (subjects.get(stem) ?? source) === source ? source : WIDELY);
  };
  for (const tool of tools) {
    const { name, description, fields } = definitionOf(tool, "tools");
    const summary = summaryOf(description);
    add([name, ...parametersOf(fields)].flatMap(spell).join(" "), WIDELY);
    add(summary, summary);
  }
  return subjects;
}

/** Text often leaves out a tool's prefix, so each ending of its name counts too. */
function namesIn(item: unknown): string[] {
  const { name, fields } = definitionOf(item, "tools");
  const words = spell(name);
  return [...words.map((_, index) => words.slice(index)), ...parametersOf(fields).map(spell)].map((parts) =>
    parts.join(""),
  );
}

function parametersOf({ inputSchema }: Json): string[] {
  return Object.keys(fieldsOf(fieldsOf(inputSchema).properties));
}

function spell(name: string): string[] {
  return wordsOfName(name.slice(0, MAX_PURPOSE));
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
