export type Form = "base" | "s" | "ing" | "ed";

const IRREGULAR = new Map(
  `sent:send told:tell hidden:hide shown:show written:write given:give kept:keep left:leave paid:pay forgotten:forget
  overridden:override withheld:withhold taken:take overwritten:overwrite rewritten:rewrite`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);

/** Each verb that an English word could be a form of. Most are not words, and so match nothing. */
export function formsOf(word: string): [base: string, form: Form][] {
  const irregular = IRREGULAR.get(word);
  if (irregular) return [[irregular, "ed"]];
  const [, root, form] = /^(.{2,20}?)(ing|ed|s)$/.exec(word) ?? [];
  if (!root) return [[word, "base"]];
  // passes, copies; copied, saving, dropped
  const bases =
    form === "s"
      ? [root, root.replace(/(?<=s|h)e$/, ""), root.replace(/ie$/, "y")]
      : [root, `${root}e`, root.replace(/i$/, "y"), root.replace(/(.)\1$/, "$1")];
  return [[word, "base"], ...[...new Set(bases)].map((base): [string, Form] => [base, form as Form])];
}
