import { z } from "zod";
import { aside, define, type Obstacle, type UnverifiedDefinition } from "./define.ts";

const lasting = (obstacle: Obstacle, sentence: string) => ({ obstacle, ...define({}, () => sentence) });
const passing = (obstacle: Obstacle, sentence: string) => ({ ...lasting(obstacle, sentence), transient: true });

const CONFINED = {
  redirect: "the endpoint redirects",
  "other-url": "the endpoint takes messages at another URL",
  "plain-http": "the URL is plain HTTP",
};

/** Reasons for not checking a remote endpoint. */
export const remoteObstacles = {
  "unverified.auth-wall": lasting("owner", "The endpoint asks for a credential, and the crawler has none."),
  "unverified.credential-rejected": lasting("owner", "The endpoint rejected the credential it was given."),
  "unverified.credential-confined": {
    obstacle: "owner",
    ...define(
      { because: z.enum(["redirect", "other-url", "plain-http"]) },
      ({ because }) => `A credential is sent only to its own endpoint, over HTTPS, and ${CONFINED[because]}.`,
    ),
  },
  "unverified.credential-withheld": passing(
    "crawler",
    "Its credential was not sent, because the crawler could not confirm its claim or read the credential.",
  ),
  "unverified.name-not-public": passing(
    "upstream",
    "The validating resolver does not know the host name, which may be private or new.",
  ),
  "unverified.payment-required": lasting("owner", "The endpoint asks for payment (HTTP 402)."),
  "unverified.needs-headers": lasting("owner", "The endpoint refuses requests without the headers that it declares."),
  "unverified.handshake-refused": lasting("owner", "The endpoint answers the handshake with a JSON-RPC error."),
  "unverified.not-mcp": lasting("owner", "The URL answers, but not with MCP."),
  "unverified.redirected": lasting("owner", "The URL redirects in a way that MCP clients do not follow."),
  "unverified.messages-elsewhere": lasting(
    "owner",
    "Its event stream names a message URL on another origin, which MCP clients refuse.",
  ),
  "unverified.redirect-loop": lasting("owner", "The URL redirects in a loop."),
  "unverified.bad-certificate": lasting("owner", "Nothing is sent over a connection whose TLS fails."),
  "unverified.tls-refused": {
    obstacle: "owner",
    transient: true,
    ...define(
      { code: z.string() },
      ({ code }) => `The server broke off the TLS handshake before its certificate could be judged${aside(code)}.`,
    ),
  },
  "unverified.bot-wall": passing("owner", "A bot filter stopped the crawler before the server saw it."),
  "unverified.forbidden": passing("owner", "The endpoint turned the crawler away without asking for a credential."),
  "unverified.rate-limited": passing("crawler", "The host asked the crawler to come back later."),
  "unverified.server-error": {
    obstacle: "owner",
    transient: true,
    ...define({ status: z.int() }, ({ status }) => `The endpoint answered with an error${aside(`HTTP ${status}`)}.`),
  },
  "unverified.stalled": passing("owner", "The endpoint took the connection, but did not finish its reply in time."),
  "unverified.connection-lost": passing("owner", "The connection broke before the endpoint had answered."),
  "unverified.metadata-unread": passing("owner", "Its OAuth metadata, or its issuer's, could not be fetched."),
  "unverified.no-handshake": lasting("owner", "No handshake has completed since it was last unreachable."),
  "unverified.url-template": lasting("owner", "The URL has placeholders without defaults, so it needs configuration."),
  "unverified.invalid-url": lasting("owner", "The listing does not give a valid http or https URL."),
  "unverified.private-address": passing("crawler", "The name leads to a private address, where the crawler stays out."),
  "unverified.our-network": passing("crawler", "The crawler's own network or resolver failed. The fault is ours."),
  "unverified.port-80-unproven": passing(
    "crawler",
    "Plain HTTP did not get through, but nothing in this run showed that the crawler's own network lets port 80 out.",
  ),
  "unverified.proxy": {
    obstacle: "crawler",
    transient: true,
    ...define(
      { cause: z.string().optional() },
      ({ cause }) => `It cannot be checked through this machine's proxy${aside(cause)}.`,
    ),
  },
  "unverified.open-endpoint": lasting(
    "crawler",
    "Its list is public and not every tool is read-only. We never call a tool, so we cannot tell whether calls are protected.",
  ),
} satisfies Record<string, UnverifiedDefinition>;
