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
 * Whether a schema is valid in the dialect that it declares, with every reference resolving inside it.
 * Nothing is fetched, and no pattern is compiled.
 */
export function isValidSchema(root: unknown): boolean {
  const dialect = isRecord(root) && dialectOf(root.$schema);
  if (!dialect) return false;

  // Each subschema, with the schema that its pointers start from. A Map also visits what is added on the way.
  const subschemas = new Map<unknown, unknown>([[root, root]]);
  const resources = new Map<string, unknown>();
  const anchors = new Set<unknown>();
  const byName: [reference: string, base: unknown][] = [];
  for (const [node, outerBase] of subschemas) {
    if (typeof node === "boolean") continue;
    if (!isRecord(node)) return false;
    const id = typeof node.$id === "string" ? node.$id : "#";
    const base = id.startsWith("#") ? outerBase : node;
    if (base === node) resources.set(id.replace(/#$/, ""), node);
    for (const anchor of [id.slice(1), node.$anchor, node.$dynamicAnchor]) anchors.add(anchor);

    for (const [keyword, value] of Object.entries(node)) {
      const verdict = dialect.get(keyword)?.(value) ?? true;
      if (verdict === false) return false;
      if (verdict !== true) for (const child of verdict) subschemas.set(child, base);
    }
    if (typeof node.$ref !== "string") continue;
    // A pointer may lead under a keyword that the dialect does not know, such as $defs in draft-07.
    const target = resolvePointer(base, node.$ref);
    if (target === undefined) byName.push([node.$ref, base]);
    else if (!subschemas.has(target)) subschemas.set(target, base);
  }

  return byName.every(([reference, base]) => {
    const [address = "", fragment = ""] = reference.split("#");
    // The meta-schemas are built into every validator.
    if (address !== "" && dialectOf(address)) return true;
    const resource = address === "" ? base : resources.get(address);
    return resource !== undefined && (anchors.has(fragment) || resolvePointer(resource, `#${fragment}`) !== undefined);
  });
}
