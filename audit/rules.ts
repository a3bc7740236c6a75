import type { AlertId } from "../scoring/alerts.ts";
import { addDays, type Day, daysBetween } from "../scoring/days.ts";
import type { Finding, Note, SignalId } from "../scoring/findings/index.ts";
import type { ComponentReport } from "../scoring/report.ts";
import { categoriesOf, type Rubric } from "../scoring/rubric.ts";
import { signalsIn } from "../scoring/summary.ts";
import type { Policy, Waiver } from "./policy.ts";
import type { Role, Violation } from "./report.ts";

export interface Standards {
  policy: Policy;
  rubric: Rubric;
  today: Day;
}

/** A minimum score and signals that must pass. One that is unverified, or absent from the report, does not. */
export function unmetGates(report: ComponentReport, minScore: number | undefined, required: SignalId[]): Violation[] {
  const unmet = [...new Set(required)].flatMap((rule): Violation[] => {
    const signal = signalsIn(report).find(({ id }) => id === rule);
    return signal?.status === "pass" ? [] : [{ rule, finding: signal?.finding }];
  });
  if (minScore === undefined || report.score >= minScore) return unmet;
  return [{ rule: "min-score", limit: minScore, actual: report.score }, ...unmet];
}

/** Everything in a component's report that the policy refuses, before waivers. */
export function violationsOf(report: ComponentReport, role: Role, { policy, rubric, today }: Standards): Violation[] {
  // The latest version's trouble is not this version's: whoever runs the latest is told so apart from this report.
  // A deprecation is shown, and is refused only by a policy that requires provenance.maintained.
  // How a listing starts a package says nothing of the command that the user has configured.
  const shownOnly: AlertId[] = ["warning.latest-critical", "warning.deprecated", "warning.does-not-start"];
  const alerts = report.warnings.filter((alert) => !shownOnly.includes(alert));
  const violations = alerts.flatMap((alert) => alertViolations(alert, report, rubric));

  const age = daysBetween(oldestEvidence(report), today);
  if (report.liveness !== "dead" && age > policy.maxAgeDays)
    violations.push({ rule: "stale", limit: policy.maxAgeDays, actual: age });

  const required = policy.require.filter((signal) => appliesTo(signal, report, rubric));
  const unchecked = uncheckedIn(report, role).filter(({ signal }) => !required.some((one) => one === signal));
  return [...violations, ...unchecked, ...unmetGates(report, policy.minScore, required)];
}

/** Finding nothing means nothing, unless malware and the served text were looked for. A wrapper serves no text. */
function uncheckedIn(report: ComponentReport, role: Role): Violation[] {
  const needed: SignalId[] = role === "server" ? ["supply.malware", "schema.no-injection"] : ["supply.malware"];
  return signalsIn(report)
    .filter(({ id, status }) => needed.includes(id) && status === "unverified")
    .map(({ id, finding }) => ({ rule: "inconclusive", signal: id, finding }));
}

/** One for each advisory behind an alert, so that waiving one does not let the next one through. */
function alertViolations(rule: AlertId, report: ComponentReport, rubric: Rubric): Violation[] {
  const triggers: string[] = { ...rubric.critical, ...rubric.warnings }[rule] ?? [];
  const findings = [...signalsIn(report).map((signal) => signal.finding), ...report.notes];
  const causes = findings.filter(({ id }) => triggers.includes(id));
  if (causes.length === 0) return [{ rule }];
  return causes.flatMap((finding) => {
    const advisories = cappingAdvisories(finding);
    return advisories.length > 0 ? advisories.map((advisory) => ({ rule, finding, advisory })) : [{ rule, finding }];
  });
}

function cappingAdvisories(found: Finding | Note): (string | undefined)[] {
  if (found.id === "malware.confirmed") return found.details.advisories.map(({ id }) => id);
  if (found.id !== "vulnerabilities.critical-fixable") return [];
  const { advisories, total } = found.details;
  const ids = advisories.filter(({ severity, fixedIn }) => severity === "critical" && fixedIn).map(({ id }) => id);
  // The stored list is cut short, worst first, so more critical ones may follow it.
  return total > advisories.length && advisories.at(-1)?.severity === "critical" ? [...ids, undefined] : ids;
}

function oldestEvidence(report: ComponentReport): Day {
  const [unreachableSince] = report.outage?.days ?? [];
  const answered = unreachableSince ? addDays(unreachableSince, -1) : report.observed;
  return [answered, ...signalsIn(report).flatMap(({ confirmed }) => confirmed ?? [])].sort()[0] as Day;
}

/** One policy covers packages and remotes, so a requirement binds only the kind that has the signal. */
function appliesTo(signal: SignalId, { kind }: ComponentReport, rubric: Rubric): boolean {
  const otherHalf = kind === "remote" || kind === "local" ? "package" : "remote";
  return !categoriesOf(rubric).some(([, category]) => category.appliesTo === otherHalf && signal in category.signals);
}

/** One flaw has several ids, and people mostly know it by its CVE. */
function advisoryNames({ finding, advisory }: Violation): string[] {
  if (!advisory) return [];
  const isListed = finding?.id === "malware.confirmed" || finding?.id === "vulnerabilities.critical-fixable";
  const aliases = isListed ? finding.details.advisories.find(({ id }) => id === advisory)?.aliases : undefined;
  return [advisory, ...(aliases ?? [])];
}

export function waiversNaming(
  violation: Violation,
  waivers: Waiver[],
  server: string,
  componentIds: string[],
): Waiver[] {
  if (violation.rule === "lock.changed") return [];
  const names: (string | undefined)[] = [
    violation.rule,
    violation.signal,
    violation.power,
    violation.finding?.id,
    ...advisoryNames(violation),
  ];
  return waivers.filter(
    (waiver) =>
      names.includes(waiver.finding) &&
      (waiver.server === undefined || waiver.server === server) &&
      (waiver.component === undefined || componentIds.includes(waiver.component)),
  );
}
