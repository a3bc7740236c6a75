import { z } from "zod";
import { define, listed, outOf, type SignalDefinition, share } from "./define.ts";

const shareOf = (noun: string, passing: [string, string], label: string) =>
  define(share, ({ passed, total, failing }) =>
    total === 0
      ? `There are no ${noun}s to judge.`
      : `${outOf(passed, total, noun, passing)}.${listed(label, failing)}`,
  );

export const toolCoverageSignals = {
  "tools.described": {
    title: "Tools are described",
    findings: { "described.measured": shareOf("definition", ["has a description", "have a description"], "Missing") },
  },
  "tools.params-described": {
    title: "Parameters are described",
    findings: {
      "params.measured": shareOf("parameter", ["is typed and described", "are typed and described"], "Lacking"),
    },
  },
  "tools.valid-schema": {
    title: "Valid names and schemas",
    findings: {
      "validity.measured": define(
        { ...share, fields: z.array(z.string()).optional() },
        ({ passed, total, failing, fields }) =>
          `${outOf(passed, total, "definition", ["has", "have"])} a valid, unique name and a shape that clients accept.${listed("Faulty", fields ?? failing)}`,
      ),
    },
  },
  "tools.annotated": {
    title: "Safety annotations",
    findings: {
      "annotations.measured": shareOf(
        "tool",
        ["says whether it is read-only or destructive", "say whether they are read-only or destructive"],
        "Lacking, or at odds with their own words",
      ),
    },
  },
  "tools.output-schema": {
    title: "Output schemas",
    findings: {
      "output-schema.measured": shareOf("tool", ["describes its output", "describe their output"], "Missing"),
    },
  },
} satisfies Record<string, SignalDefinition>;
