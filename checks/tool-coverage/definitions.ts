import { type Findings, finding } from "../../scoring/findings/index.ts";
import { isValidSchema } from "../facts/json-schema.ts";
import { isTypedAndDescribed, parametersOf, partsOf } from "../facts/parameters.ts";
import { isPlaceholder } from "../facts/prose.ts";
import { type Definition, fieldsOf, shareOf, textOf } from "../facts/served.ts";
import { isCrediblyAnnotated } from "../facts/tool-effect.ts";

const TOOL_NAME = /^[A-Za-z0-9_.-]{1,128}$/;

/** `subjects` are the tools or, where there are none, the prompts and resources. */
export function judgeCoverage(subjects: Definition[], tools: Definition[]): Findings {
  const namesakes = Map.groupBy(subjects, identityOf);
  const isUnique = (subject: Definition) => namesakes.get(identityOf(subject))?.length === 1;
  return {
    "tools.described": finding("described.measured", shareOf(subjects, isDescribed)),
    "tools.params-described": finding("params.measured", shareOf(tools.flatMap(parametersOf), isTypedAndDescribed)),
    "tools.valid-schema": finding(
      "validity.measured",
      shareOf(subjects, (subject) => isUnique(subject) && isWellFormed(subject)),
    ),
    "tools.annotated": finding(
      "annotations.measured",
      shareOf(tools, ({ fields }) => isCrediblyAnnotated(fields)),
    ),
    "tools.output-schema": finding("output-schema.measured", shareOf(tools, namesOutput)),
  };
}

function isDescribed({ description }: Definition): boolean {
  return /\p{L}/u.test(description) && !isPlaceholder(description);
}

/** A client asks for a tool or prompt by its name, and for a resource by its address. */
function identityOf(subject: Definition): string {
  return `${subject.list} ${addressOf(subject)}`;
}

function addressOf({ list, name, fields }: Definition): string {
  if (list === "resources") return textOf(fields.uri);
  return list === "resourceTemplates" ? textOf(fields.uriTemplate) : name;
}

function isWellFormed(subject: Definition): boolean {
  if (subject.list !== "tools") return subject.name.trim() !== "" && addressOf(subject) !== "";
  const { inputSchema, outputSchema } = subject.fields;
  return (
    TOOL_NAME.test(subject.name) &&
    fieldsOf(inputSchema).type === "object" &&
    isValidSchema(inputSchema) &&
    (outputSchema === undefined || isValidSchema(outputSchema))
  );
}

function namesOutput({ fields: { outputSchema } }: Definition): boolean {
  const parts = partsOf(outputSchema, outputSchema);
  const ofItems = parts.flatMap((part) => partsOf(part.items, outputSchema));
  return [...parts, ...ofItems].some((part) => Object.keys(fieldsOf(part.properties)).length > 0);
}
