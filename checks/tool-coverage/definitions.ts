import { finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import { partsOf } from "../facts/parameters.ts";
import { isPlaceholder } from "../facts/prose.ts";
import { type Definition, fieldsOf, shareOf } from "../facts/served.ts";
import { isCrediblyAnnotated } from "../powers/annotations.ts";

export const coverage = {
  "tools.described": check(["definitions"], ({ definitions: { subjects } }) =>
    finding("described.measured", shareOf(subjects, isDescribed)),
  ),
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

function namesOutput({ fields: { outputSchema } }: Definition): boolean {
  const parts = partsOf(outputSchema, outputSchema);
  const ofItems = parts.flatMap((part) => partsOf(part.items, outputSchema));
  return [...parts, ...ofItems].some((part) => Object.keys(fieldsOf(part.properties)).length > 0);
}
