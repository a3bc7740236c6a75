import { unescape as percentDecode } from "node:querystring";
import { dialectOf } from "./dialects.ts";
import { isRecord, type Json } from "./served.ts";

/** What a reference such as `#/$defs/node` points at within `root`. */
export function resolvePointer(root: unknown, reference: string): unknown {
  if (reference !== "#" && !reference.startsWith("#/")) return undefined;
  let node = root;
  for (const step of percentDecode(reference).split("/").slice(1)) {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    if (typeof node !== "object" || node === null || !Object.hasOwn(node, key)) return undefined;
    node = (node as Json)[key];
  }
  return node;
}

/**
 * The path to what makes a schema invalid in the dialect that it declares, or to a reference that does not resolve
 * inside it; undefined for a valid one. Nothing is fetched, and no pattern is compiled.
 */
export function schemaFault(root: unknown): string[] | undefined {
  if (!isRecord(root)) return [];
  const dialect = dialectOf(root.$schema);
  if (!dialect) return ["$schema"];
  const at = (node: Json, keyword: string) => [...(pathTo(node, root) ?? []), keyword];

  // Each subschema, with the schema that its pointers start from. A Map also visits what is added on the way.
  const subschemas = new Map<unknown, unknown>([[root, root]]);
  const resources = new Map<string, unknown>();
  const anchors = new Set<unknown>();
  const byName: [node: Json, base: unknown][] = [];
  for (const [node, outerBase] of subschemas) {
    if (!isRecord(node)) continue;
    const id = typeof node.$id === "string" ? node.$id : "#";
    const base = id.startsWith("#") ? outerBase : node;
    if (base === node) resources.set(id.replace(/#$/, ""), node);
    for (const anchor of [id.slice(1), node.$anchor, node.$dynamicAnchor]) anchors.add(anchor);

    for (const [keyword, value] of Object.entries(node)) {
      const verdict = dialect.get(keyword)?.(value) ?? true;
      if (verdict === false || (verdict !== true && !verdict.every(isSchema))) return at(node, keyword);
      if (verdict !== true) for (const child of verdict) subschemas.set(child, base);
    }
    if (typeof node.$ref !== "string") continue;
    // A pointer may lead under a keyword that the dialect does not know, such as $defs in draft-07.
    const target = resolvePointer(base, node.$ref);
    if (target === undefined) byName.push([node, base]);
    else if (!isSchema(target)) return at(node, "$ref");
    else if (!subschemas.has(target)) subschemas.set(target, base);
  }

  const dangling = byName.find(([node, base]) => {
    const [address = "", fragment = ""] = String(node.$ref).split("#");
    // The meta-schemas are built into every validator.
    if (address !== "" && dialectOf(address)) return false;
    const resource = address === "" ? base : resources.get(address);
    return resource === undefined || (!anchors.has(fragment) && resolvePointer(resource, `#${fragment}`) === undefined);
  });
  return dangling && at(dangling[0], "$ref");
}

const isSchema = (value: unknown) => typeof value === "boolean" || isRecord(value);

function pathTo(target: Json, node: unknown): string[] | undefined {
  if (node === target) return [];
  for (const [key, child] of typeof node === "object" && node ? Object.entries(node) : []) {
    const rest = pathTo(target, child);
    if (rest) return [key, ...rest];
  }
  return undefined;
}
