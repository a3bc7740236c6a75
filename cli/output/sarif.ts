import { hash } from "node:crypto";
import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { json } from "../../crawler/store/serialize.ts";
import manifest from "../../package.json" with { type: "json" };

export interface SarifResult {
  rule: { id: string; title: string; helpUri?: string };
  level: "error" | "warning" | "note";
  message: string;
  /** With the rule, what makes it the same result from one run to the next. */
  subject: string;
  file: string;
  line?: number;
}

/** Code scanning ranks and gates on a rule's number: over 9 is critical, from 7 high, and from 4 medium. */
const SEVERITIES = { critical: "9.5", error: "7.5", warning: "5.0", note: "2.0" };
const LEVELS = ["error", "warning", "note"] as const;

/** A SARIF 2.1.0 log with one run. */
export function sarif(results: SarifResult[], properties: object): string {
  const rules = [...new Map(results.map(({ rule }) => [rule.id, rule])).values()];
  const driver = {
    name: manifest.name,
    version: manifest.version,
    rules: rules.map(({ id, title, helpUri }) => {
      const level =
        LEVELS.find((one) => results.some((result) => result.rule.id === id && result.level === one)) ?? "note";
      return {
        id,
        shortDescription: { text: title },
        fullDescription: { text: `${title}.` },
        help: { text: `Run: mcp-trust explain ${id}` },
        helpUri,
        defaultConfiguration: { level },
        properties: {
          tags: ["security"],
          "security-severity": SEVERITIES[id.startsWith("critical.") ? "critical" : level],
        },
      };
    }),
  };
  // This is the only fingerprint that code scanning reads. Results that share one would become a single alert.
  const seen = new Map<string, number>();
  const fingerprint = (text: string) => {
    seen.set(text, (seen.get(text) ?? 0) + 1);
    return `${hash("sha256", text).slice(0, 16)}:${seen.get(text)}`;
  };
  const run = {
    tool: { driver },
    properties,
    results: results.map(({ rule, level, message, subject, file, line = 1 }) => ({
      ruleId: rule.id,
      ruleIndex: rules.findIndex(({ id }) => id === rule.id),
      level,
      // In a message, square brackets make a link (SARIF 3.11.6) and braces a placeholder (3.11.5).
      message: { text: message.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") },
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line } } }],
      partialFingerprints: { primaryLocationLineHash: fingerprint(`${rule.id} ${uriOf(file)} ${subject}`) },
    })),
  };
  return json({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}

/** Code scanning matches a result to the repository only by a path from its root. */
function uriOf(file: string): string {
  const path = relative(process.env.GITHUB_WORKSPACE ?? ".", file);
  if (path.startsWith("..") || isAbsolute(path)) return pathToFileURL(file).href;
  return path.split(sep).map(encodeURIComponent).join("/");
}
