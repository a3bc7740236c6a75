import type { Declaration, Input } from "../../../scoring/listing.ts";
import type { Launch } from "../../sandbox/launch.ts";
import { SANDBOX_TEMP } from "../../sandbox/paths.ts";

const WORD = "mcp-trust-placeholder";
const UNFILLED = /\$?\{[\w.-]+\}|^<[^<>]+>$/g;
const VARIABLE_NAME = /^[^=\0]{1,200}$/;
// Far above real listings, and far below what the kernel allows a command line.
const MAX_INPUTS = 100;
const MAX_VALUE = 4000;

/** A placeholder must get past a check of its form, and must name nothing real. The first match wins. */
const BY_NAME: [RegExp, string][] = [
  [/(url|uri|urls|endpoint|dsn)$/i, `https://${WORD}.invalid`],
  [/(host|hostname|domain)$/i, `${WORD}.invalid`],
  [/email$/i, `${WORD}@${WORD}.invalid`],
  [/(^|[^a-z]|pg)port$/i, "8080"],
  [/(path|paths|dir|dirs|directory|directories|folder|root)$/i, SANDBOX_TEMP],
];
const BY_FORMAT = new Map([
  ["number", "1"],
  ["boolean", "false"],
  ["filepath", SANDBOX_TEMP],
]);

export interface Configured {
  launch: Launch;
  /** The names of the inputs that were given placeholders. */
  placeholders: string[];
}

/** Adds a listing's arguments and variables. Those without a value are left out, unless required and `fill` is set. */
export function configure(launch: Launch, declaration: Declaration, fill: boolean): Configured {
  const placeholders = new Set<string>();
  const resolve = (inputs: Input[] = []) =>
    inputs.slice(0, MAX_INPUTS).flatMap((input) => {
      const label = (input.name ?? input.hint ?? "an argument").slice(0, 100);
      const isMissing = input.value === undefined || input.value.search(UNFILLED) >= 0;
      if (isMissing && !(fill && input.required)) return [];
      const placeholder = BY_NAME.find(([name]) => name.test(label))?.[1] ?? BY_FORMAT.get(input.format ?? "") ?? WORD;
      const value = input.value?.replace(UNFILLED, placeholder) ?? placeholder;
      if (`${input.name}${value}`.includes("\0") || `${input.name}${value}`.length > MAX_VALUE) return [];
      if (isMissing) placeholders.add(label);
      return [{ name: input.name, value }];
    });
  const listed = resolve(declaration.arguments?.map(asSwitch)).flatMap(({ name, value }) =>
    // Listings repeat a subcommand or a switch as its own value.
    !name || name === value ? [value] : [name, value],
  );
  const own = (launch.required ?? []).map((input) => ({ ...input, required: true }));
  const named = [...own, ...(declaration.environment ?? [])].filter(({ name }) => VARIABLE_NAME.test(name ?? ""));
  const variables = Object.fromEntries(resolve(named).map(({ name, value }) => [name, value]));
  return {
    launch: {
      ...launch,
      command: [...launch.command, ...(listed.length > 0 ? listed : (launch.arguments ?? []))],
      // The runtime's PATH must win over one that was written for a user's machine.
      environment: {
        ...launch.environment,
        ...variables,
        ...(launch.environment.PATH && { PATH: launch.environment.PATH }),
      },
    },
    placeholders: [...placeholders].sort(),
  };
}

/** A boolean option is a switch: present when true or required, and never followed by a value. */
function asSwitch(input: Input): Input {
  if (input.format !== "boolean" || !input.name) return input;
  const isOn = input.value === undefined ? input.required : input.value === "true";
  return isOn ? { value: input.name } : {};
}
