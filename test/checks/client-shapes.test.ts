import { specTypeSchemas } from "@modelcontextprotocol/client";
import { PromptSchema, ResourceSchema, ResourceTemplateSchema, ToolSchema } from "@modelcontextprotocol/sdk/types.js";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { judgeCapture } from "../../checks/capture.ts";
import { rejectedFields } from "../../checks/facts/client-shapes.ts";
import { definitionOf } from "../../checks/facts/served.ts";
import { describeFinding } from "../../scoring/findings/index.ts";
import { captureOf } from "../world/definitions.ts";

const input = (rest) => ({ inputSchema: { type: "object", ...rest } });
const validityOf = (fields, protocolVersion = "2026-07-28") =>
  judgeCapture(captureOf({ tools: [{ name: "find", ...input({}), ...fields }], protocolVersion })).findings[
    "tools.valid-schema"
  ].details;

test.each([
  [{ annotations: { title: null, destructiveHint: null } }, ["annotations.destructiveHint", "annotations.title"]],
  [{ outputSchema: { properties: { id: { type: "string" } } } }, ["outputSchema.type"]],
  [input({ properties: { extra: true } }), ["inputSchema.properties.extra"]],
  [input({ properties: { day: { type: "date" } } }), ["inputSchema.properties.day.type"]],
  [input({ properties: { day: { $ref: "#/$defs/day" } } }), ["inputSchema.properties.day.$ref"]],
  [{ description: null }, ["description"]],
])("%j fails, and the finding names %j", (fields, named) => {
  expect(validityOf(fields)).toMatchObject({ passed: 0, fields: named.map((field) => `find: ${field}`) });
});

test("an output that is no object is valid from the revision that allows it", () => {
  const fields = { outputSchema: { type: "array", items: { type: "string" } } };
  expect([validityOf(fields).passed, validityOf(fields, "2025-11-25").passed]).toEqual([1, 0]);
});

const common = {
  name: "find",
  title: "Find",
  description: "Finds.",
  icons: [{ src: "data:,", mimeType: "image/png", sizes: ["48x48"], theme: "dark" }],
  _meta: { key: 1 },
};
const schema = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
const hints = { title: "Find", readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const resource = { ...common, mimeType: "text/plain", annotations: { audience: ["user"], priority: 0.5 } };
const pathsIn = (value) =>
  Object.entries(typeof value === "object" ? value : {}).flatMap(([key, child]) => [
    [key],
    ...pathsIn(child).map((path) => [key, ...path]),
  ]);

test.each([
  [
    "tools",
    ToolSchema,
    "Tool",
    {
      ...common,
      inputSchema: schema,
      outputSchema: schema,
      annotations: hints,
      execution: { taskSupport: "optional" },
    },
  ],
  ["prompts", PromptSchema, "Prompt", { ...common, arguments: [{ name: "id", description: "Which", required: true }] }],
  ["resources", ResourceSchema, "Resource", { ...resource, uri: "a:b", size: 1 }],
  ["resourceTemplates", ResourceTemplateSchema, "ResourceTemplate", { ...resource, uriTemplate: "a:{b}" }],
])("%s are rejected exactly when an official client rejects them", (list, older, type, whole) => {
  const edit = fc.tuple(fc.constantFrom(...pathsIn(whole)), fc.constantFrom(undefined, null, true, 2, "x", {}, ["x"]));
  const agrees = ([path, value]) => {
    const edited = JSON.parse(JSON.stringify(whole));
    path.slice(0, -1).reduce((node, key) => node[key], edited)[path.at(-1)] = value;
    const item = JSON.parse(JSON.stringify(edited));
    // The older client takes an array for a property's schema, which no dialect does.
    fc.pre(!(Array.isArray(value) && path.at(-2) === "properties"));
    const isAccepted = older.safeParse(item).success && !specTypeSchemas[type]["~standard"].validate(item).issues;
    expect(rejectedFields(definitionOf(item, list)).length === 0).toBe(isAccepted);
  };
  fc.assert(fc.property(edit, agrees), { numRuns: 600 });
});

test.each([
  [{ oneOf: [{ required: ["a"] }, { required: ["b"] }] }, /inputSchema\.oneOf .* Anthropic/],
  [{ properties: { days: { type: "array" } } }, /inputSchema\.days .* VS Code/],
  [{ properties: { a: { properties: { b: { anyOf: [{ type: "array" }] } } } } }, /inputSchema\.a\.b .* OpenAI/],
  [{ properties: { "Day<": {}, "filter[harbour]": {} } }, /Day< .* Anthropic .*filter\[harbour] /],
  [{ properties: { "a.b": { oneOf: [{ type: "array", items: {} }], default: { type: "array" } } } }, undefined],
])("the legal schema %j costs nothing, and is noted as %s", (rest, sentence) => {
  const { notes } = judgeCapture(captureOf({ tools: [{ name: "find", ...input(rest) }] }));
  expect(notes.text.map(describeFinding)).toEqual(sentence ? [expect.stringMatching(sentence)] : []);
  expect(validityOf(input(rest)).passed).toBe(1);
});
