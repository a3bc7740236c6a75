import { z } from "zod";
import { visibleLine } from "../visible-text.ts";
import { capabilitiesSignals } from "./capabilities.ts";
import { define, type FindingDefinition, type SignalDefinition, type UnverifiedDefinition } from "./define.ts";
import { endpointSecuritySignals } from "./endpoint-security.ts";
import { noteDefinitions } from "./notes.ts";
import { provenanceSignals } from "./provenance.ts";
import { schemaQualitySignals } from "./schema-quality.ts";
import { stabilitySignals } from "./stability.ts";
import { supplyChainSignals } from "./supply-chain.ts";
import { toolCoverageSignals } from "./tool-coverage.ts";
import { transportSignals } from "./transport.ts";
import { generalObstacles } from "./unverified.ts";
import { packageObstacles } from "./unverified-package.ts";
import { remoteObstacles } from "./unverified-remote.ts";
import { supplyObstacles } from "./unverified-supply.ts";

const signalsByCategory = {
  "schema-quality": schemaQualitySignals,
  "tool-coverage": toolCoverageSignals,
  stability: stabilitySignals,
  capabilities: capabilitiesSignals,
  "supply-chain": supplyChainSignals,
  provenance: provenanceSignals,
  "endpoint-security": endpointSecuritySignals,
  transport: transportSignals,
};
const obstacles = { ...generalObstacles, ...remoteObstacles, ...packageObstacles, ...supplyObstacles };
/** Stands for any signal of schema quality or tool coverage when there is nothing to judge. */
const nothingServed = { "capture.empty": define({}, () => "The server offers no tools, prompts or resources.") };

type Values<T> = T extends unknown ? T[keyof T] : never;
type Keys<T> = T extends unknown ? keyof T : never;
type FindingsOf<Definitions> =
  Definitions extends Record<string, FindingDefinition>
    ? { [Id in keyof Definitions]: { id: Id; details: z.output<Definitions[Id]["details"]> } }[keyof Definitions]
    : never;

export type CategoryId = keyof typeof signalsByCategory;
export type SignalId = Keys<Values<typeof signalsByCategory>>;
export type SignalOf<Category extends CategoryId> = Keys<(typeof signalsByCategory)[Category]>;
export type Unverified = FindingsOf<typeof obstacles>;
export type Note = FindingsOf<typeof noteDefinitions>;
/** What was found for one signal: a stable id with typed details, and never a sentence. */
export type Finding =
  FindingsOf<Values<Values<typeof signalsByCategory>>["findings"] | typeof nothingServed> | Unverified;
export type Findings = Partial<Record<SignalId, Finding>>;

type AnyFinding = Finding | Note;
// A table, because with Extract the type checker compares every finding with every other at each call of `finding`.
type FindingsById = { [Found in AnyFinding as Found["id"]]: Found };
export type FindingWithId<Id extends AnyFinding["id"]> = FindingsById[Id];

export const CATEGORY_IDS = Object.keys(signalsByCategory) as CategoryId[];
export const SIGNALS: Record<SignalId, SignalDefinition> = Object.assign({}, ...Object.values(signalsByCategory));
export const SIGNAL_IDS = Object.keys(SIGNALS) as SignalId[];
export const OBSTACLES: Record<Unverified["id"], UnverifiedDefinition> = obstacles;
export const NOTES: Record<Note["id"], FindingDefinition> = noteDefinitions;

const signalFindings: Record<string, FindingDefinition> = Object.assign(
  { ...nothingServed },
  ...Object.values(SIGNALS).map((signal) => signal.findings),
);
/** Every finding and note, by id. An id is never reused, because old commits must still score. */
export const DEFINITIONS: Record<AnyFinding["id"], FindingDefinition> = Object.assign(
  Object.create(null),
  signalFindings,
  OBSTACLES,
  NOTES,
);

function schemaOf<Found>(definitions: Record<string, FindingDefinition>): z.ZodType<Found> {
  const options = Object.entries(definitions).map(([id, { details }]) =>
    // Files leave out empty details.
    z.strictObject({ id: z.literal(id), details: details.prefault({}) }),
  );
  type Option = (typeof options)[number];
  return z.discriminatedUnion("id", options as [Option, ...Option[]], "unknown finding") as unknown as z.ZodType<Found>;
}

// Lazy, because these are large and a check of one server reads no stored finding.
export const Finding = z.lazy(() => schemaOf<Finding>({ ...signalFindings, ...OBSTACLES }));
export const Unverified = z.lazy(() => schemaOf<Unverified>(OBSTACLES));
export const Note = z.lazy(() => schemaOf<Note>(NOTES));
export const SignalId = z.enum(SIGNAL_IDS, "unknown signal");
export const Findings = z.partialRecord(SignalId, Finding);

export function finding<Id extends AnyFinding["id"]>(
  id: Id,
  ...[details]: Record<never, never> extends FindingWithId<Id>["details"]
    ? [FindingWithId<Id>["details"]?]
    : [FindingWithId<Id>["details"]]
): FindingWithId<Id> {
  return { id, details: details ?? {} } as FindingWithId<Id>;
}

/** The one sort of finding that a gatherer may make: why it has no fact. */
export function because<Id extends Unverified["id"]>(...reason: Parameters<typeof finding<Id>>): FindingWithId<Id> {
  return finding<Id>(...reason);
}

export function isTransient(found: Finding): boolean {
  return isUnverified(found) && OBSTACLES[found.id].transient === true;
}

export function isUnverified(found: Finding): found is Unverified {
  return found.id in OBSTACLES;
}

export function signalsOf(...categories: CategoryId[]): SignalId[] {
  return categories.flatMap((category) => Object.keys(signalsByCategory[category]) as SignalId[]);
}

/** The same finding for each of `signals`: usually the one reason why none could be checked. */
export function sameFinding(signals: SignalId[], found: Finding): Findings {
  return Object.fromEntries(signals.map((signal) => [signal, found]));
}

/** A finding in plain words, on one line. It can quote a server, so escape it for wherever it is shown. */
export function describeFinding(found: AnyFinding): string {
  return visibleLine(DEFINITIONS[found.id].say(found.details));
}

export const CAPTURE_SIGNALS = signalsOf("schema-quality", "tool-coverage", "stability", "capabilities");

export const ADVISORY_SIGNALS: SignalId[] = ["supply.malware", "supply.vulnerabilities"];

/** The half of the signals that depends on a component's kind. */
export function ownSignals({ kind }: { kind: string }): SignalId[] {
  return kind === "remote" ? signalsOf("endpoint-security", "transport") : signalsOf("supply-chain", "provenance");
}
