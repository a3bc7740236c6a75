import { parseArgs } from "node:util";

/** A runner's options, each as its long name, or as "p|package" where it has a short one too. */
export interface Grammar {
  switches: string;
  valued: string;
}

export interface Leading {
  /** Every value given to any of `names`, which are separated by spaces. A switch's value is empty. */
  values(names: string): string[];
  /** From the first word that is not an option. */
  rest: string[];
}

/**
 * Splits a runner's own options from what it runs.
 * Undefined at an option that the grammar lacks: the next word could be its value, even a secret, or the package.
 */
export function leadingOptions(args: string[], grammar: Grammar): Leading | undefined {
  const options = { ...declare(grammar.switches, "boolean"), ...declare(grammar.valued, "string") };
  const given: { name: string; value: string }[] = [];
  const values = (names: string) =>
    given.filter(({ name }) => names.split(" ").includes(name)).map(({ value }) => value);

  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") return { values, rest: args.slice(token.index) };
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(options, token.name) && !token.inlineValue && !token.name.startsWith("no-")) return undefined;
    given.push({ name: token.name, value: token.value ?? "" });
  }
  return { values, rest: [] };
}

function declare(names: string, type: "boolean" | "string") {
  return Object.fromEntries(
    (names.match(/\S+/g) ?? []).map((spelling) => {
      const [long = "", short] = spelling.split("|").reverse();
      return [long, short ? { type, short } : { type }];
    }),
  );
}
