import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { judgeCapture } from "../../checks/capture.ts";
import { rubricPath, slugOf } from "../../crawler/store/paths.ts";
import {
  canonicalEvidence,
  stageCapture,
  stageEvidence,
  stageListing,
  stageManifest,
} from "../../crawler/store/write.ts";
import { addDays } from "../../scoring/days.ts";
import { DATA_FORMAT } from "../../scoring/evidence.ts";
import { finding, sameFinding, signalsOf } from "../../scoring/findings/index.ts";
import { rubric, rubricText } from "../support/rubric.ts";
import { captureOf, flawless } from "../world/definitions.ts";
import { flawlessPackageFindings, flawlessRemoteFindings } from "../world/findings.ts";

export const TODAY = "2027-03-01";
export const daysAgo = (days) => addDays(TODAY, -days);

export const npx = (...args) => ({ command: "npx", args: ["-y", ...args] });
export const configuration = (mcpServers) => JSON.stringify({ mcpServers }, null, 2);

/** A flawless component but for `changes`. With `served: null`, nothing of it was captured. */
export function component(
  id,
  { served = flawless(), findings = {}, version = "1.0.0", latest = version, ...changes } = {},
) {
  const kind = id.startsWith("http") ? "remote" : id.split(":")[0];
  const capture = served && captureOf(served);
  const shared = signalsOf("schema-quality", "tool-coverage", "capabilities", "stability");
  const judged = capture ? judgeCapture(capture) : { findings: sameFinding(shared, finding("unverified.auth-wall")) };
  const own = kind === "remote" ? flawlessRemoteFindings(daysAgo(90)) : flawlessPackageFindings(TODAY);
  const release = kind === "remote" ? undefined : { version, latest, integrity: `sha512-of-${version}` };
  const evidence = {
    id,
    kind,
    release,
    history: [],
    ...judged,
    findings: { ...own, ...judged.findings, ...findings },
    ...changes,
  };
  return { evidence, capture };
}

/** Writes a data folder in which each server, by name, lists its components. */
export function writeDirectory(
  dataDir,
  servers,
  { date = TODAY, unconfirmed = {}, descriptions = {}, deleted = [] } = {},
) {
  const files = {
    write(path, text) {
      mkdirSync(dirname(join(dataDir, path)), { recursive: true });
      writeFileSync(join(dataDir, path), text);
    },
  };
  for (const [name, parts] of Object.entries(servers)) {
    const components = parts.map(({ evidence: { id, kind } }) => ({ id, kind, identifier: id, transport: "stdio" }));
    const description = descriptions[name] ?? "Tide tables";
    stageListing(
      files,
      {
        name,
        slug: slugOf(name),
        description,
        status: deleted.includes(name) ? "deleted" : "active",
        origin: "local",
        components,
      },
      undefined,
    );
    for (const { evidence, capture } of parts) {
      stageEvidence(
        files,
        canonicalEvidence({ ...evidence, servers: deleted.includes(name) ? undefined : [name] }),
        undefined,
      );
      if (capture) stageCapture(files, evidence.id, capture);
    }
  }
  files.write(rubricPath(rubric.version), rubricText);
  const health = { components: 0, newlyCapped: 0, backlog: {} };
  stageManifest(files, { format: DATA_FORMAT, date, rubric: rubric.version, health, unconfirmed });
  return dataDir;
}

/** Each server's name with the rules that it breaks. A waived one is in brackets. */
export function verdicts({ servers }, { withWarnings = false } = {}) {
  const rules = (server) =>
    [server, ...server.components]
      .flatMap(({ violations }) => violations)
      .filter(({ level }) => withWarnings || level !== "warning")
      .map(({ rule, waived }) => (waived ? `(${rule})` : rule));
  return Object.fromEntries(servers.map((server) => [server.name, rules(server).join(" ")]));
}
