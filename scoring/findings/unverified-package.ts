import { z } from "zod";
import { aside, define, listed, type UnverifiedDefinition } from "./define.ts";

const names = z.array(z.string());

const ARCHIVE_FAULTS = {
  "escaping-path": "holds a path that leads out of it",
  link: "holds a link that leads out of it",
  expansion: "expands past the crawler's limit",
  corrupt: "cannot be read",
};

const SANDBOX_FAULTS = {
  "not-linux": ["The sandbox needs Linux", "Run the crawl on Linux, in a virtual machine if need be"],
  "missing-program": ["A program that the sandbox needs is missing", "Install bubblewrap and util-linux"],
  "no-namespaces": [
    "This machine does not let bubblewrap create namespaces",
    "On Ubuntu 24.04 or later, run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0",
  ],
  "canary-failed": ["The sandbox failed its self-test", "Run mcp-trust doctor to see why"],
};

const SANDBOX_LACKS = {
  network: "the network",
  "writable-files": "to write outside its home folder",
  "install-scripts": "its install scripts, which are never run",
  program: "another program",
};

const SANDBOX_LIMITS = {
  memory: "used more memory",
  processes: "started more processes",
  disk: "wrote more to disk",
  output: "printed more",
  cpu: "used more processor time",
};

const keyOf = <Key extends string>(table: Record<Key, unknown>) => z.enum(Object.keys(table) as Key[]);

const lookingUp = {
  "unverified.unsupported-kind": {
    obstacle: "crawler",
    ...define({ type: z.string() }, ({ type }) => `The crawler cannot check packages from ${type}.`),
  },
  "unverified.invalid-name": {
    obstacle: "owner",
    ...define({}, () => "The listing's identifier is not valid for its package registry."),
  },
  "unverified.version-missing": {
    obstacle: "owner",
    ...define({ version: z.string() }, ({ version }) => `The package exists, but has no version ${version}.`),
  },
  "unverified.quarantined": {
    obstacle: "owner",
    ...define({}, () => "Its registry has quarantined it, and serves none of its files."),
  },
  "unverified.private-or-missing": {
    obstacle: "owner",
    transient: true,
    ...define({}, () => "Its registry refuses access, so it is either private or deleted."),
  },
  "unverified.absence-unproven": {
    obstacle: "upstream",
    transient: true,
    ...define(
      { service: z.string() },
      ({ service }) => `The ${service} registry has no such package, but it served no other either.`,
    ),
  },
  "unverified.mirror-lacks-package": {
    obstacle: "upstream",
    transient: true,
    ...define(
      { packages: names },
      ({ packages }) =>
        `The registry that was asked is a mirror that holds only some packages.${listed("It lacks", packages)}`,
    ),
  },
  "unverified.private-package": {
    obstacle: "crawler",
    ...define(
      { packages: names },
      ({ packages }) =>
        `It is, or depends on, a package from a private registry, whose name is told to no other service.${listed("Private", packages)}`,
    ),
  },
  "unverified.no-release-history": {
    obstacle: "upstream",
    ...define({}, () => "Its registry gives no complete, dated list of releases to compare it with."),
  },
  "unverified.no-version-number": {
    obstacle: "owner",
    ...define(
      {},
      () => "It is pinned by a digest or a tag, so there is no version number to compare with the one that it reports.",
    ),
  },
  "unverified.counts-postponed": {
    obstacle: "crawler",
    transient: true,
    ...define({}, () => "Download counts can be asked for only slowly, and its turn will come in a later crawl."),
  },
  "unverified.no-download-counts": {
    obstacle: "upstream",
    ...define({}, () => "Its registry publishes no monthly download counts."),
  },
} satisfies Record<string, UnverifiedDefinition>;

