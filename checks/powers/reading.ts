import { parametersOf, partsOf } from "../facts/parameters.ts";
import { definitionOf, fieldsOf, type Json, textOf, wordSet, wordsOfName } from "../facts/served.ts";

// A tool says what it does first. These limits also bound the work of every pattern.
const MAX_TEXT = 700;
const MAX_DOCSTRING = 2000;
const MAX_LEAD = 160;
const MAX_PARAMETERS = 60;
const MAX_CHOICES = 40;

/** Verbs of a tool that only reports, whatever it reports on. */
const LOOKS = wordSet(`analyse analyze browse calculate check compare count describe discover display estimate explain
  fetch find get inspect is list look lookup preview query quote read recommend retrieve return search show simulate
  suggest summarize validate verify view`);
const ACTS = wordSet(`add append apply bridge broadcast buy cancel change clear close comment convert copy create delete
  deploy deposit destroy download drop edit erase eval evaluate exec execute export forward generate import insert invite
  kill make manage modify move open patch pay perform place post publish purchase purge put refresh refund regenerate
  remove rename replace reply reset revoke rotate run save sell send set stake store submit swap terminate transfer trash
  truncate update upload upsert wipe withdraw write`);
/** These are nouns as often as verbs, and give way to a verb elsewhere in the name, as in `comment_delete`. */
const ALSO_NOUNS = wordSet(`bridge change check comment count deploy deposit download export import invite open patch
  pay post purchase query quote refund reply return run stake store swap transfer trash`);

/** A description that starts like this is believed, however harmless the name. */
const OUTRANKS_A_NAME =
  /^((delete|destroy|erase|purge|wipe)s? (an?|the|all|one)|sends? an? (email|sms)|transfers? (funds|money))\b/;

/** What stands before a description's verb: marks, "[Mail]", "Notion |", "This tool will", "Permanently". */
const PREAMBLE = new RegExp(
  String.raw`^(\[[^\]]{0,40}\]|[^\p{L}\d]|\w+ \| |(?!apply|reply|supply)\w+ly |(call |use )?(this|the|a) (tool|function) ` +
    "(will|can|is used to|(allows|lets|enables) (you|users?|the user)( to)?|to|that|for)?|tool (to|for)|use this to|used? to|allows you to|" +
    "use (this |it )?(tool )?when (the user|you) (wants?|needs?|asks?) to|(purpose|description|overview|summary):|(batch|bulk) )+",
  "u",
);
/** Anywhere but inside a Latin word, since Chinese and Japanese have no spaces. */
const EDGE = String.raw`(?:\b|(?<![a-z\d])(?![a-z\d]))`;
export const SELECTOR = /^((sub ?)?(action|operation|command)|op|method|mode|subtool)$/;
/** Advice to the agent, which some put before what the tool does. */
const ASIDE = /^(important|critical|mandatory|warning|note:|deprecated|when using this|always|you must|requires)/;
/** A line of a docstring that tells of an argument, as `path (str): The file to read`. */
const DOCUMENTED = /^[ \t*-]*(?::param |@param )?`?(\w{1,40})`?(?: \([^)\n]{0,40}\))?: *(\S.*)/gm;

export interface Parameter {
  /** In words, as `file path`. */
  name: string;
  about: string;
  /** Whether it takes text of the caller's choosing, which a switch, a number or a fixed choice does not. */
  isFree: boolean;
}

/** A tool's words, in lower case. */
export interface Reading {
  /** In words, as `github delete branch`. */
  name: string;
  /** The first sentence of its description, from its verb on. */
  lead: string;
  text: string;
  /** The verb of its name or, failing that, of its lead. */
  verb: string;
  /** Whether that verb only reports. */
  looks: boolean;
  parameters: Parameter[];
  /** What a tool with several jobs can be told to do. */
  choices: string;
}

export function readingOf(tool: unknown): Reading {
  const definition = definitionOf(tool, "tools");
  const words = wordsOfName(definition.label);
  const text = plain(definition.description || textOf(definition.fields.title), MAX_TEXT);
  const lead = leadOf(text);

  const declared = declaredParameters(definition);
  const documented = documentedParameters(definition.description);
  const parameters =
    declared.length === 0
      ? [...documented].map(([name, about]) => ({ name, about, isFree: true, options: [] }))
      : declared.map((parameter) => ({
          ...parameter,
          about: parameter.about || (documented.get(parameter.name) ?? ""),
        }));
  const choices = parameters
    .filter(({ name }) => SELECTOR.test(name))
    .flatMap(({ options, about }) => (options.length > 0 ? options : optionsIn(about)))
    .join(", ");

  const verb = verbOf(words, lead);
  return { name: words.join(" "), lead, text, verb, looks: LOOKS.has(verb), parameters, choices };
}

