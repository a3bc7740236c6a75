import { type JSONVisitor, printParseErrorCode, visit } from "jsonc-parser";
import { LineCounter, parseDocument as parseYamlText } from "yaml";
import { InputError } from "../../scoring/input-error.ts";
import { offsetOf } from "../../scoring/parse-yaml.ts";

const MAX_NESTING = 200;
/** Deep enough for a variable of a server in a project of Claude Code. */
const DEEPEST_LOCATED_KEY = 7;
const MAX_ALIASES = 100;

/** A parsed file that can say where its values stand. Its errors never quote it, because it may hold secrets. */
export interface Document {
  /** Undefined for a file that is empty, or holds only comments. */
  value: unknown;
  /** The line of the deepest key of `path` that can be found. */
  lineOf(path: PropertyKey[]): number | undefined;
}

const keyOf = (path: PropertyKey[]) => JSON.stringify(path.map(String));

export async function parseDocument(text: string, file: string): Promise<Document> {
  if (/\.ya?ml$/i.test(file)) return parseYamlDocument(text, file);
  const isToml = /\.toml$/i.test(file) || /^\[mcp_servers[.\]]/m.test(text);
  return isToml ? parseTomlDocument(text, file) : parseJsonDocument(text, file);
}

function parseYamlDocument(text: string, file: string): Document {
  const lineCounter = new LineCounter();
  const document = parseYamlText(text, { lineCounter, merge: true, logLevel: "silent" });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const [error] = document.errors;
  if (error) {
    throw new InputError(`not valid YAML: ${error.code.toLowerCase().replaceAll("_", " ")}`, {
      file,
      line: lineAt(error.pos[0]),
    });
  }
  try {
    return { value: document.toJS({ maxAliasCount: MAX_ALIASES }), lineOf: (path) => lineAt(offsetOf(document, path)) };
  } catch {
    throw new InputError(`not valid YAML: an alias is unknown, or there are more than ${MAX_ALIASES}`, {
      file,
      line: 1,
    });
  }
}

/** JSON, with the comments and trailing commas that editors allow. Of a repeated key the last counts, as in clients. */
export function parseJsonDocument(text: string, file: string): Document {
  const lines = new Map<string, number>();
  const top: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [top];
  let key = "";

  const add = (value: unknown) => {
    const parent = open.at(-1) ?? top;
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const enter = (container: (typeof open)[number], line: number) => {
    add(container);
    if (open.push(container) > MAX_NESTING) {
      throw new InputError(`nested more than ${MAX_NESTING} levels deep`, { file, line: line + 1 });
    }
  };
  const visitor: JSONVisitor = {
    // Without a prototype, a key named __proto__ is a key like any other.
    onObjectBegin: (_offset, _length, line) => enter(Object.create(null), line),
    onArrayBegin: (_offset, _length, line) => enter([], line),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onLiteralValue(value, _offset, _length, line, _column, pathOf) {
      add(value);
      if (/^(args|command)$/.test(key) && Array.isArray(open.at(-1))) lines.set(keyOf(pathOf()), line + 1);
    },
    onObjectProperty(name, _offset, _length, line, _column, pathOf) {
      key = name;
      if (open.length - 1 <= DEEPEST_LOCATED_KEY) lines.set(keyOf([...pathOf(), name]), line + 1);
    },
    onError(code, _offset, _length, line, column) {
      const cause = printParseErrorCode(code)
        .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
        .toLowerCase();
      throw new InputError(`not valid JSON: ${cause} at column ${column + 1}`, { file, line: line + 1 });
    },
  };
  visit(text, visitor, { allowTrailingComma: true, allowEmptyContent: true });
  return { value: top[0], lineOf: (path) => deepest(path, (part) => lines.get(keyOf(part))) };
}

export async function parseTomlDocument(text: string, file: string): Promise<Document> {
  const { parse, TomlError } = await import("smol-toml");
  let value: unknown;
  try {
    value = parse(text, { maxDepth: MAX_NESTING, integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the lines around the fault.
    const cause = error.message.split("\n", 1).join().replace("Invalid TOML document: ", "");
    throw new InputError(`not valid TOML: ${cause} at column ${error.column}`, { file, line: error.line });
  }
  const lines = keyLines(text);
  return { value, lineOf: (path) => deepest(path, (part) => lines.get(part.join(".").replace(/\s/g, ""))) };
}

/** The parser keeps no positions, so tables and keys are found by how their lines start. */
function keyLines(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  let table = "";
  for (const [index, line] of text.split("\n").entries()) {
    const [, header, key] = /^(?:\[+([^[\]]+)\]|([^=#]+)=)/.exec(line.replace(/["'\s]/g, "")) ?? [];
    if (header) table = header;
    const path = key ? `${table && `${table}.`}${key}` : table;
    if (!lines.has(path)) lines.set(path, index + 1);
  }
  return lines;
}

function deepest(path: PropertyKey[], find: (part: PropertyKey[]) => number | undefined): number | undefined {
  return path.length === 0 ? undefined : (find(path) ?? deepest(path.slice(0, -1), find));
}
