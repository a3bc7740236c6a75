import { z } from "zod";
import { Day } from "../days.ts";
import { define, defineClock, lessUnseen, type SignalDefinition, unseen } from "./define.ts";

const transport = z.enum(["streamable-http", "sse", "stdio"]);

export const transportSignals = {
  "transport.kind": {
    title: "Transport",
    findings: {
      "transport.spoken": define({ transport }, (details) => `A handshake completed over ${details.transport}.`),
    },
  },
  "transport.as-declared": {
    title: "Works as declared",
    findings: {
      "declaration.met": define({}, () => "The handshake completes at the declared URL, over the declared transport."),
      "declaration.other-transport": define(
        { declared: transport, spoken: transport },
        ({ declared, spoken }) => `The listing declares ${declared}, but the endpoint speaks ${spoken}.`,
      ),
      "declaration.moved": define(
        { location: z.string() },
        ({ location }) => `The declared URL redirects to ${location}.`,
      ),
      "declaration.not-mcp": define({}, () => "The declared URL answers, but not with MCP."),
    },
  },
  "transport.uptime": {
    title: "Uptime",
    findings: {
      "uptime.running": defineClock(
        { since: Day, unseen },
        ({ since, unseen: days }) =>
          `It has completed handshakes since ${since}, with no outage seen.${lessUnseen(days)}`,
      ),
    },
  },
} satisfies Record<string, SignalDefinition>;
