import { z } from "zod";
import { Count, counted, define, listed, outOf, type SignalDefinition, share } from "./define.ts";

export const Severity = z.enum(["low", "moderate", "unrated", "high", "critical"]);

/** An advisory that matches the tree. `path` runs from the package itself to the affected one, as name@version. */
export const Advisory = z.strictObject({
  id: z.string(),
  modified: z.string(),
  aliases: z.array(z.string()).optional(),
  summary: z.string().optional(),
  severity: Severity,
  path: z.array(z.string()),
  /** Of the affected package, as OSV spells it, so that it can be asked about again without the tree. */
  ecosystem: z.string().optional(),
  fixedIn: z.string().optional(),
});
export type Advisory = z.infer<typeof Advisory>;

const advisories = z.array(Advisory);
const packages = z.array(z.string());

function worst([first]: Advisory[]): string {
  if (!first) return "";
  return ` ${first.id} affects ${first.path.join(" > ")}${first.fixedIn ? `, and is fixed in ${first.fixedIn}` : ""}.`;
}

export const supplyChainSignals = {
  "supply.malware": {
    title: "Malware",
    findings: {
      "malware.none": define({}, () => "No malware record matches the package or its production dependencies."),
      "malware.suspected": define(
        {},
        () => "No malware record matches, but its behaviour is suspicious. This is not proof.",
      ),
      "malware.confirmed": define({ advisories }, (details) => `A malware record matches.${worst(details.advisories)}`),
    },
  },
  "supply.vulnerabilities": {
    title: "Known vulnerabilities",
    findings: {
      "vulnerabilities.none": define({}, () => "No advisory matches the package or its production dependencies."),
      "vulnerabilities.found": define(
        { worst: Severity, total: Count, advisories },
        (details) =>
          `${counted(details.total, "advisory", "advisories")} found; the worst is ${details.worst}.${worst(details.advisories)}`,
      ),
      "vulnerabilities.critical-fixable": define(
        { total: Count, advisories },
        (details) => `A critical vulnerability has a fix that this release lacks.${worst(details.advisories)}`,
      ),
    },
  },
  "supply.install-scripts": {
    title: "Install scripts",
    findings: {
      "install.none": define({}, () => "Installing it runs no code."),
      "install.native-build": define(
        { packages },
        (details) => `Installing it builds native code.${listed("In", details.packages)}`,
      ),
      "install.in-dependencies": define(
        { packages },
        (details) => `Dependencies run scripts on install.${listed("In", details.packages)}`,
      ),
      "install.own-script": define(
        { script: z.string() },
        ({ script }) => `It runs its own script on install: ${script}`,
      ),
      "install.downloads-code": define(
        { package: z.string(), script: z.string() },
        (details) => `An install script of ${details.package} downloads and runs code: ${details.script}`,
      ),
    },
  },
  "supply.dependency-health": {
    title: "Healthy dependencies",
    findings: {
      "dependencies.measured": define(share, ({ passed, total, failing }) =>
        total === 0
          ? "It has no direct dependencies."
          : `${outOf(passed, total, "direct dependency", ["comes from the registry and is", "come from the registry and are"], "direct dependencies")} not deprecated.${listed("Not so", failing)}`,
      ),
    },
  },
  "supply.adoption": {
    title: "Adoption",
    findings: {
      "adoption.measured": define(
        { downloads: Count },
        ({ downloads }) => `About ${counted(downloads, "download")} a month.`,
      ),
    },
  },
} satisfies Record<string, SignalDefinition>;
