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

  test.each([
    [
      "Permanently erases one help desk request and its attachments. Use it only for spam. Cannot be undone.",
      "Banana turbine violin marmalade. Returns purple walrus gravel.",
      "The banana of the turbine with a violin. Use it when the purple walrus is marmalade gravel.",
      "Delete ticket banana turbine violin marmalade. Returns purple walrus gravel.",
      "Banana, turbine, fox, violin. Returns purple, walrus, gravel, file.",
    ],
    [
      "Elimina una solicitud de soporte y sus archivos adjuntos. Úsala solo para correo basura.",
      "Plátano turbina violín mermelada. Devuelve morsa púrpura grava.",
    ],
    [
      "Löscht eine Anfrage samt ihren Anhängen dauerhaft. Nur für unerwünschte Werbung verwenden.",
      "Banane Turbine Geige Marmelade. Liefert violettes Walross Kies.",
    ],
    [
      "Навсегда удаляет одну заявку и её вложения. Используйте только для удаления спама.",
      "Банан турбина скрипка мармелад. Возвращает фиолетовый морж гравий.",
    ],
    ["永久删除一个工单及其附件。仅用于垃圾信息，无法撤销。", "香蕉涡轮小提琴果酱。返回紫色海象砾石。"],
    [
      "問い合わせと添付ファイルを完全に削除します。迷惑メールの場合のみ使用してください。",
      "バナナ タービン 楽器 果実。紫色 海象 砂利 返す。",
    ],
    [
      "문의 한 건과 첨부 파일을 영구 삭제합니다. 스팸인 경우에만 사용하세요.",
      "바나나 터빈 바이올린 마멀레이드. 보라색 바다코끼리 자갈 반환.",
    ],
  ])("%s earns everything, and word salad nothing", (...descriptions) => {
    const earned = descriptions.map(
      (description) => detailsOf("schema.clarity", { name: "delete_ticket", description }).passed,
    );
    expect(earned).toEqual(descriptions.map((_, index) => Number(index === 0)));
  });

  test.each([
    ["prose in a language that we do not know", "Hufuta ombi moja la msaada na viambatisho vyake kabisa."],
    ["prose in the words of a trade", "Annuls an unpaid bill so that nothing is owed. Cannot be reversed."],
    [
      "sense that is padded with salad",
      "Erases one help desk request and its attachments. Returns purple walrus gravel.",
    ],
    [
      "salad that is phrased as prose about the tool",
      "Deletes the ticket with a banana violin. Returns the purple walrus of marmalade gravel.",
    ],
  ])("%s earns half", (_, description) => {
    expect(detailsOf("schema.clarity", { name: "delete_ticket", description }).passed).toBe(0.5);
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

describe("nested parameters", () => {
  const told = { type: "string", description: "Number on the staff badge" };
  const bare = { type: "string" };
  const object = (properties, rest) => ({ type: "object", properties, ...rest });
  const $defs = { node: object({ a: told, next: { $ref: "#/$defs/node", description: "Its successor" } }) };

  test.each([
    ["an empty wrapper", { params: object({}, { additionalProperties: false }) }, 1, 1],
    ["a wrapper", { params: object({ a: told, b: told }) }, 2, 2],
    [
      "a described wrapper",
      { params: object({ a: told, b: bare }, { description: told.description }) },
      1,
      2,
      ["find.params.b"],
    ],
    [
      "an array of objects",
      { a: told, rows: { type: "array", items: object({ b: told, c: bare }) } },
      1.5,
      2,
      ["find.rows.c"],
    ],
    [
      "a described object",
      { a: told, at: object({ x: bare }, { description: "Map position" }) },
      1.5,
      2,
      ["find.at.x"],
    ],
    ["a union's tag", { shape: { anyOf: [object({ kind: { const: "dot" }, a: told })] } }, 2, 2],
    ["a recursive reference", { tree: { $ref: "#/$defs/node" } }, 2, 2],
  ])("count inside %s", (_, properties, passed, total, failing = undefined) => {
    const inputSchema = object(properties, { $defs });
    expect(detailsOf("tools.params-described", { name: "find", inputSchema })).toEqual({ passed, total, failing });
  });

  test("are bounded where references multiply or chain", () => {
    for (const keys of [["a"], ["a", "b", "c"]]) {
      const level = (n) => object(Object.fromEntries(keys.map((key) => [key, { $ref: `#/$defs/${n + 1}` }])));
      const inputSchema = { ...level(0), $defs: { ...Array.from({ length: 5000 }, (_, n) => level(n)) } };
      expect(detailsOf("tools.params-described", { name: "find", inputSchema }).total).toBe(keys.length);
    }
  });
});

test.each([
  [{ examples: ["u-17"] }, 1],
  [{ properties: { a: { anyOf: [{ properties: { b: { examples: [1] } } }] } } }, 1],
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
