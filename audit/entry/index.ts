// What is wrong with an entry itself, whatever the code that it names.

import type { Entry } from "../clients/entry.ts";
import { innerSetting, nameToShow, type Setting, settingsOf, settingsOfVariables } from "../clients/settings.ts";
import type { Use } from "../clients/use.ts";
import type { Violation } from "../report.ts";
import { clientHazards, hazardOf } from "./hazards.ts";
import { plaintextSecrets } from "./plaintext-secrets.ts";
import type { EntryRule } from "./rules.ts";

export interface ReadEntry {
  entry: Entry;
  /** Every word of its command, with those of any script inside it. */
  words: string[];
  uses: Use[];
}

/** Whether a word of the command only names one of the packages that it runs, which a report shows anyway. */
export function namesPackage(word: string, uses: Use[]): boolean {
  return uses.some((use) => {
    if (!("declaration" in use) || use.declaration.kind === "remote") return false;
    const { identifier, version = "latest" } = use.declaration;
    return [identifier, `${identifier}@${version}`, `${identifier}==${version}`].includes(word.replace(/^npm:/, ""));
  });
}

/** What a client makes of `${NAME:-default}` when the variable is not set. */
const withDefaults = (text: string) => text.replace(/\$\{[\w:]{1,100}:-([^{}]*)\}/g, "$1");

function readingsOf(setting: Setting): Setting[] {
  const value = setting.value && withDefaults(setting.value);
  return value === setting.value ? [setting] : [setting, { ...setting, value }];
}

/** Docker takes a value with no space after its option, also after other letters, as in `-itv/:/host`. */
function detached(word: string): string[] {
  const [, letter, value = ""] = /^-[ditqP]*([ev])=?(.*)$/s.exec(word) ?? [];
  if (!letter) return [word];
  return /[=:]/.test(value) ? [`-${letter}`, value] : [value ? word : `-${letter}`];
}

/** `lineOf` finds the line of a key, or of a word of the command. No value is ever part of a violation. */
export async function judgeEntry({ entry, words, uses }: ReadEntry, lineOf: (text: string) => number | undefined) {
  const isContainer = words.some((word) => /(^|[/\\])(docker|podman|nerdctl)(\.exe)?$/i.test(word));
  const inCommand = [words, words.map(withDefaults)]
    .flatMap((reading) => settingsOf(isContainer ? reading.flatMap(detached) : reading))
    .map((setting) => (namesPackage(setting.value ?? "", uses) ? { name: setting.name } : setting))
    .map((setting) => innerSetting(setting) ?? setting);
  const settings = [...inCommand, ...settingsOfVariables(entry.variables).flatMap(readingsOf)];
  const sent = [
    ...settingsOfVariables(entry.headers),
    ...entry.urls.map((value) => ({ name: "url", value })),
    ...Object.entries(entry.client).flatMap(([name, value]) => (typeof value === "string" ? { name, value } : [])),
  ].flatMap(readingsOf);

  const circumstances = { isContainer, isPublished: uses.some((use) => "declaration" in use) };
  const found: [EntryRule | undefined, Setting][] = [
    ...settings.map((setting): [EntryRule | undefined, Setting] => [hazardOf(setting, circumstances), setting]),
    ...clientHazards(entry.client),
    ...(await plaintextSecrets([...settings, ...sent])).map((one): [EntryRule, Setting] => [
      "config.plaintext-secret",
      one,
    ]),
  ];

  const violations = found.flatMap(([rule, setting]): Violation[] => {
    const { name = "", value, isInline } = setting;
    // An option can be given many times, and its value tells which is meant.
    const isOwnWord = value && !isInline && (!name || name.startsWith("-"));
    const isSwitch = /^(-[yiq]|--(yes|rm)?)$/.test(name);
    const line = lineOf(isOwnWord || sent.includes(setting) ? (value ?? name) : name);
    return rule ? [{ rule, settings: [nameToShow(isSwitch ? undefined : name)], line }] : [];
  });
  return [...new Map(violations.map((violation) => [JSON.stringify(violation), violation])).values()];
}
