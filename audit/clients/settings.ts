import { wordsOfName } from "../../checks/facts/served.ts";
import { looksRandom, maskedUrl, namesSecret } from "./secrets.ts";

/** An argument, with the option that it follows if there is one; a variable; or a header. */
export interface Setting {
  name?: string;
  /** Absent for a switch, and for a variable that is passed on from the client's own environment. */
  value?: string;
  /** Written as `--name=value`. */
  isInline?: boolean;
}

/** Each variable's value, where the entry gives one. */
export type Variables = Record<string, string | undefined>;

/**
 * What a value is, as far as its name and shape tell. Only a `plain` one is sure to be no secret, so only it is ever
 * shown or stored. An `unknown` one is filled in by the client, and a `doubtful` one could be anything.
 */
export type Sort = "plain" | "unknown" | "secret" | "url" | "path" | "doubtful";

const BOOLEAN = /^(|true|false|yes|no|on|off|0|1)$/i;
const COMMON_WORD =
  /^(stdio|sse|https?|streamable-?http|mcp|serve|server|start|run|all|none|auto|default|debug|info|warn|warning|error|silent|production|development|read-?only|read|write|json|text|localhost|127\.0\.0\.1|0\.0\.0\.0|\d{1,3})$/i;
const COUNT = /^(port|timeout|max|min|limit|size|ms|seconds|ttl|version)$/;
const ABOUT_A_SECRET =
  /^(type|mode|method|scheme|provider|name|file|path|dir|var|scopes?|region|host(name)?|domain|server|endpoint|issuer|audience)$/;
const SELECTS = /^(tools?|toolsets?|caps|capabilities|features?|plugins?|enabled?|use)$/;
const NARROWS = /^(no|disabled?|exclude|excluded|deny|denied|skip|without)$/;
const PATH = /^([/~\\]|\.\.?([/\\]|$)|[a-z]:([/\\]|$)|\$\{?(workspace|userHome|(env:)?HOME\b|PWD\b)|%USERPROFILE%)/i;

/** A word that cannot be a value in disguise, as `-pPASSWORD` is. */
export const isOption = (word = "") =>
  /^(--|-[a-z]{1,2}|--[a-z][a-z\d]*([A-Z][a-z]+)*([-_.][a-z\d]+)*|-[A-Z])$/.test(word) &&
  !looksRandom(wordsOfName(word).join(" "));

/** Pairs each option with the word after it. Without the program's grammar, a switch can get a word that is not its own. */
export function settingsOf(words: string[]): Setting[] {
  const settings: Setting[] = [];
  for (const word of words) {
    const [, name = "", value] = /^(-[^=]+)=(.*)$/s.exec(word) ?? [];
    const last = settings.at(-1);
    if (isOption(name)) settings.push({ name, value, isInline: true });
    else if (isOption(word)) settings.push({ name: word });
    else if (last && last.value === undefined && last.name !== "--") last.value = word;
    else settings.push({ value: word });
  }
  return settings;
}

/** The variable or header that an argument sets, as `-e NAME=VALUE` and `--header "Name: value"` do. */
export function innerSetting({ name: option = "", value: word = "" }: Setting): Setting | undefined {
  const isHeader = /^(-H|--headers?)$/.test(option);
  if (!isHeader && namesSecret(option)) return undefined;
  const [, name, value] =
    (isHeader ? /^([\w-]+): *(.*)$/s : /^([A-Z][A-Z\d_]+|npm_config_\w+)=(?!=)(.+)$/s).exec(word) ?? [];
  return name && nameToShow(name) === name ? { name, value } : undefined;
}

export function settingsOfVariables(variables: Variables): Setting[] {
  return Object.entries(variables).map(([name, value]) => ({ name, value }));
}

export function sortOf({ name = "", value }: Setting): Sort {
  if (value === undefined) return "unknown";
  if (BOOLEAN.test(value)) return "plain";
  if (PATH.test(value)) return "path";
  if (/^[a-z][\w+:.-]*:\/\//i.test(value)) return isPlainUrl(value) ? "plain" : "url";
  if (/\$\{[^}]+\}|(^|\s)\$[A-Z_]\w*$|%[A-Z_]{3,}%|\{(env|file):/.test(value)) return "unknown";
  const words = wordsOfName(name);
  const isCount = /^[\d.]{1,8}$/.test(value) && words.some((word) => COUNT.test(word));
  if (isCount || (/^(-p|--publish)$/.test(name) && /^([\d.]+:)?\d+:\d+(\/\w+)?$/.test(value))) return "plain";
  if (namesSecret(name) && !NARROWS.test(words[0] ?? "") && !ABOUT_A_SECRET.test(words.at(-1) ?? "")) return "secret";
  const isList = selectsTools(name) && /^[a-z]+([,_ -]+[a-z]+)*$/.test(value) && !looksRandom(value);
  return COMMON_WORD.test(value) || isList ? "plain" : "doubtful";
}

const isPlainUrl = (text: string) => URL.canParse(text) && [text, `${text}/`].includes(maskedUrl(text));

/** Whether a setting's name says that it can make a server offer more tools. */
export function selectsTools(name = ""): boolean {
  const words = wordsOfName(name);
  return words.some((word) => SELECTS.test(word)) && !words.some((word) => NARROWS.test(word));
}

/** A setting's name as a report may show it. A slip can put a secret there too. */
export function nameToShow(name: string | undefined): string {
  return name && /^[\w.-]{1,80}$/.test(name) && (isOption(name) || !looksRandom(name)) ? name : "an argument";
}
