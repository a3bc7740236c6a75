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
  /** The reason, if it is waived. */
  waiver?: string;
}

/** A SARIF 2.1.0 log with one run. */
export function sarif(results: SarifResult[], properties: object): string {
  const rules = [...new Map(results.map(({ rule }) => [rule.id, rule])).values()];
  const driver = {
    name: manifest.name,
    version: manifest.version,
    rules: rules.map(({ id, title, helpUri }) => ({
      id,
      shortDescription: { text: title },
      help: { text: `Run: mcp-trust explain ${id}` },
      helpUri,
    })),
  };
  const run = {
    tool: { driver },
    properties,
    results: results.map(({ rule, level, message, subject, file, line = 1, waiver }) => ({
      ruleId: rule.id,
      ruleIndex: rules.findIndex(({ id }) => id === rule.id),
      level,
      // In a message, square brackets make a link (SARIF 3.11.6) and braces a placeholder (3.11.5).
      message: { text: message.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") },
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line } } }],
      partialFingerprints: { "subject/v1": hash("sha256", `${rule.id} ${subject}`) },
      suppressions: waiver === undefined ? undefined : [{ kind: "external", justification: waiver }],
    })),
  };
  return json({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}

/** Code scanning matches a result to the repository only by a relative path. */
function uriOf(file: string): string {
  const path = relative(".", file);
  if (path.startsWith("..") || isAbsolute(path)) return pathToFileURL(file).href;
  return path.split(sep).map(encodeURIComponent).join("/");
}
