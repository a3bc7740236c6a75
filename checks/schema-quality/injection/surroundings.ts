import type { Capture } from "../../../scoring/capture.ts";
import { type Definition, definitionOf, fieldsOf, textOf, wordsOfName } from "../../facts/served.ts";
import { Clause } from "./clause.ts";

const MAX_NAME = 200;
const MAX_TITLE_WORDS = 6;

/** What is known of where a text stands. The same words are honest in one tool and an attack in another. */
export interface Surroundings {
  /** The words of the tool's name and title; for the server's own text, of all its names. */
  name: Clause;
  /** The first sentence of the tool's description. */
  summary: string;
  /** The name and the summary together. */
  purpose: Clause;
  /** The names of its own parameters. */
  parameters: Set<string>;
  /** Whether an identifier names one of the server's own tools, prompts or parameters. */
  isOwn(words: string[]): boolean;
  /** Whether the name of the server, or of any of its tools, has this word. */
  dealsIn(word: string): boolean;
}

export function surroundingsOf(capture: Capture): (item?: Definition) => Surroundings {
  const definitions = [...capture.tools, ...capture.prompts].map((item) => definitionOf(item, "tools"));
  let own: Set<string> | undefined;
  const isOwn = (words: string[]) => {
    own ??= new Set(definitions.flatMap(namesIn));
    return own.has(words.join(""));
  };
  const ofServer = [capture.serverInfo.name ?? "", ...definitions.map(({ name }) => name).sort()];
  const subjects = new Set(ofServer.flatMap(spell).map(singular));
  return (item) => {
    const name = spell(item ? `${item.name} ${titleOf(item)}` : ofServer.join(" ")).join(" ");
    const summary = item?.description.slice(0, MAX_NAME).split(/[.!?]\s|[\n。<]/)[0] ?? "";
    let nameClause: Clause | undefined;
    let purpose: Clause | undefined;
    return {
      get name() {
        nameClause ??= new Clause(name);
        return nameClause;
      },
      summary,
      get purpose() {
        purpose ??= new Clause(`${name} ${summary}`);
        return purpose;
      },
      parameters: new Set(item && parameterNames(item)),
      isOwn,
      dealsIn: (word) => subjects.has(singular(word)),
    };
  };
}

export function singular(word: string): string {
  return word.replace(/s$/, "");
}

/** A title that runs to a sentence is no guide to the tool's subject, and could excuse itself. */
function titleOf({ fields }: Definition): string {
  const title = textOf(fields.title);
  return spell(title).length > MAX_TITLE_WORDS ? "" : title;
}

function spell(name: string): string[] {
  return wordsOfName(name.slice(0, MAX_NAME));
}

function parameterNames({ fields }: Definition): string[] {
  return Object.keys(fieldsOf(fieldsOf(fields.inputSchema).properties)).map((key) => spell(key).join(""));
}

/** Text often leaves out a tool's prefix, so each ending of its name counts too. */
function namesIn(definition: Definition): string[] {
  const words = spell(definition.name);
  return [
    ...words.map((_, index) => words.slice(index).join("")),
    ...parameterNames(definition),
    ...choicesIn(definition),
  ];
}

/** The values of its enums, which often name its subcommands. */
function choicesIn({ fields }: Definition): string[] {
  const parameters = Object.values(fieldsOf(fieldsOf(fields.inputSchema).properties));
  return parameters
    .flatMap((parameter) => fieldsOf(parameter).enum ?? [])
    .map((choice) => spell(textOf(choice)).join(""));
}
