import { z } from "zod";
import { counted, define, listed, type SignalDefinition, share } from "./define.ts";

const shareOf = (noun: string, passing: string, label: string) =>
  define(share, ({ passed, total, failing }) =>
    total === 0
      ? `There are no ${noun}s to judge.`
      : `${passed} of ${counted(total, noun)} ${passing}.${listed(label, failing)}`,
  );

export const toolCoverageSignals = {
  "tools.described": {
    title: "Tools are described",
    findings: { "described.measured": shareOf("definition", "have a description", "Missing") },
  },
  "tools.params-described": {
    title: "Parameters are described",
    findings: { "params.measured": shareOf("parameter", "are typed and described", "Lacking") },
  },
  "tools.valid-schema": {
    title: "Valid names and schemas",
    findings: {
      "validity.measured": define(
        { ...share, fields: z.array(z.string()).optional() },
        ({ passed, total, failing, fields }) =>
          `${passed} of ${counted(total, "definition")} have a valid, unique name and a shape that clients accept.${listed("Faulty", fields ?? failing)}`,
      ),
    },
  },
  "tools.annotated": {
    title: "Safety annotations",
    findings: {
      "annotations.measured": shareOf(
        "tool",
        "say whether they are read-only or destructive",
        "Lacking, or at odds with their own words",
      ),
    },
  },
  "tools.output-schema": {
    title: "Output schemas",
    findings: { "output-schema.measured": shareOf("tool", "describe their output", "Missing") },
  },
} satisfies Record<string, SignalDefinition>;