const reading = {
  "unverified.unsafe-archive": {
    obstacle: "owner",
    ...define({ fault: keyOf(ARCHIVE_FAULTS) }, ({ fault }) => `Its archive ${ARCHIVE_FAULTS[fault]}.`),
  },
  "unverified.integrity-mismatch": {
    obstacle: "owner",
    ...define({}, () => "The downloaded bytes do not match their declared hash, so they were not run."),
  },
  "unverified.not-a-bundle": {
    obstacle: "owner",
    ...define({}, () => "The file is not a zip archive with a valid manifest.json."),
  },
  "unverified.unresolvable": {
    obstacle: "owner",
    ...define(
      { packages: names.optional() },
      ({ packages }) => `Its dependencies cannot be resolved.${listed("At fault", packages)}`,
    ),
  },
  "unverified.unresolved-dependencies": {
    obstacle: "owner",
    ...define(
      { packages: names },
      ({ packages }) =>
        `Some dependencies are not ready-built packages from the registry, so they were not fetched.${listed("These", packages)}`,
    ),
  },
  "unverified.contents-unknown": {
    obstacle: "crawler",
    ...define({}, () => "The crawler could not tell which packages it contains."),
  },
  "unverified.no-dependency-list": {
    obstacle: "upstream",
    ...define({}, () => "This kind of package does not say which of its dependencies are direct."),
  },
} satisfies Record<string, UnverifiedDefinition>;

const installing = {
  "unverified.missing-program": {
    obstacle: "crawler",
    transient: true,
    ...define(
      { program: z.string(), remedy: z.string() },
      ({ program, remedy }) => `The crawling machine lacks ${program}. ${remedy}`,
    ),
  },
  "unverified.needs-runtime": {
    obstacle: "crawler",
    ...define({ runtime: z.string() }, ({ runtime }) => `It needs ${runtime}. Install that on the crawling machine.`),
  },
  "unverified.other-platform": {
    obstacle: "crawler",
    ...define({}, () => "It has no build for Linux on the crawling machine's processor."),
  },
  "unverified.source-only": {
    obstacle: "crawler",
    ...define(
      { packages: names },
      ({ packages }) => `It must be built from source, which the crawler never does.${listed("For", packages)}`,
    ),
  },
  "unverified.no-entry-point": {
    obstacle: "owner",
    ...define({}, () => "The package does not say which program to run."),
  },
  "unverified.install-failed": {
    obstacle: "crawler",
    transient: true,
    ...define({}, () => "The crawler could not install it, and will try again."),
  },
  "unverified.install-timeout": {
    obstacle: "crawler",
    transient: true,
    ...define({}, () => "Installing it took too long. The crawler will try again."),
  },
} satisfies Record<string, UnverifiedDefinition>;

const running = {
  "unverified.not-captured": {
    obstacle: "crawler",
    ...define({}, () => "This version has not been run in the sandbox yet."),
  },
  "unverified.no-sandbox": {
    obstacle: "crawler",
    transient: true,
    ...define(
      { fault: keyOf(SANDBOX_FAULTS) },
      ({ fault }) => `${SANDBOX_FAULTS[fault][0]}, and packages never run outside it. ${SANDBOX_FAULTS[fault][1]}.`,
    ),
  },
  "unverified.needs-configuration": {
    obstacle: "owner",
    ...define(
      { variables: names.optional() },
      ({ variables }) =>
        `It needs configuration before it will list its tools.${listed("Placeholders were tried for", variables)}`,
    ),
  },
  "unverified.wont-start": {
    obstacle: "owner",
    ...define(
      { exitCode: z.int().optional() },
      ({ exitCode }) =>
        `It exited before listing its tools${aside(exitCode === undefined ? undefined : `status ${exitCode}`)}.`,
    ),
  },
  "unverified.no-handshake": {
    obstacle: "owner",
    ...define({}, () => "It started, but did not complete an MCP handshake."),
  },
  "unverified.sandbox-lacks": {
    obstacle: "crawler",
    ...define(
      { need: keyOf(SANDBOX_LACKS) },
      ({ need }) => `It did not start in the sandbox, and appears to need ${SANDBOX_LACKS[need]}.`,
    ),
  },
  "unverified.sandbox-limit": {
    obstacle: "crawler",
    ...define({ limit: keyOf(SANDBOX_LIMITS) }, ({ limit }) => `It ${SANDBOX_LIMITS[limit]} than the sandbox allows.`),
  },
  "unverified.run-timeout": {
    obstacle: "crawler",
    transient: true,
    ...define({}, () => "The run did not finish in time, perhaps because the crawling machine was busy."),
  },
  "unverified.earlier-release": {
    obstacle: "crawler",
    ...define(
      { version: z.string() },
      ({ version }) => `Version ${version}, which it must be compared with, could not be captured.`,
    ),
  },
} satisfies Record<string, UnverifiedDefinition>;

/** Reasons for not finding, reading, installing or running a package. */
export const packageObstacles = { ...lookingUp, ...reading, ...installing, ...running };
