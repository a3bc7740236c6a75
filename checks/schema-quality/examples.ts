import { type Finding, finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import { nestedParametersOf } from "../facts/parameters.ts";
import { type Definition, fieldsOf, type Json, shareOf, textOf } from "../facts/served.ts";

const MAX_TEXT = 16_000;
/** A lead-in followed by something: "for example" alone, or the word in passing, shows nothing. */
const SHOWS_EXAMPLE = new RegExp(
  [
    /\b(e\.g\b\.?|eg[.:,]|ex[.:]|for (example|instance)|such as)[\s,:]{0,4}[^\s.,:]/,
    /\b(examples?|samples?)( [\w-]{1,20}){0,3}\*{0,2}\s?[:\n=(][\s*]{0,40}\S|<example>|\bexamples?,? ["'`]/,
    /\b(like|try) ["'`]|```/,
    /(例如|比如|示例|範例|例[:：]|如[:：]|例えば|예[:)]|예시|예를 들어)\s?.|[（(，,]如./,
    /(z\. ?b\.|beispiel|ejemplo|\bej[.:]|exemple|exemplo|esempio|например|пример|örn(ek|eğin|\.|:)|ví dụ|contoh)[\s,:]{0,4}[^\s.]/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "i",
);

export const examples = {
  "schema.examples": check(["definitions"], ({ definitions }) => judgeExamples(definitions.tools)),
} satisfies Checks;

function judgeExamples(tools: Definition[]): Finding {
  const withParameters = tools
    .map((tool) => ({ ...tool, parts: nestedParametersOf(tool).flatMap(({ parts }) => parts) }))
    .filter(({ parts }) => parts.length > 0);
  const share = shareOf(withParameters, ({ fields, parts }) =>
    [fields, fieldsOf(fields.inputSchema), ...new Set(parts)].some(
      (part) => showsExample(part) || showsExample(fieldsOf(part.items)),
    ),
  );
  return finding("examples.measured", share);
}

function showsExample(schema: Json): boolean {
  if ([schema.example, schema.examples].flat().some((example) => example != null && example !== "")) return true;
  return SHOWS_EXAMPLE.test(textOf(schema.description).slice(0, MAX_TEXT));
}
