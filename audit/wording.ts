import { counted } from "../scoring/findings/define.ts";
import { describeFinding, OBSTACLES, SIGNALS, Unverified } from "../scoring/findings/index.ts";
import { visibleLine } from "../scoring/visible-text.ts";
import { ALERTS, OUTAGE_LABELS } from "../scoring/wording.ts";
import type { Rule } from "./policy.ts";
import type { AuditedComponent, NotScored, Violation } from "./report.ts";

/** The rules that are the audit's own, and so have no guide. */
export const OWN_RULES = {
  "not-scored": {
    title: "Not scored",
    means: "There is no score for the component and version in use. Score it with --live, or waive it.",
  },
  inconclusive: {
    title: "Inconclusive",
    means:
      "Nothing was found, but malware or the served text went unchecked. Remove the obstacle and audit with --live, or waive its reason.",
  },
  delisted: {
    title: "No longer listed",
    means:
      "No live listing names it, and the registry deletes listings for abuse. Remove it, or check it afresh with --live.",
  },
  dead: { title: "Dead", means: "It was unreachable or unpublished until the directory marked it dead. Remove it." },
  stale: { title: "Old evidence", means: "Its evidence is older than maxAgeDays. Update the data, or use --live." },
  "min-score": {
    title: "Below the minimum score",
    means: "Its score is under the minimum. What is unverified earns no points.",
  },
  "lock.missing": { title: "Not approved", means: "It is not in the lock file. Approve it with --update-lock." },
  "lock.unverified": {
    title: "Approval not verified",
    means: "There is no complete capture of it to compare with the lock file.",
  },
  "lock.changed": {
    title: "Changed since approval",
    means: "It differs from what was approved. Review the change, then use --update-lock.",
  },
} satisfies Partial<Record<Rule, { title: string; means: string }>>;

export function ruleTitle(rule: Rule): string {
  return { ...OWN_RULES, ...ALERTS, ...SIGNALS }[rule].title;
}

const NOT_SCORED: Record<NotScored["reason"], string> = {
  "local-command":
    "It is a program on this machine, so nothing says what it is. If it is a published package, start it with its runner, such as npx or uvx, so that it can be checked in the sandbox. If it is your own code, waive this.",
  "shell-script": "It runs a shell script, which could start anything.",
  "too-complex": "Its command is too long, or nested too deeply, to be read.",
  "unknown-option":
    "Its runner has an option that is not known here, so the package is uncertain. Write it as --name=value.",
  "no-package": "Its runner names no valid package.",
  "misplaced-value":
    "What stands in its package's place looks like a key. If it is a variable's value, write it as NAME=VALUE.",
  "configured-registry":
    "A file such as .npmrc, nuget.config or uv.toml chooses its registry, where the same name can be other code. For .npmrc, audit with --live from the project's own folder.",
  "not-from-registry": "It is installed from a repository, a URL or a folder, and not from a registry.",
  "other-registry": "It is installed from another registry, where the same name can be other code.",
  "other-resolution": "Its runner has an option that changes which versions are installed.",
  variable: "Its name or URL holds a variable, which is never expanded.",
  "not-http": "Its URL is not a valid http or https URL.",
  extension: "An editor extension provides it, so the configuration does not say what runs.",
  wrapped: "A wrapper starts it, and the configuration does not show which published component that is.",
  "not-listed": "The directory does not have it. Score it with --live.",
  "other-version": "The directory has not scored the version in use. Score it with --live.",
  unreachable: "It could not be reached.",
  unpublished: "Its registry does not have it.",
  "not-mcp": "The URL answers, but not with MCP.",
  "nothing-checked": "Nothing about it could be checked.",
};

export function describeNotScored({ reason, scoredVersion, cause, obstacle }: NotScored): string {
  if (reason === "unreachable" && cause) return `It could not be reached: ${OUTAGE_LABELS[cause]}.`;
  const scored = scoredVersion && `The version that it has scored is ${visibleLine(scoredVersion)}.`;
  return [NOT_SCORED[reason], scored, obstacle && describeFinding(obstacle)].filter(Boolean).join(" ");
}

/** One visible line. It can quote a server, so escape it for wherever it is shown. */
export function describeViolation(
  violation: Violation,
  { notScored, kind }: Partial<Pick<AuditedComponent, "notScored" | "kind">> = {},
): string {
  const { rule, finding, advisory, limit = 0, actual = 0 } = violation;
  if (rule === "not-scored" && notScored) return describeNotScored(notScored);
  if (rule === "inconclusive") return describeUnchecked(violation, kind === "remote");
  if (rule === "stale") return `Its evidence is ${counted(actual, "day")} old, and the limit is ${limit}.`;
  if (rule === "min-score") return `It scores ${actual}, and the minimum is ${limit}.`;
  if (rule in OWN_RULES) return OWN_RULES[rule as keyof typeof OWN_RULES].means;

  const found = finding ? ` ${describeFinding(finding)}` : "";
  if (rule in ALERTS) return `${ruleTitle(rule)}${advisory ? `: ${visibleLine(advisory)}` : ""}.${found}`;
  const outcome = !finding
    ? "this target cannot show it"
    : finding.id in OBSTACLES
      ? "could not be checked"
      : "does not";
  return `"${ruleTitle(rule)}" must pass, and ${outcome}.${found}`;
}

function describeUnchecked({ signal, finding, settings }: Violation, isRemote: boolean): string {
  if (settings) {
    return `It was not run with this entry's ${settings.join(", ")}, which can add tools. Audit with --live and the value written out, or waive ${signal}.`;
  }
  const what =
    signal === "supply.malware" ? "It was not checked for malware." : "The text that it serves was not checked.";
  const reason = Unverified.safeParse(finding).data;
  if (!reason) return what;
  const remedy =
    OBSTACLES[reason.id].obstacle !== "owner"
      ? `Follow \`mcp-trust explain ${reason.id}\` and audit with --live`
      : isRemote
        ? "If it needs a token, audit with --live and --credential SERVER=VARIABLE"
        : "Audit with --live, which runs it with this entry's settings";
  return `${what} ${describeFinding(reason)} ${remedy}, or waive ${reason.id}.`;
}
