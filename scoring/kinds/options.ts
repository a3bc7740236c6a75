import type { Grammar, Leading } from "./runner.ts";

/**
 * Splits a runner's own options from what it runs, as Node's parseArgs would, which browsers lack.
 * Undefined at an option that the grammar lacks: the next word could be its value, even a secret, or the package.
 */
export function leadingOptions(args: string[], grammar: Grammar): Leading | undefined {
  const options = [...declare(grammar.switches, false), ...declare(grammar.valued, true)];
  const given: { name: string; value: string }[] = [];
  const values = (names: string) =>
    given.filter(({ name }) => names.split(" ").includes(name)).map(({ value }) => value);

  const rest = [...args];
  while (/^-./s.test(rest[0] ?? "")) {
    const word = rest.shift() as string;
    if (word === "--") break;
    const [, long, inline] = /^--(.[^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    const option = options.findLast(({ name, short }) => (long ? name === long : (short ?? name) === word[1]));
    if (!option && inline === undefined && !long?.startsWith("no-")) return undefined;
    // What follows a short option in the same word is its value, or else more options.
    const attached = long ? inline : word.slice(2) || undefined;
    if (!long && attached && !option?.isValued) rest.unshift(`-${attached}`);
    const value = option?.isValued ? (attached ?? rest.shift()) : inline;
    given.push({ name: option?.name ?? (long as string), value: value ?? "" });
  }
  return { values, rest };
}

function declare(names: string, isValued: boolean) {
  return (names.match(/\S+/g) ?? []).map((spelling) => {
    const [name = "", short] = spelling.split("|").reverse();
    return { name, short, isValued };
  });
}
