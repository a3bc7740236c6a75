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

/** `lineOf` finds the line of a key, or of a word of the command. No value is ever part of a violation. */
export async function judgeEntry({ entry, words, uses }: ReadEntry, lineOf: (text: string) => number | undefined) {
  const inCommand = settingsOf(words)
    .map((setting) => (namesPackage(setting.value ?? "", uses) ? { name: setting.name } : setting))
    .map((setting) => innerSetting(setting) ?? setting);
  const settings = [...inCommand, ...settingsOfVariables(entry.variables)];
  const sent = [...settingsOfVariables(entry.headers), ...entry.urls.map((value) => ({ name: "url", value }))];

  const circumstances = {
    isContainer: words.some((word) => /(^|[/\\])(docker|podman|nerdctl)(\.exe)?$/i.test(word)),
    isPublished: uses.some((use) => "declaration" in use),
  };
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
