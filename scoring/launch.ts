// How a listing starts its component. The sandbox runs this, and the site offers the same for copying.

import { z } from "zod";
import { RUNNERS, steersRunner } from "./kinds/index.ts";
import type { Declaration, Input } from "./listing.ts";

/** What a listing leaves for its user to fill in, within a value. */
export const UNFILLED = /\$?\{[\w.-]+\}|^<[^<>]+>$/g;
// Leaves out names such as BASH_FUNC_x%%, which define code.
const VARIABLE_NAME = /^(?!__proto__$)\w[\w.-]{0,199}$/;
// Far above real listings, and far below what the kernel allows a command line.
const MAX_INPUTS = 100;
const MAX_VALUE = 4000;

const Words = z.array(z.string());
const Table = z.record(z.string(), z.string());
const ProgramName = z.string().regex(/^[\w~][\w.~-]{0,213}$/);

/** What the package was started by, where its runner must be told. */
export const EntryPoint = z.strictObject({ program: ProgramName.optional(), module: ProgramName.optional() });
export type EntryPoint = z.infer<typeof EntryPoint>;

/** The launch that a package's capture was taken with. */
export const ScoredLaunch = EntryPoint.extend({
  source: z
    .enum(["owner", "operator", "unproven", "bare"])
    .describe(
      "Whose inputs were used: a listing that the package proves, the operator's own, an unproven one because a bare start served nothing, or none.",
    ),
  listing: z.string().optional().describe("That listing's name."),
  runner: Words.optional(),
  arguments: Words.optional(),
  variables: Table.optional(),
});
export type ScoredLaunch = z.infer<typeof ScoredLaunch>;

export interface ListedLaunch {
  /** The words for the runner that choose what it starts. Mounts, ports, registries and the like are left out. */
  runner: string[];
  arguments: string[];
  variables: Record<string, string>;
  headers: Record<string, string>;
}

type Inputs = Pick<Declaration, "kind" | "runtimeArguments" | "arguments" | "environment" | "headers">;

/** The value of a required input that the listing leaves open. Undefined leaves the input out. */
type Fill = (input: Input) => string | undefined;

/** As a person is shown it: the listing's own template, or else <NAME>. */
const asBlank: Fill = ({ value, hint, name }) => value ?? `<${hint ?? name?.replace(/^-+/, "") ?? "value"}>`;

/** Inputs that the listing leaves open are left out, unless they are required. Nothing in it loads other code. */
export function launchOf(declaration: Inputs, fill: Fill = asBlank): ListedLaunch {
  const { kind, runtimeArguments = [], arguments: own = [], environment = [], headers = [] } = declaration;
  const runner = RUNNERS.find((candidate) => candidate.kind === kind);
  const forRunner = runtimeArguments.slice(0, MAX_INPUTS).flatMap(asSwitch);
  const variables = [...(runner?.variablesIn?.(forRunner) ?? []), ...environment].filter(
    ({ name = "" }) => VARIABLE_NAME.test(name) && !steersRunner(name, kind),
  );
  // Listings write a runner's switch, such as -y, as a name with no value.
  const switches = forRunner.map((input, at) => {
    const isSwitch = input.value === undefined && (!input.required || forRunner[at + 1]?.value !== undefined);
    return isSwitch ? { value: input.name } : input;
  });
  const words = { runner: wordsOf(switches, () => undefined), arguments: wordsOf(own.flatMap(asSwitch), fill) };
  return {
    ...(runner?.applied?.(words) ?? { ...words, runner: [] }),
    variables: tableOf(variables, fill),
    // Few listings mark their Authorization header as required, though nothing works without it.
    headers: tableOf(
      headers.map((header) => ({ ...header, required: true })),
      fill,
    ),
  };
}

function filled(inputs: Input[], fill: Fill): { name?: string; value: string }[] {
  return inputs.slice(0, MAX_INPUTS).flatMap((input) => {
    const value = !isOpen(input) ? input.value : input.required ? fill(input) : undefined;
    const whole = `${input.name}${value}`;
    return value === undefined || whole.includes("\0") || whole.length > MAX_VALUE ? [] : [{ name: input.name, value }];
  });
}

const isOpen = ({ value }: Input) => value === undefined || value.search(UNFILLED) >= 0;

const wordsOf = (inputs: Input[], fill: Fill) =>
  // Listings repeat a subcommand or a switch as its own value.
  filled(inputs, fill).flatMap(({ name, value }) => (!name || name === value ? [value] : [name, value]));

const tableOf = (inputs: Input[], fill: Fill) =>
  Object.fromEntries(filled(inputs, fill).flatMap(({ name, value }) => (name ? [[name, value]] : [])));

/** A boolean option is a switch: present when true or required, and never followed by a value. */
function asSwitch(input: Input): Input[] {
  if (input.format !== "boolean" || !input.name) return [input];
  const isOn = isOpen(input) ? input.required : input.value?.toLowerCase() === "true";
  return isOn ? [{ value: input.name }] : [];
}

/** As much of a listing as a launch from this source takes. A bare one keeps only the variables that its user supplies. */
export function takenFrom<Listed extends Inputs>(declaration: Listed, source: ScoredLaunch["source"]): Listed {
  if (source === "owner" || source === "operator") return declaration;
  // These can add to what is installed, which an unproven listing has no say in.
  const started = { ...declaration, runtimeArguments: undefined };
  if (source === "unproven") return started;
  return { ...started, arguments: undefined, environment: declaration.environment?.filter(isOpen) };
}

/** The part of a ScoredLaunch that a listing decides. */
export function recordOf(declaration: Inputs): Pick<ScoredLaunch, "runner" | "arguments" | "variables"> {
  const { runner, arguments: own, variables } = launchOf(declaration);
  return {
    ...(runner.length > 0 && { runner }),
    ...(own.length > 0 && { arguments: own }),
    ...(Object.keys(variables).length > 0 && { variables }),
  };
}

/** Whether a listing, taken as the scored launch's source was, gives that very launch. */
export function givesLaunch(declaration: Inputs, scored: ScoredLaunch): boolean {
  if (scored.source === "bare") return true;
  const spelled = ({ runner, arguments: own, variables = {} }: Partial<ScoredLaunch>) =>
    JSON.stringify([runner, own, Object.entries(variables).sort()]);
  return spelled(recordOf(takenFrom(declaration, scored.source))) === spelled(scored);
}
