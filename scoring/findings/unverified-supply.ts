import { z } from "zod";
import { aside, define, type UnverifiedDefinition } from "./define.ts";

/** Reasons for not checking a package's advisories, provenance or repository. */
export const supplyObstacles = {
  "unverified.advisory-unreadable": {
    obstacle: "upstream",
    transient: true,
    ...define({ id: z.string() }, ({ id }) => `The advisory ${id} matches, but could not be read.`),
  },
  "unverified.advisory-query-refused": {
    obstacle: "upstream",
    transient: true,
    ...define({ package: z.string() }, (details) => `The advisory database refused to look up ${details.package}.`),
  },
  "unverified.bundled-namesake": {
    obstacle: "owner",
    ...define(
      { package: z.string() },
      (details) =>
        `It bundles ${details.package} as its own code, but a published package of that name and version has an advisory.`,
    ),
  },
  "unverified.cap-lifted": {
    obstacle: "owner",
    ...define({}, () => "The advisory that capped it no longer matches, but part of its contents cannot be checked."),
  },
  "unverified.mirror-lacks-provenance": {
    obstacle: "upstream",
    transient: true,
    ...define({}, () => "The registry that was asked is a mirror without signatures or attestations."),
  },
  "unverified.trust-root-stale": {
    obstacle: "upstream",
    transient: true,
    ...define({}, () => "Sigstore's current keys could not be fetched, and the built-in ones do not verify it."),
  },
  "unverified.signer-unknown": {
    obstacle: "crawler",
    ...define({}, () => "It is signed with a key, or by an authority, that the crawler has no way to check."),
  },
  "unverified.signature-format": {
    obstacle: "crawler",
    ...define({}, () => "Its signature is in a form that the crawler cannot read."),
  },
  "unverified.no-token": {
    obstacle: "crawler",
    transient: true,
    ...define({}, () => "Reading GitHub needs a token in GITHUB_TOKEN, and this run had none that GitHub accepted."),
  },
  "unverified.repository-host": {
    obstacle: "crawler",
    ...define(
      { host: z.string() },
      ({ host }) => `The crawler reads repositories on GitHub and GitLab, and this one is elsewhere${aside(host)}.`,
    ),
  },
  "unverified.license-unrecognised": {
    obstacle: "owner",
    ...define(
      { declared: z.string().optional() },
      ({ declared }) => `Its licence is not given in a form that can be identified${aside(declared)}.`,
    ),
  },
  "unverified.unpublished": { obstacle: "owner", ...define({}, () => "This must wait for publication.") },
  "unverified.no-release-date": {
    obstacle: "upstream",
    ...define({}, () => "Neither its registry nor a repository says when it last changed."),
  },
} satisfies Record<string, UnverifiedDefinition>;
