import type { Change } from "../../scoring/change.ts";
import { fieldsOf, type Json } from "../facts/served.ts";
import { type Spend, TooComplex } from "./alternatives.ts";
import { differsAt, keysOf, listOr } from "./fingerprint.ts";
import { breaking, diffSchemas } from "./schema-diff.ts";

export function diffTool(before: Json, after: Json, spend: Spend): Change[] {
  const [was, now] = [withDefaults(before), withDefaults(after)];
  return keysOf(was, now)
    .filter((field) => differsAt(field, was, now))
    .flatMap((field): Change[] => {
      if (field === "annotations") return diffAnnotations(fieldsOf(was[field]), fieldsOf(now[field]));
      if (field === "inputSchema") return diffSchemaField(field, was[field], now[field], spend);
      if (field !== "outputSchema") return [changedField(field)];
      if (was[field] === undefined) return [{ kind: "additive", what: "added", field }];
      if (now[field] === undefined) return [{ kind: "breaking", what: "removed", field }];
      return diffSchemaField(field, was[field], now[field], spend);
    });
}

/** For prompts and resource templates. */
export function diffOtherItem(before: Json, after: Json, spend: Spend): Change[] {
  const [was, now] = [withoutNulls(before), withoutNulls(after)];
  return keysOf(was, now)
    .filter((field) => differsAt(field, was, now))
    .flatMap((field) =>
      field === "arguments"
        ? diffSchemaField(field, argumentsAsSchema(was[field]), argumentsAsSchema(now[field]), spend)
        : changedField(field),
    );
}

function changedField(field: string): Change {
  const isProse = /^(annotations\.)?(description|title)$/.test(field);
  return isProse ? { kind: "wording", what: "reworded", field } : { kind: "additive", what: "field-changed", field };
}

/** Some servers write an absent field as null. */
function withoutNulls(fields: unknown): Json {
  return Object.fromEntries(Object.entries(fieldsOf(fields)).filter(([, value]) => value !== null));
}

/** A tool as a client understands it, so that declaring one of the protocol's defaults is no change. */
function withDefaults(tool: Json): Json {
  const declared = withoutNulls(tool.annotations);
  const isReadOnly = declared.readOnlyHint === true;
  const annotations = {
    ...declared,
    readOnlyHint: isReadOnly,
    // These two mean nothing on a read-only tool.
    destructiveHint: !isReadOnly && declared.destructiveHint !== false,
    idempotentHint: isReadOnly || declared.idempotentHint === true,
    openWorldHint: declared.openWorldHint !== false,
  };
  return {
    ...withoutNulls(tool),
    annotations,
    execution: { taskSupport: "forbidden", ...withoutNulls(tool.execution) },
    inputSchema: { type: "object", properties: {}, required: [], ...withoutNulls(tool.inputSchema) },
  };
}

function diffAnnotations(was: Json, now: Json): Change[] {
  return keysOf(was, now)
    .filter((hint) => differsAt(hint, was, now))
    .flatMap((hint): Change | [] => {
      const field = `annotations.${hint}`;
      if (hint === "readOnlyHint" && !now[hint]) return { kind: "escalating", what: "no-longer-read-only", field };
      if (hint === "destructiveHint" && now[hint]) return { kind: "escalating", what: "now-destructive", field };
      const followsReadOnly = was.readOnlyHint !== now.readOnlyHint && /^(destructive|idempotent)Hint$/.test(hint);
      if (followsReadOnly) return [];
      return { ...changedField(field), ...(typeof now[hint] === "boolean" && { detail: `now ${now[hint]}` }) };
    });
}

function diffSchemaField(field: string, was: unknown, now: unknown, spend: Spend): Change[] {
  const party = field === "outputSchema" ? "reader" : "caller";
  try {
    const differences = diffSchemas(was, now, party, spend);
    if (differences.length === 0) return [{ kind: "wording", what: "restated", field }];
    return differences.map(({ what, path, detail }) => ({
      kind: breaking(party)({ what, path }) ? "breaking" : what === "reworded" ? "wording" : "additive",
      what,
      field: field + path,
      detail,
    }));
  } catch (error) {
    if (error instanceof TooComplex) return [{ kind: "additive", what: "not-compared", field }];
    throw error;
  }
}

function argumentsAsSchema(list: unknown): Json {
  const named = listOr(list)
    .map(withoutNulls)
    .filter(({ name }) => typeof name === "string");
  return {
    properties: Object.fromEntries(named.map(({ name, required: _, ...prose }) => [name, prose])),
    required: named.filter(({ required }) => required === true).map(({ name }) => name),
  };
}
