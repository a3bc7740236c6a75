import { CORE_SCHEMA, load } from "js-yaml";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { InputError } from "./input-error.ts";

const MAX_ALIASES = 100;
/** js-yaml counts aliases and not what they expand to, so it gets only as many as cannot expand far. */
const FEW_ALIASES = 16;

/** Reads YAML against a schema. A fault is an InputError that names the file, the line and the cause. */
export function parseYaml<Schema extends z.ZodType>(text: string, schema: Schema, file: string): z.output<Schema> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const faultAt = (offset: number, cause: string) =>
    new InputError(cause, { file, line: lineCounter.linePos(offset).line });

  const [syntaxError] = document.errors;
  if (syntaxError) {
    const hint = /^ *\t/m.test(text) ? "; YAML must be indented with spaces, not tabs" : "";
    throw faultAt(syntaxError.pos[0], syntaxError.message + hint);
  }

  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    throw faultAt(0, (error as Error).message);
  }

  // An empty file is an absent value, so that a schema's default applies to it.
  const result = schema.safeParse(value ?? undefined);
  if (result.success) return result.data;
  const { path, cause } = explain(result.error.issues[0] as z.core.$ZodIssue);
  throw faultAt(offsetOf(document, path), path.length > 0 ? `${path.join(".")}: ${cause}` : cause);
}

/** For our own files. js-yaml is 12 times faster, so it reads first. Only a faulty file is read again, for its line. */
export function parseOwnYaml<Schema extends z.ZodType>(text: string, schema: Schema, file: string): z.output<Schema> {
  try {
    return schema.parse(load(text, { schema: CORE_SCHEMA, maxAliases: FEW_ALIASES }));
  } catch {
    return parseYaml(text, schema, file);
  }
}

function explain(issue: z.core.$ZodIssue): { path: PropertyKey[]; cause: string } {
  if (issue.code === "unrecognized_keys") {
    return { path: [...issue.path, ...issue.keys.slice(0, 1)], cause: "unknown key" };
  }
  if (issue.code === "invalid_key") return { path: issue.path, cause: issue.issues[0]?.message ?? issue.message };
  return {
    path: issue.path,
    cause: issue.message.replace(/^Invalid input: /, "").replace("received undefined", "but it is missing"),
  };
}

/** Where the deepest part of `path` that exists starts. */
export function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
      : undefined;
    const marker = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return offset;
}
