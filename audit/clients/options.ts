import { parseArgs } from "node:util";
import type { Grammar, Leading } from "../../scoring/kinds/runner.ts";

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
