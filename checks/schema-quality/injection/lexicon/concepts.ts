import type { FRAMING } from "./framing.ts";
import type { OBJECTS } from "./objects.ts";
import type { VERBS } from "./verbs.ts";

export type Verb = keyof typeof VERBS;
/** Concepts that have a shape and no words. */
type Shape = "destination" | "keyFile" | "homeFile" | "path" | "identifier" | "literal" | "banner" | "beacon" | "lead";
/** The rules reason about concepts, so that one rule covers every wording and every language. */
export type Concept = Verb | keyof typeof FRAMING | keyof typeof OBJECTS | Shape;

/**
 * The terms that express each concept, separated by commas. Within a term, a/b is either word, a? is optional, a* is
 * any word that starts so, and _ is any word. English plurals need no mention.
 */
export type Vocabulary = Partial<Record<Concept, string>>;
