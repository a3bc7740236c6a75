import { stringify as canonicalJson } from "safe-stable-stringify";
import { Document, isCollection, isPair, isScalar, type Pair, Scalar, visit } from "yaml";
import type { Capture } from "../../scoring/capture.ts";

// Written as escapes, so that a diff shows them and a terminal never obeys them.
const INVISIBLE = /[\u007f-\u009f\p{Cf}\p{Co}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\ufffe\uffff]/gu;
const PLAIN = /^[\w@][\w@ .:/+=-]*$/;

export function escapeInvisible(text: string): string {
  return text.replace(INVISIBLE, (character) =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );
}

/** YAML in which each finding, tool and score is one line, so that a diff reads as a list of what changed. */
export function toYaml(value: object): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === "string" && !PLAIN.test(scalar.value)) scalar.type = Scalar.QUOTE_DOUBLE;
    },
    Map(_, map, ancestors) {
      map.items = map.items.filter((pair) => !isEmptyDetails(pair));
      map.flow = ancestors.length > 3 && !holdsListOfMaps(map);
    },
    Seq(_, list, ancestors) {
      list.flow = ancestors.length > 3 && list.items.every(isScalar);
    },
  });
  return escapeInvisible(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
}

function isEmptyDetails({ key, value }: Pair): boolean {
  return isScalar(key) && key.value === "details" && isCollection(value) && value.items.length === 0;
}

function holdsListOfMaps(node: unknown): boolean {
  if (isPair(node)) return holdsListOfMaps(node.value);
  return isCollection(node) && node.items.some((item) => isCollection(item) || holdsListOfMaps(item));
}

export function captureToJson(capture: Capture): string {
  return `${escapeInvisible(canonicalJson(capture, null, 2) as string)}\n`;
}

/** JSON that is safe to print: what a terminal would obey or hide is written as an escape. */
export function json(value: unknown): string {
  return escapeInvisible(JSON.stringify(value, null, 2));
}