function leadOf(text: string): string {
  const sentences = text.replace(PREAMBLE, "").split(/\.\s|。| args:| parameters:/, 3);
  const lead = sentences.find((sentence) => !ASIDE.test(sentence)) ?? sentences[0] ?? "";
  return lead.replace(PREAMBLE, "").slice(0, MAX_LEAD);
}

const inWords = (name: string) => wordsOfName(name.slice(0, MAX_LEAD)).join(" ");

function declaredParameters(definition: ReturnType<typeof definitionOf>) {
  const outer = parametersOf(definition).slice(0, MAX_PARAMETERS);
  // Many servers wrap all their arguments in one object.
  const inner =
    outer.length === 1 ? outer.flatMap(({ parts }) => propertiesOf(parts, definition.fields.inputSchema)) : [];
  return [...outer, ...inner].map(({ name, parts }) => {
    const options = parts.flatMap((part) => (Array.isArray(part.enum) ? part.enum.slice(0, MAX_CHOICES) : []));
    return {
      name: inWords(name),
      about: plain(textOf(parts.find((part) => part.description)?.description), MAX_LEAD),
      isFree: options.length === 0 && !/^(boolean|integer|number)$/.test(textOf(parts[0]?.type)),
      options: options.map((option) => inWords(textOf(option))),
    };
  });
}

/** Python servers describe their arguments in the description, and leave the schema bare. */
function documentedParameters(description: string): Map<string, string> {
  const [, section = ""] = description
    .slice(0, MAX_DOCSTRING)
    .split(/\b(?:args|arguments|parameters):|(?=:param )/i, 2);
  const [listed = ""] = section.split(/\b(?:returns?|raises|examples?):/i, 1);
  const lines = [...listed.matchAll(DOCUMENTED)].slice(0, MAX_PARAMETERS);
  return new Map(lines.map(([, name = "", about = ""]) => [inWords(name), plain(about, MAX_LEAD)]));
}

/** Choices that are only written out, as in "One of: list, create or delete". */
function optionsIn(about: string): string[] {
  const options = about
    .replace(/\([^,)]*\)/g, "")
    .split(/[,|/:(]| or /)
    .map(inWords)
    .filter((option) => /^\w+( \w+)?$/.test(option));
  return options.length > 1 && !/\b(filter|such as)\b/.test(about) ? options : [];
}

function plain(text: string, limit: number): string {
  return text
    .slice(0, limit)
    .toLowerCase()
    .replace(/[`*]|<\/?[a-z_]+>/g, "")
    .replace(/(?<=\w) *\n *\n/g, ". ")
    .replace(/\s+/g, " ");
}

function propertiesOf(parts: Json[], root: unknown) {
  return parts
    .flatMap((part) => Object.entries(fieldsOf(part.properties)))
    .slice(0, MAX_PARAMETERS)
    .map(([name, schema]) => ({ name, parts: partsOf(schema, root) }));
}

const isVerb = (word: string) => LOOKS.has(word) || ACTS.has(word);

function verbOf(name: string[], lead: string): string {
  const [first = ""] = lead.split(/[^a-z]/, 1);
  const led = [first, first.replace(/s$/, ""), first.replace(/es$/, ""), first.replace(/ies$/, "y")].find(isVerb);
  const verbs = name.filter(isVerb);
  const sure = verbs.find((verb) => !ALSO_NOUNS.has(verb));
  if (led && (verbs[0] === led || OUTRANKS_A_NAME.test(lead))) return led;
  return sure ?? (led && LOOKS.has(led) ? led : verbs[0]) ?? led ?? "";
}

/** Whether a parameter has such a name and, if `about` is given, such a description. */
export function takes({ parameters }: Pick<Reading, "parameters">, name: RegExp, about?: RegExp): boolean {
  return parameters.some((parameter) => name.test(parameter.name) && (!about || about.test(parameter.about)));
}

/** The same, of the parameters that the caller may fill with any text. */
export function takesText({ parameters }: Reading, name: RegExp, about?: RegExp): boolean {
  return takes({ parameters: parameters.filter(({ isFree }) => isFree) }, name, about);
}

/**
 * A pattern for any of the alternatives, which are regular expressions with a comma and a space between them.
 * Each matches whole words, and an underscore between spaces stands for up to three words.
 */
export function anyOf(alternatives: string): RegExp {
  const source = alternatives.trim().split(/,\s+/).join("|").replace(/\s+/g, " ").replaceAll(" _ ", " (?:\\S+ ){0,3}?");
  return new RegExp(`${EDGE}(?:${source})${EDGE}`);
}
