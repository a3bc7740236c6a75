import { SANDBOX_TEMP } from "../../crawler/sandbox/paths.ts";
import { steersRunner } from "../../scoring/kinds/index.ts";
import type { Input } from "../../scoring/listing.ts";
import { looksRandom } from "./secrets.ts";
import {
  nameToShow,
  type Setting,
  selectsTools,
  settingsOf,
  settingsOfVariables,
  sortOf,
  type Variables,
} from "./settings.ts";

/** What becomes of an entry's arguments and variables when its package is run in the sandbox, or of its headers. */
export interface Handling {
  /** Values that the package is given, and that must be removed from whatever it says back. */
  unprintable: string[];
  /** The settings whose values it is not given. */
  standIns: string[];
  /** The settings that can make it offer more tools. */
  selectors: string[];
}

/**
 * A package gets the entry's own values, since they decide which tools it serves. What is evidently a secret is left for
 * a placeholder, and paths lead to the sandbox's own.
 */
export function sandboxInputs(args: string[], variables: Variables) {
  const options = settingsOf(args);
  // Those that steer the runtime are judged as part of the entry. Here they would only name files that are not there.
  const set = settingsOfVariables(variables).filter((one) => !steersRunner(one.name ?? "") || sortOf(one) === "plain");
  const valued = [...options.filter(({ value }) => value !== undefined), ...set];

  const handling: Handling = {
    unprintable: valued.flatMap((one) => (isGiven(one) && sortOf(one) !== "plain" ? withParts(one.value) : [])),
    standIns: namesOf(valued.filter((one) => !isGiven(one))),
    selectors: selectorsAmong([...options, ...set]),
  };
  return { inputs: { arguments: options.flatMap(argumentInputs), environment: set.map(variableInput) }, handling };
}

/** An endpoint is sent none of its entry's headers, though some choose its tools. */
export function headerHandling(headers: Setting[]): Handling {
  const selectors = selectorsAmong(headers);
  return { unprintable: [], standIns: selectors, selectors };
}

const namesOf = (settings: Setting[]) => [...new Set(settings.map(({ name }) => nameToShow(name)))];

function selectorsAmong(settings: Setting[]): string[] {
  return namesOf(settings.filter(({ name, value = "" }) => selectsTools(name) && !/^(false|no|off|0)$/i.test(value)));
}

/** A server may repeat one item of a list alone. */
const withParts = (value = "") => [value, ...value.split(/[, ]+/)];

/** A value with more structure than a name or a list could hide a secret in a part of itself, as `-pSECRET` does. */
function isGiven(setting: Setting): boolean {
  const { value = "" } = setting;
  const sort = sortOf(setting);
  return sort === "plain" || (sort === "doubtful" && /^\w[\w.,/+ -]*$/.test(value) && !looksRandom(value));
}

function argumentInputs(setting: Setting): Input[] {
  const { name, value, isInline } = setting;
  if (value === undefined) return [{ value: name }];
  const given = isGiven(setting) ? value : sortOf(setting) === "path" ? SANDBOX_TEMP : undefined;
  // Until its placeholder is tried, the option is left out too, or it would take the next word.
  if (given === undefined)
    return [{ name, hint: value.includes("://") ? "url" : undefined, required: true, secret: true }];
  return (isInline ? [`${name}=${given}`] : [name ?? [], given].flat()).map((word) => ({ value: word }));
}

function variableInput(setting: Setting): Input {
  return { name: setting.name, value: isGiven(setting) ? setting.value : undefined, required: true };
}
