import { parseArgs } from "node:util";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { leadingOptions } from "../../scoring/kinds/options.ts";

const grammar = { switches: "y|yes i|interactive rm", valued: "p|package tag" };
const options = {
  yes: { type: "boolean", short: "y" },
  interactive: { type: "boolean", short: "i" },
  rm: { type: "boolean" },
  package: { type: "string", short: "p" },
  tag: { type: "string" },
};
const WORDS = "-y -yi -yp -ypx -px -p -z -yz --rm --rm=1 --yes --tag --tag= --tag=a=b --odd --odd=1 --no-odd -- - x";

test("a runner's options end where Node's own parser says", () => {
  const property = fc.property(fc.array(fc.constantFrom(...WORDS.split(" ")), { maxLength: 5 }), (args) => {
    const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
    const end = tokens.find(({ kind }) => kind === "positional")?.index ?? args.length;
    const given = tokens.filter(({ kind, index }) => kind === "option" && index < end);
    const isKnown = given.every(({ name, inlineValue }) => name in options || inlineValue || name.startsWith("no-"));
    const values = given.filter(({ name }) => name in options).map(({ value = "" }) => value);

    const leading = leadingOptions(args, grammar);
    expect(leading && [leading.values(Object.keys(options).join(" ")), leading.rest]).toEqual(
      isKnown ? [values, args.slice(end)] : undefined,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
