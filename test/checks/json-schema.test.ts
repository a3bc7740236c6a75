import { once } from "node:events";
import { createServer } from "node:http";
import { Ajv } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { judgeCapture } from "../../checks/capture.ts";
import { schemaFault } from "../../checks/facts/json-schema.ts";
import { captureOf } from "../world/definitions.ts";

const DRAFT_4 = "http://json-schema.org/draft-04/schema#";
const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const validityOf = (tools) => judgeCapture(captureOf({ tools })).findings["tools.valid-schema"].details;
const object = (property, rest) => ({ type: "object", properties: { a: property }, ...rest });

test.each([[{}], [object({ type: "unknown" })], [null], [{ type: "string" }]])(
  "one tool with the input schema %j is one fault among ten",
  (inputSchema) => {
    const valid = Array.from({ length: 9 }, (_, index) => ({ name: `tool${index}`, inputSchema: { type: "object" } }));
    expect(validityOf([...valid, { name: "odd", inputSchema }])).toMatchObject({
      passed: 9,
      total: 10,
      failing: ["odd"],
    });
  },
);

test("names must be well formed and unique, and case tells them apart", () => {
  const tools = ["get", "Get", "twin", "twin", "has space", "x".repeat(129)].map((name) => ({
    name,
    inputSchema: { type: "object" },
  }));
  expect(validityOf(tools).passed).toBe(2);
});

test.each([
  ["a tuple in draft-07", object({ items: [{}] }, { $schema: DRAFT_7 }), true],
  ["the same tuple in the default dialect", object({ items: [{}] }), false],
  ["a boolean bound in draft-04", object({ minimum: 0, exclusiveMinimum: true }, { $schema: DRAFT_4 }), true],
  ["the same bound in draft-07", object({ minimum: 0, exclusiveMinimum: true }, { $schema: DRAFT_7 }), false],
  ["an unknown dialect", object({}, { $schema: "https://schemas.test/mine" }), false],
  ["recursion", object({ $ref: "#/$defs/node" }, { $defs: { node: object({ $ref: "#/$defs/node" }) } }), true],
  ["a reference to the root", object({ $ref: "#" }), true],
  ["an escaped pointer", object({ $ref: "#/$defs/a~1b%20c" }, { $defs: { "a/b c": {} } }), true],
  ["an anchor", object({ $ref: "#leaf" }, { $defs: { x: { $anchor: "leaf" } } }), true],
  [
    "an embedded resource",
    object({ $ref: "urn:x#/properties/a" }, { $defs: { x: object({}, { $id: "urn:x" }) } }),
    true,
  ],
  ["a dangling reference", object({ $ref: "#/$defs/gone" }), false],
  ["a reference into the prototype", object({ $ref: "#/__proto__" }), false],
  [
    "a fault behind $defs in draft-07",
    object({ $ref: "#/$defs/x" }, { $schema: DRAFT_7, $defs: { x: { type: 1 } } }),
    false,
  ],
  [
    "a property that is merely called $ref",
    { type: "object", properties: { $ref: { default: { $ref: "#/no" } } } },
    true,
  ],
  ["a pattern that would never finish", object({ pattern: "^(a+)+$", default: `${"a".repeat(99)}!` }), true],
])("%s", (_, schema, valid) => {
  expect(schemaFault(schema) === undefined).toBe(valid);
});

test("a reference to another host is a fault of its tool, and is not fetched", async () => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url)))).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const inputSchema = { type: "object" };
  const tools = [
    { name: "remote", inputSchema, outputSchema: object({ $ref: `${origin}/schema` }) },
    { name: "fine", inputSchema },
  ];
  expect(validityOf(tools)).toMatchObject({ passed: 1, total: 2, failing: ["remote"] });
  await fetch(`${origin}/control`);
  server.close();
  expect(requests).toEqual(["/control"]);
});

const keyword = fc.constantFrom(
  ...`type enum const required properties patternProperties additionalProperties items prefixItems additionalItems contains
  allOf anyOf oneOf not if then else $defs definitions dependencies dependentRequired dependentSchemas propertyNames minimum
  exclusiveMaximum multipleOf minLength maxItems minContains uniqueItems pattern format title description default examples
  readOnly deprecated unevaluatedItems unevaluatedProperties contentSchema $comment $id $anchor custom`.split(/\s+/),
);
const { schema } = fc.letrec((tie) => ({
  schema: fc.dictionary(keyword, tie("value"), { minKeys: 1, maxKeys: 2, noNullPrototype: true }),
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("string", "object", "a#b", "", 0, 1, -1, 0.5, true, null, [], {}, ["string"], ["a", "a"], [{}]),
    tie("schema"),
    fc.array(tie("value"), { minLength: 1, maxLength: 2 }),
  ),
}));

test.each([
  [DRAFT_7, Ajv],
  ["https://json-schema.org/draft/2019-09/schema", Ajv2019],
  ["https://json-schema.org/draft/2020-12/schema", Ajv2020],
])("agrees with ajv on the meta-schema %s", async ($schema, Validator) => {
  const ajv = new Validator({ validateFormats: false });
  const verdicts = { true: 0, false: 0 };
  const agrees = fc.property(schema, (sample) => {
    const declared = { ...sample, $schema };
    const valid = schemaFault(declared) === undefined;
    verdicts[valid]++;
    return valid === ajv.validateSchema(declared);
  });
  await fc.assert(agrees, { numRuns: 3000 });
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(200);
});
