import { finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import { isValidSchema } from "../facts/json-schema.ts";
import { type Parameter, parametersOf, partsOf } from "../facts/parameters.ts";
import { informativeWords, isPlaceholder } from "../facts/prose.ts";
import { type Definition, fieldsOf, shareOf, textOf } from "../facts/served.ts";
import { isCrediblyAnnotated } from "../powers/annotations.ts";

const TOOL_NAME = /^[A-Za-z0-9_.-]{1,128}$/;

export const coverage = {
  "tools.described": check(["definitions"], ({ definitions: { subjects } }) =>
    finding("described.measured", shareOf(subjects, isDescribed)),
  ),
  "tools.params-described": check(["definitions"], ({ definitions: { tools } }) =>
    finding("params.measured", shareOf(tools.flatMap(parametersOf), isTypedAndDescribed)),
  ),
  "tools.valid-schema": check(["definitions"], ({ definitions: { subjects } }) => {
    const namesakes = Map.groupBy(subjects, identityOf);
    const isValid = (subject: Definition) => namesakes.get(identityOf(subject))?.length === 1 && isWellFormed(subject);
    return finding("validity.measured", shareOf(subjects, isValid));
  }),
  "tools.annotated": check(["definitions"], ({ definitions: { tools } }) =>
    finding(
      "annotations.measured",
      shareOf(tools, ({ fields }) => isCrediblyAnnotated(fields)),
    ),
  ),
  "tools.output-schema": check(["definitions"], ({ definitions: { tools } }) =>
    finding("output-schema.measured", shareOf(tools, namesOutput)),
  ),
} satisfies Checks;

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

function isTypedAndDescribed({ name, parts }: Parameter): boolean {
  return (
    parts.some((part) => part.type !== undefined || part.enum !== undefined || part.const !== undefined) &&
    parts.some((part) => informativeWords(textOf(part.description), name).size > 0)
  );
}
