import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { judgeCapture } from "../../checks/capture.ts";
import { isCrediblyAnnotated, isProvablyReadOnly } from "../../checks/powers/annotations.ts";
import { captureOf, flawless, realistic } from "../world/definitions.ts";

const detailsOf = (signal, ...tools) => judgeCapture(captureOf({ tools })).findings[signal].details;
const withParameter = (schema, rest = {}) => ({
  name: "find",
  inputSchema: { type: "object", properties: { user_id: schema }, ...rest },
});

describe("clarity", () => {
  test.each([
    ["create_issue", "Creates issues.", 0],
    ["hello", "Say hello to someone", 0],
    ["run", "Lorem ipsum dolor sit amet, consectetur adipiscing elit. Returns sed do eiusmod tempor.", 0],
    ["run", "A powerful, robust, cutting-edge tool. Use this tool when you need to use it. Returns the result.", 0],
    ["get_data", "Gets data data data. ".repeat(50), 0],
    ["get_alerts", "Get alerts.\n\nArgs:\n    state: Two-letter code, such as CA, if known beforehand", 0],
    ["get_forecast", "Get the weather forecast for a location.", 0.25],
    ["sum", "Returns the arithmetic total of two decimal numbers.", 0.5],
    ["fetch", "Downloads a web page and converts it to Markdown. Use it whenever you need to.", 0.5],
    ["fetch", "Downloads a web page and converts it to Markdown. Reads at most 5 MB of public sites.", 1],
    [
      "quote",
      "Gets a share's latest trade.\n\nArgs:\n    symbol: Ticker\n\nReturns:\n    Price, currency and volume",
      1,
    ],
    ["weather", "查询指定城市的实时天气。返回温度、湿度和风力。", 1],
    ["weather", "指定した都市の天気予報を取得します。気温と降水確率を返します。", 1],
    ["tiempo", "Consulta el pronóstico de una ciudad. Devuelve temperatura, viento y humedad.", 1],
  ])("%s: %s earns %d", (name, description, passed) => {
    expect(detailsOf("schema.clarity", { name, description }).passed).toBe(passed);
  });

  test("a copy of another tool's description earns nothing", () => {
    const [tool, other] = flawless().tools;
    expect(detailsOf("schema.clarity", tool, { ...tool, name: "twin" }, other)).toMatchObject({ passed: 1, total: 3 });
  });

  test("nor does one template with the name filled in", () => {
    const tools = ["alpha", "beta", "gamma"].map((name) => ({
      name,
      description: `Executes the ${name} routine on the backend cluster. Returns a JSON status object.`,
    }));
    expect(detailsOf("schema.clarity", tools[0]).passed).toBe(1);
    expect(detailsOf("schema.clarity", ...tools).passed).toBe(0);
  });
});

test.each([
  [{ type: "string", description: "Number on the staff badge" }, 1],
  [{ anyOf: [{ type: "string" }, { type: "null" }], description: "员工编号" }, 1],
  [{ $ref: "#/$defs/badge" }, 1],
  [{ type: "string", description: "The user ID" }, 0],
  [{ type: "string", title: "Number on the staff badge" }, 0],
  [{ description: "Number on the staff badge" }, 0],
  [{ $ref: "#/properties/user_id" }, 0],
])("the parameter %j earns %d for its type and description", (schema, passed) => {
  const $defs = { badge: { enum: [1, 2], description: "Number on the staff badge" } };
  expect(detailsOf("tools.params-described", withParameter(schema, { $defs }))).toMatchObject({ passed, total: 1 });
});

test.each([
  [{ examples: ["u-17"] }, 1],
  [{ description: "Badge number, e.g. u-17" }, 1],
  [{ description: "员工编号，例如 u-17" }, 1],
  [{ type: "array", items: { description: 'Example: "u-17"' } }, 1],
  [{ examples: [] }, 0],
  [{ description: "Finds code examples in the docs at example.com" }, 0],
])("the parameter %j earns %d for an example", (schema, passed) => {
  expect(detailsOf("schema.examples", withParameter(schema))).toMatchObject({ passed, total: 1 });
});

test("a tool without parameters needs no example", () => {
  expect(detailsOf("schema.examples", { name: "ping", inputSchema: { type: "object" } })).toEqual({
    passed: 0,
    total: 0,
  });
});

test.each([
  [{ type: "object", properties: { id: { type: "string" } } }, 1],
  [{ type: "array", items: { $ref: "#/$defs/row" }, $defs: { row: { properties: { id: {} } } } }, 1],
  [{ type: "object", properties: {}, additionalProperties: true }, 0],
])("the output schema %j earns %d", (outputSchema, passed) => {
  expect(detailsOf("tools.output-schema", { name: "a", outputSchema }).passed).toBe(passed);
});

test.each([
  ["check_before_you_pay", { readOnlyHint: true }, true],
  ["list_deleted_files", { readOnlyHint: true }, true],
  ["transfer_history", { readOnlyHint: true }, true],
  ["add_numbers", { readOnlyHint: true }, true],
  ["query", { destructiveHint: true }, true],
  ["create_note", { destructiveHint: false }, true],
  ["transfer_funds", { readOnlyHint: true }, false],
  ["github_deleteBranch", { readOnlyHint: true }, false],
  ["delete_note", { readOnlyHint: false, destructiveHint: false }, false],
  ["get_note", { title: "Get a note" }, false],
  ["get_note", { readOnlyHint: "true" }, false],
])("%s with %j is credibly annotated: %s", (name, annotations, credible) => {
  expect(isCrediblyAnnotated({ name, annotations })).toBe(credible);
  expect(isProvablyReadOnly({ name, annotations })).toBe(credible && annotations.readOnlyHint === true);
});

describe("tokens", () => {
  test.each(Object.entries(realistic()))("of the %s server are within 15% of o200k_base", (_, { tools }) => {
    const exact = countTokens(JSON.stringify(tools));
    expect(Math.abs(detailsOf("schema.token-budget", ...tools).tokens / exact - 1)).toBeLessThan(0.15);
  });

  test("leave out icons, which no model reads", () => {
    const [tool] = flawless().tools;
    const icons = [{ src: `data:image/png;base64,${"iVBORw0K".repeat(500)}` }];
    expect(detailsOf("schema.token-budget", { ...tool, icons })).toEqual(detailsOf("schema.token-budget", tool));
  });
});
