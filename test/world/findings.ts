// Findings written out directly, for tests of scoring and for data folders too large to crawl.
import { judgeCapture } from "../../checks/capture.ts";
import { addDays } from "../../scoring/days.ts";
import { finding } from "../../scoring/findings/index.ts";
import { flawless } from "./definitions.ts";

const all = { passed: 3, total: 3 };

const FLAWLESS_CORE = judgeCapture({
  ...flawless(),
  protocolVersion: "2026-07-28",
  serverInfo: { name: "tides", version: "1.1.0" },
  prompts: [],
  resources: [],
  resourceTemplates: [],
  lists: { tools: "complete" },
  refusesUnknownMethod: true,
}).findings;
const sharedCore = () => structuredClone(FLAWLESS_CORE);

/** A flawless endpoint that was first captured on `since`. */
export const flawlessRemoteFindings = (since) => ({
  ...sharedCore(),
  "stability.no-breaking-change": finding("breaking.none", { since }),
  "stability.no-escalation": finding("escalation.none", { since }),
  "stability.versioned-change": finding("versioning.kept", { since }),
  "endpoint.tls": finding("tls.valid"),
  "endpoint.authorization": finding("authorization.oauth", { issuer: "https://login.example.test" }),
  "endpoint.https": finding("https.redirected"),
  "endpoint.dnssec": finding("dnssec.validated"),
  "endpoint.hsts": finding("hsts.set", { maxAge: 31_536_000 }),
  "transport.kind": finding("transport.spoken", { transport: "streamable-http" }),
  "transport.as-declared": finding("declaration.met"),
  "transport.uptime": finding("uptime.running", { since }),
});

export function flawlessPackageFindings(today, repository = "https://github.com/example/tides.test") {
  const since = addDays(today, -200);
  return {
    ...sharedCore(),
    "stability.no-breaking-change": finding("breaking.compatible-release", { since, comparedWith: "1.0.0" }),
    "stability.no-escalation": finding("escalation.none-in-release", { since, comparedWith: "1.0.0" }),
    "stability.versioned-change": finding("versioning.matches-package", { since }),
    "supply.malware": finding("malware.none"),
    "supply.vulnerabilities": finding("vulnerabilities.none"),
    "supply.install-scripts": finding("install.none"),
    "supply.dependency-health": finding("dependencies.measured", all),
    "supply.adoption": finding("adoption.measured", { downloads: 20_000 }),
    "provenance.signed-build": finding("build.verified", { repository }),
    "provenance.repository": finding("repository.reachable", { repository }),
    "provenance.license": finding("license.approved", { expression: "MIT" }),
    "provenance.maintained": finding("maintenance.active", { since: addDays(today, -10) }),
    "provenance.security-policy": finding("security-policy.present"),
  };
}

export const advisory = (id, severity, root = "tides.test@1.1.0") => ({
  id,
  modified: "2026-11-02T00:00:00Z",
  summary: "Crafted input reaches a shell",
  severity,
  path: [root, "parser.test@2.0.3"],
  fixedIn: "2.0.4",
});
