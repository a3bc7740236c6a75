import { z } from "zod";
import { Change, describeChange } from "../change.ts";
import { Day } from "../days.ts";
import {
  Count,
  counted,
  define,
  defineClock,
  defineSetback,
  lessUnseen,
  listed,
  type SignalDefinition,
  unseen,
} from "./define.ts";

// `since` starts the clock: a remote's first capture or last event, or a package's first release.
const quiet = { since: Day, unseen };
const event = { ...quiet, changes: z.array(Change) };
/** Kept under an event that a dispute could undo: what stood before it, newest first. A quiet start has no changes. */
const earlier = z.array(z.strictObject(event)).optional();
const release = { since: Day, comparedWith: z.string().optional() };
const releaseEvent = { since: Day, comparedWith: z.string(), changes: z.array(Change) };

/** How many of the earlier capture's tools, prompts and templates broke. Absent when the comparison was not whole. */
const Extent = z.strictObject({ broken: Count.optional(), total: Count.optional() });
export type Extent = z.infer<typeof Extent>;
/** An earlier break, or without an extent the start of the clock, counted back from `since`. */
const Setback = Extent.extend({ daysBefore: Count });
export type Setback = z.infer<typeof Setback>;

const touches = ({ broken, total }: Extent) =>
  broken && total ? ` It affects ${broken} of ${counted(total, "definition")}.` : "";
const examples = (changes: Change[]) => listed("Changes", changes.slice(0, 3).map(describeChange));
const against = (comparedWith: string | undefined) =>
  comparedWith ? `since ${comparedWith}` : "because there is no earlier release";

export const stabilitySignals = {
  "stability.no-breaking-change": {
    title: "Breaking changes",
    findings: {
      "breaking.none": defineClock(
        quiet,
        ({ since, unseen: days }) => `No breaking change in the captures since ${since}.${lessUnseen(days)}`,
      ),
      "breaking.event": defineSetback(
        { ...event, ...Extent.shape, earlier: z.array(Setback).optional() },
        ({ since, changes, ...extent }) =>
          `A breaking change was seen on ${since}.${touches(extent)}${examples(changes)}`,
      ),
      "breaking.compatible-release": defineClock(
        release,
        ({ comparedWith }) => `No breaking change ${against(comparedWith)}.`,
      ),
      "breaking.announced": defineClock(
        releaseEvent,
        ({ comparedWith, changes }) =>
          `The version number announces the breaking changes since ${comparedWith}.${examples(changes)}`,
      ),
      "breaking.unannounced": define(
        { ...releaseEvent, ...Extent.shape },
        ({ comparedWith, changes, ...extent }) =>
          `It breaks callers of ${comparedWith}, and the version number does not say so.${touches(extent)}${examples(changes)}`,
      ),
    },
  },
  "stability.no-escalation": {
    title: "Tools gaining power",
    findings: {
      "escalation.none": defineClock(
        quiet,
        ({ since, unseen: days }) => `No tool has gained power in the captures since ${since}.${lessUnseen(days)}`,
      ),
      "escalation.event": defineSetback(
        { ...event, earlier },
        ({ since, changes }) => `A tool gained power on ${since}.${examples(changes)}`,
      ),
      "escalation.none-in-release": defineClock(
        release,
        ({ comparedWith }) => `No tool has gained power ${against(comparedWith)}.`,
      ),
      "escalation.in-release": define(
        releaseEvent,
        ({ comparedWith, changes }) => `A tool has gained power since ${comparedWith}.${examples(changes)}`,
      ),
    },
  },
  "stability.versioned-change": {
    title: "Versioning of changes",
    findings: {
      "versioning.kept": defineClock(
        quiet,
        ({ since, unseen: days }) =>
          `No change without a new version in the captures since ${since}.${lessUnseen(days)}`,
      ),
      "versioning.silent-change": defineSetback(
        event,
        ({ since, changes }) =>
          `Definitions changed on ${since} under an unchanged server version.${examples(changes)}`,
      ),
      "versioning.matches-package": defineClock(quiet, () => "The server reports its package's version."),
      "versioning.differs-from-package": define(
        { reported: z.string().optional(), expected: z.string() },
        ({ reported, expected }) => `The package is ${expected}, but the server reports ${reported ?? "no version"}.`,
      ),
    },
  },
} satisfies Record<string, SignalDefinition>;
