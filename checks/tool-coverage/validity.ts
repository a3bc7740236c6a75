import { finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import { rejectedFields } from "../facts/client-shapes.ts";
import { schemaFault } from "../facts/json-schema.ts";
import { type Definition, firstNames, labelOf, shareOf, textOf } from "../facts/served.ts";

const TOOL_NAME = /^[A-Za-z0-9_.-]{1,128}$/;
/** A client asks for a tool or prompt by its name, and for a resource by its address. */
const IDENTIFIERS = { tools: "name", prompts: "name", resources: "uri", resourceTemplates: "uriTemplate" };

export const validity = {
  "tools.valid-schema": check(["definitions", "capture"], ({ definitions: { subjects }, capture }) => {
    const namesakes = Map.groupBy(subjects, identityOf);
    const judged = subjects.map((subject) => {
      const isRepeated = namesakes.get(identityOf(subject))?.length !== 1;
      const repeated = isRepeated ? [`${IDENTIFIERS[subject.list]} (repeated)`] : [];
      const faults = [...rejectedFields(subject, capture.protocolVersion), ...invalidFields(subject), ...repeated];
      return { label: subject.label, faults };
    });
    const fields = firstNames(
      judged.flatMap(({ label, faults }) => faults.slice(0, 3).map((field) => `${label}: ${field}`)),
    );
    const share = shareOf(judged, ({ faults }) => faults.length === 0);
    return finding("validity.measured", { ...share, ...(fields.length > 0 && { fields }) });
  }),
} satisfies Checks;

function identityOf({ list, fields }: Definition): string {
  return `${list} ${textOf(fields[IDENTIFIERS[list]])}`;
}

function invalidFields({ list, name, fields }: Definition): string[] {
  if (list !== "tools") return ["name", IDENTIFIERS[list]].filter((field) => textOf(fields[field]) === "");
  const inSchemas = ["inputSchema", "outputSchema"].flatMap((field) => {
    const path = fields[field] === undefined ? undefined : schemaFault(fields[field]);
    return path ? [labelOf([field, ...path].join("."))] : [];
  });
  return TOOL_NAME.test(name) ? inSchemas : ["name", ...inSchemas];
}
