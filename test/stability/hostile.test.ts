import * as fc from "fast-check";
import { expect, test } from "vitest";
import { diffCaptures, isSameCapture } from "../../checks/stability/diff.ts";
import { withoutCounters } from "../../checks/stability/volatile-text.ts";
import { Change, describeChange } from "../../scoring/change.ts";
import { hostileText } from "../support/arbitraries.ts";
import { captureOf, realistic } from "../world/definitions.ts";
import { object, serving, tool } from "./captures.ts";

const KEYWORDS =
  "type enum const properties required items additionalProperties anyOf oneOf allOf $ref $defs description maximum name annotations inputSchema outputSchema arguments __proto__ constructor toString a";
const word = fc.constantFrom(...KEYWORDS.split(" "), "string", "object", "#", "#/$defs/a", "#/properties/a", "#/%");
const { junk } = fc.letrec((tie) => ({
  junk: fc.oneof(
    { maxDepth: 5 },
    fc.oneof(word, hostileText, fc.constantFrom(null, true, false, 0, 1.5)),
    fc.array(tie("junk"), { maxLength: 3 }),
    fc.array(fc.tuple(word, tie("junk")), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));

const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.record({ type: fc.subarray(["string", "integer", "number", "null"], { minLength: 1 }) }),
    fc.record({ enum: fc.subarray(["a", "b", 1, null], { minLength: 1 }) }),
    fc.record({ anyOf: fc.array(tie("schema"), { minLength: 1, maxLength: 3 }) }),
    fc.record({ type: fc.constant("array"), items: tie("schema") }),
    fc.record({
      type: fc.constant("object"),
      properties: fc.dictionary(fc.constantFrom("a", "b", "c"), tie("schema"), { noNullPrototype: true }),
      required: fc.subarray(["a", "b"]),
    }),
  ),
}));
const taking = (p) => serving(tool({ inputSchema: object({ p }) }));

function reversed(value) {
  if (Array.isArray(value)) return value.map(reversed).reverse();
  if (typeof value !== "object" || value === null) return value;
  const members = Object.entries(value).map(([key, member]) => [key, key === "examples" ? member : reversed(member)]);
  return Object.fromEntries(members.reverse());
}

/** Replaces the value that `steps` lead to. */
function mutated(value, [step, ...steps], replacement) {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return replacement;
  const key = keys[step % keys.length];
  return Object.assign(structuredClone(value), { [key]: mutated(value[key], steps, replacement) });
}

function expectStorable(before, after) {
  const changes = diffCaptures(before, after);
  for (const change of changes) {
    expect(Change.parse(change)).toEqual(change);
    expect(describeChange(change)).toMatch(/^\P{Cc}{1,450}$/u);
  }
  if (isSameCapture(before, after)) expect(changes).toEqual([]);
  return changes;
}

test("any JSON in any list gives changes that can be stored and shown", async () => {
  const item = fc.oneof(
    junk,
    fc.record({ name: fc.constant("a"), inputSchema: junk, arguments: junk, annotations: junk }),
  );
  const items = fc.array(item, { maxLength: 3 });
  const capture = fc
    .record({ tools: items, prompts: items, resources: items, resourceTemplates: items })
    .map(captureOf);
  await fc.assert(fc.property(capture, capture, (before, after) => void expectStorable(before, after)));
});

test("a mutation anywhere in a realistic tool is blamed on no other tool", async () => {
  const served = fc.constantFrom(...Object.values(realistic()));
  await fc.assert(
    fc.property(served, fc.array(fc.nat(), { minLength: 1, maxLength: 5 }), junk, ({ tools }, steps, replacement) => {
      const [first, ...others] = tools;
      const changes = expectStorable(serving(...tools), serving(mutated(first, steps, replacement), ...others));
      expect(changes.filter((change) => others.some(({ name }) => name === change.tool))).toEqual([]);
    }),
  );
});

test("the order of tools, keys and sets is never a change", async () => {
  await fc.assert(
    fc.property(schema, fc.constantFrom(...Object.values(realistic())), (p, { tools }) => {
      const capture = serving(...taking(p).tools, ...tools);
      expect(diffCaptures(capture, reversed(capture))).toEqual([]);
      expect(isSameCapture(capture, reversed(capture))).toBe(true);
    }),
  );
});

