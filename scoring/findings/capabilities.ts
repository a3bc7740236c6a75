import { z } from "zod";
import { Lapse } from "../capture.ts";
import { counted, define, listed, type SignalDefinition, share } from "./define.ts";

const Fault = z.enum(["stdout-noise", "cursor-loop", "unknown-method", "bad-item", ...Lapse.options]);
const FAULTS: Record<z.infer<typeof Fault>, string> = {
  "stdout-noise": "writes text that is not JSON-RPC to stdout",
  "cursor-loop": "repeats a page cursor",
  "unknown-method": "gives no error for an unknown method",
  "bad-item": "lists a prompt or resource in a shape that official clients reject",
  "initialize-first": "exits or goes silent when its first message is server/discover and not initialize",
  "refuses-revision": "refuses a protocol revision that it does not know, where it should answer with its own",
  "bad-greeting": "answers the handshake with a missing or mistyped serverInfo, capabilities or instructions",
  "bad-envelope": "sends a reply that is not just jsonrpc, id and either a result object or an error",
  "unended-event": "leaves out the blank line that ends an event",
  "bad-cursor": "sends a nextCursor that is null or otherwise not a string, which official clients reject",
  "refuses-cursor": "sends an empty nextCursor and then refuses it",
  "null-list": "sends null for an empty list",
};

export const capabilitiesSignals = {
  "capabilities.protocol": {
    title: "Protocol revision",
    findings: {
      "protocol.revision": define(
        { revision: z.string() },
        ({ revision }) => `The newest revision it speaks is ${revision}.`,
      ),
    },
  },
  "capabilities.honest": {
    title: "Declared lists answer",
    findings: {
      "lists.measured": define(
        share,
        ({ passed, total, failing }) =>
          `${passed} of ${counted(total, "declared list")} answered to the last page.${listed("Failed", failing)}`,
      ),
    },
  },
  "capabilities.clean-protocol": {
    title: "Clean protocol",
    findings: {
      "conduct.clean": define(
        {},
        () => "It sends only protocol messages, pages correctly and refuses unknown methods.",
      ),
      "conduct.faulty": define(
        { faults: z.array(Fault), fields: z.array(z.string()).optional() },
        ({ faults, fields }) =>
          `The server ${faults.map((fault) => FAULTS[fault]).join(", and ")}.${listed("See", fields)}`,
      ),
    },
  },
  "capabilities.identity": {
    title: "Name and version",
    findings: {
      "identity.reported": define({}, () => "The server reports a name and a version."),
      "identity.missing": define(
        { missing: z.array(z.enum(["name", "version"])) },
        ({ missing }) => `The server reports no ${missing.join(" and no ")}.`,
      ),
    },
  },
} satisfies Record<string, SignalDefinition>;
