import { launchOf, UNFILLED } from "../../../scoring/launch.ts";
import type { Declaration, Input } from "../../../scoring/listing.ts";
import type { Launch } from "../../sandbox/launch.ts";
import { SANDBOX_TEMP } from "../../sandbox/paths.ts";

const WORD = "mcp-trust-placeholder";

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
  function placeholderFor({ name, hint, format = "", value }: Input): string {
    const label = (name ?? hint ?? "an argument").slice(0, 100);
    placeholders.add(label);
    const placeholder = BY_NAME.find(([pattern]) => pattern.test(label))?.[1] ?? BY_FORMAT.get(format) ?? WORD;
    return value?.replace(UNFILLED, placeholder) ?? placeholder;
  }
  const own = (launch.required ?? []).map((input) => ({ ...input, required: true }));
  const environment = [...own, ...(declaration.environment ?? [])];
  const listed = launchOf({ ...declaration, environment, headers: [] }, fill ? placeholderFor : () => undefined);
  return {
    launch: {
      ...launch,
      command: [...launch.command, ...(listed.arguments.length > 0 ? listed.arguments : (launch.arguments ?? []))],
      environment: { ...launch.environment, ...listed.variables },
    },
    placeholders: [...placeholders].sort(),
  };
}