test("offering a further form, or moving a schema behind a reference, never breaks", async () => {
  await fc.assert(
    fc.property(schema, schema, (p, other) => {
      const behind = serving(tool({ inputSchema: object({ p: { $ref: "#/$defs/P" } }, [], { $defs: { P: p } }) }));
      expect(diffCaptures(taking(p), behind).map(({ what }) => what)).toEqual(["restated"]);
      expect(diffCaptures(taking(p), taking({ anyOf: [other, p] })).map(({ kind }) => kind)).not.toContain("breaking");
    }),
  );
});

test("whenever a plain value that was valid becomes invalid, the change is breaking", async () => {
  const { default: Ajv } = await import("ajv");
  const ajv = new Ajv({ strict: false, validateSchema: false });
  const values = ["a", "b", "z", 1, 2, 1.5, null, [], ["a"], [1], [null], {}];
  const withoutObjects = schema.filter((each) => !JSON.stringify(each).includes("object"));
  await fc.assert(
    fc.property(withoutObjects, withoutObjects, (before, after) => {
      const isLost = values.some((value) => ajv.validate(before, value) && !ajv.validate(after, value));
      const kinds = diffCaptures(taking(before), taking(after)).map(({ kind }) => kind);
      if (isLost) expect(kinds).toContain("breaking");
    }),
  );
});

const nested = (depth, leaf, wrap) => Array.from({ length: depth }).reduce(wrap, leaf);
const doubling = (leaf, wrap) => {
  const level = (n) => [`d${n}`, n === 40 ? leaf : wrap({ $ref: `#/$defs/d${n + 1}` })];
  return object({ p: { $ref: "#/$defs/d0" } }, [], {
    $defs: Object.fromEntries(Array.from({ length: 41 }, (_, n) => level(n))),
  });
};
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));

test.each([
  ["deep nesting", (leaf) => nested(100, leaf, (inner) => object({ a: inner }))],
  ["unions that double", (leaf) => doubling(leaf, (next) => ({ anyOf: [next, next] }))],
  ["a product of unions", (leaf) => ({ allOf: many(40, () => ({ anyOf: [{ a: leaf }, { b: leaf }] })) })],
  ["a vast union", (leaf) => ({ anyOf: many(5000, (n) => object({ [n]: leaf })) })],
  ["a reference to itself", (leaf) => ({ ...leaf, $ref: "#" })],
])("%s is given up on, and blames nobody", (_, make) => {
  const [before, after] = ["string", "integer"].map((type) => serving(tool({ inputSchema: make({ type }) })));
  expect(expectStorable(before, after)).toEqual([
    { kind: "additive", what: "not-compared", tool: "search", field: "inputSchema" },
  ]);
});

test("definitions that refer to each other in countless ways are still compared", () => {
  const web = (leaf) => {
    const links = Object.fromEntries(
      many(20, (n) => [`to${n}`, { anyOf: [{ $ref: `#/$defs/d${n}` }, { type: "null" }] }]),
    );
    return object(links, [], { $defs: Object.fromEntries(many(20, (n) => [`d${n}`, object({ ...links, leaf })])) });
  };
  for (const make of [web, (leaf) => doubling(leaf, (next) => object({ a: next, b: next }))]) {
    const [before, after] = ["string", "integer"].map((type) => serving(tool({ inputSchema: make({ type }) })));
    expect(expectStorable(before, after)[0]).toMatchObject({ kind: "breaking", what: "type-changed" });
  }
});

test("nesting deeper than the stack is read only as far as the limit", () => {
  const [before, after] = [1, 2].map((leaf) => serving(tool({ _meta: nested(50_000, leaf, (inner) => [inner]) })));
  expect(expectStorable(before, after)).toEqual([]);
});

test.each(["1", "1,", "1.", "1 ", "+1", "a://", "May 1 ", "1:11"])("a long run of %j is masked", (unit) => {
  const text = unit.repeat(300_000 / unit.length);
  expect(withoutCounters(`${text} has 5 notes`)).toBe(withoutCounters(`${text} has 6 notes`));
});
