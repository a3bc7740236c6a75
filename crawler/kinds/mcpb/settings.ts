import type { Input } from "../../../scoring/listing.ts";
import { SANDBOX_HOME, SANDBOX_TEMP } from "../../sandbox/paths.ts";
import { declaredStart, type Manifest, type Setting } from "./manifest.ts";

export const BUNDLE = "/opt/bundle";

const FIXED = new Map([
  ["__dirname", BUNDLE],
  ["HOME", SANDBOX_HOME],
  // These must exist and be writable, and the sandbox has no such folders.
  ...["DESKTOP", "DOCUMENTS", "DOWNLOADS"].map((name) => [name, SANDBOX_TEMP] as const),
  ["pathSeparator", "/"],
  ["/", "/"],
]);
const VARIABLE = /\$\{([^{}]*)\}/g;
const SETTING = /\$\{user_config\.([^{}]*)\}/g;

const withFixed = (text: string) => text.replace(VARIABLE, (variable, name: string) => FIXED.get(name) ?? variable);

const defaultsOf = (setting: Setting | undefined) =>
  [setting?.default ?? []].flat().map((value) => withFixed(String(value)));

function placeholderFor({ type, min }: Setting): string {
  if (type === "directory") return SANDBOX_TEMP;
  if (type === "file") return "/dev/null";
  return type === "number" ? String(min ?? 1) : type === "boolean" ? "false" : "placeholder";
}

interface Start {
  command: string;
  args: string[];
  environment: Record<string, string>;
  /** Variables that the user must set. The first run goes without them. */
  required: Input[];
}

/** The manifest's command as a client would start it for a user who has changed no setting. */
export function configuredStart(manifest: Manifest): Start {
  const { command, args, env } = declaredStart(manifest);
  const settings = new Map(Object.entries(manifest.user_config ?? {}));
  const unsetIn = (text: string) =>
    Array.from(text.matchAll(SETTING), ([, key = ""]) => settings.get(key)).filter(
      (setting) => defaultsOf(setting).length === 0,
    );
  const valuesOf = (key: string) => {
    const setting = settings.get(key);
    return setting && defaultsOf(setting).length === 0 ? [placeholderFor(setting)] : defaultsOf(setting);
  };
  const fill = (text: string) => withFixed(text).replace(SETTING, (_, key: string) => valuesOf(key).join(","));

  const start: Start = { command: fill(command), args: [], environment: {}, required: [] };
  for (const argument of args) {
    const wholeKey = /^\$\{user_config\.([^{}]*)\}$/.exec(argument)?.[1];
    if (unsetIn(argument).every((setting) => setting?.required))
      start.args.push(...(wholeKey ? valuesOf(wholeKey) : [fill(argument)]));
    // An optional setting with no value takes its flag with it.
    else if (wholeKey && /^-[^=]+$/.test(start.args.at(-1) ?? "")) start.args.pop();
  }
  for (const [name, value] of Object.entries(env)) {
    const unset = unsetIn(value);
    if (unset.some((setting) => !setting?.required)) continue;
    // A made-up credential can stop a server that would list its tools without one. A made-up folder or number cannot.
    if (unset.some((setting) => setting?.type === "string")) start.required.push({ name, required: true });
    else start.environment[name] = fill(value);
  }
  return start;
}
