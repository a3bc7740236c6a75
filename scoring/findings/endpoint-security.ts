import { z } from "zod";
import { aside, Count, define, type SignalDefinition } from "./define.ts";

const tlsFault = (sentence: string) => define({ code: z.string() }, ({ code }) => `${sentence}${aside(code)}.`);

const OAUTH_FAULTS = {
  "no-metadata": "it publishes no protected resource metadata",
  "other-resource": "its metadata describes another resource",
  "no-issuer": "its metadata names no authorization server",
  "no-issuer-metadata": "its authorization server publishes no metadata that a client can fetch",
  "other-issuer": "its authorization server's metadata names another issuer",
  "no-endpoints": "its authorization server names no authorization or token endpoint",
  insecure: "its OAuth metadata leads to plain HTTP",
  "no-pkce": "its authorization server does not offer PKCE with S256",
};
export type OAuthFault = keyof typeof OAUTH_FAULTS;
const oauthFault = { fault: z.enum(Object.keys(OAUTH_FAULTS) as OAuthFault[]) };

/** Only `check` and `audit --live` give these, for a server on the user's own machine. */
export const loopbackNoteDefinitions = {
  "note.origin-accepted": define(
    {},
    () => "It accepts a request with a foreign Origin, which the specification forbids: a web page could reach it.",
  ),
  "note.origin-refused": define({}, () => "It refuses a request with a foreign Origin, as the specification requires."),
  "note.origin-unchecked": define({}, () => "Whether it refuses a foreign Origin could not be checked."),
  "note.oauth-valid": define({}, () => "It publishes valid OAuth metadata."),
  "note.oauth-fault": define(
    oauthFault,
    ({ fault }) => `A client cannot sign in with OAuth, because ${OAUTH_FAULTS[fault]}.`,
  ),
  "note.oauth-unread": define({}, () => "Its OAuth metadata, or its issuer's, could not be fetched."),
};

export const endpointSecuritySignals = {
  "endpoint.tls": {
    title: "TLS",
    findings: {
      "tls.valid": define({}, () => "The certificate is valid, over TLS 1.2 or later."),
      "tls.expired": tlsFault("The certificate has expired or is not valid yet"),
      "tls.wrong-name": tlsFault("The certificate is for another host name"),
      "tls.untrusted": tlsFault("The certificate is not from an authority that clients trust"),
      "tls.incomplete-chain": tlsFault("The server leaves out an intermediate certificate, which MCP clients need"),
      "tls.obsolete": tlsFault("The server offers nothing newer than TLS 1.1"),
      "tls.absent": define({}, () => "The endpoint does not speak TLS."),
    },
  },
  "endpoint.authorization": {
    title: "Authorization",
    findings: {
      "authorization.oauth": define(
        { issuer: z.string() },
        ({ issuer }) => `It publishes valid OAuth metadata, and ${issuer} offers PKCE.`,
      ),
      "authorization.gated": define(oauthFault, ({ fault }) => `It asks for a credential, but ${OAUTH_FAULTS[fault]}.`),
      "authorization.open-read-only": define({}, () => "Its list is public, and every tool is declared read-only."),
    },
  },
  "endpoint.https": {
    title: "HTTPS only",
    findings: {
      "https.refused": define({}, () => "Plain HTTP is refused."),
      "https.redirected": define({}, () => "Plain HTTP is redirected to HTTPS."),
      "https.not-enforced": define({}, () => "The endpoint also answers over plain HTTP."),
      "https.plaintext-endpoint": define({}, () => "The endpoint's URL is plain HTTP."),
      "https.downgrade": define(
        { location: z.string() },
        ({ location }) => `The endpoint redirects to plain HTTP, at ${location}.`,
      ),
    },
  },
  "endpoint.dnssec": {
    title: "DNSSEC",
    findings: {
      "dnssec.validated": define({}, () => "A validating resolver authenticates the host name."),
      "dnssec.unsigned": define({}, () => "The host name is not protected by DNSSEC."),
      "dnssec.broken": define({}, () => "The zone is signed, but its signatures do not validate."),
    },
  },
  "endpoint.hsts": {
    title: "HSTS",
    findings: {
      "hsts.set": define(
        { maxAge: Count },
        ({ maxAge }) => `Strict-Transport-Security is set, with a max-age of ${maxAge} seconds.`,
      ),
      "hsts.absent": define({}, () => "No Strict-Transport-Security header is in effect."),
      "hsts.invalid": define(
        { header: z.string() },
        ({ header }) => `Clients ignore this Strict-Transport-Security header: ${header}`,
      ),
    },
  },
} satisfies Record<string, SignalDefinition>;
