import { powersAmong } from "../scoring/powers.ts";
import { isLockable, lockedAs, type Match, matchApprovals } from "./approve.ts";
import { decisionsAgainst } from "./decisions.ts";
import type { Examined, ExaminedServer } from "./examine.ts";
import type { Lock } from "./lock.ts";
import { summarise } from "./lock-summary.ts";
import { WARNING_RULES, type Waiver } from "./policy.ts";
import type { AuditedComponent, AuditedServer, AuditReport, Violation } from "./report.ts";
import { type Standards, violationsOf, waiversNaming } from "./rules.ts";
import { judgeTogether } from "./together.ts";

/** Holds each server to the policy and the lock. */
export function judgeAudit(examined: ExaminedServer[], standards: Standards & { lock?: Lock }): AuditReport {
  const { policy, lock, today } = standards;
  const matches = lock && matchApprovals(examined, lock);
  const together = judgeTogether(examined);
  const used = new Set<Waiver>();
  const onlyWarns = new Set<string>(WARNING_RULES.filter((rule) => !policy.failOn.includes(rule)));

  function weighed(found: Violation[], name: string, subjects: Examined[]): Violation[] {
    const ids = subjects.flatMap(({ id, aliases = [] }) => [id ?? [], aliases].flat());
    return found.map((violation) => {
      const naming = waiversNaming(violation, policy.waivers, name, ids);
      for (const waiver of naming) used.add(waiver);
      const waiver = naming.find(({ expires }) => today <= expires) ?? naming[0];
      const level = onlyWarns.has(violation.rule) ? "warning" : "error";
      return { ...violation, level, waiver, waived: waiver && today <= waiver.expires };
    });
  }

  const servers = examined.map((server): AuditedServer => {
    const { name, file, line, disabled, faults } = server;
    const components = server.components.map((subject, index): AuditedComponent => {
      const { id, kind, role, requested, standIns, report, notScored } = subject;
      const found = [
        ...policyViolations(subject, standards),
        ...(matches ? lockViolations(server, index, matches.get(server)) : []),
      ];
      return { id, kind, role, requested, standIns, report, notScored, violations: weighed(found, name, [subject]) };
    });
    const violations = weighed([...faults, ...(together.get(server) ?? [])], name, server.components);
    const reports = components.filter(({ role }) => role === "server").map(({ report }) => report);
    const scores = reports.map((report) => report?.score);
    return {
      ...{ name, file, line, disabled },
      status: statusOf([...violations, ...components.flatMap((component) => component.violations)]),
      score: scores.every((score) => score !== undefined) ? Math.min(...scores) : null,
      powers: powersAmong(reports.map((report) => report ?? {})),
      violations,
      components,
    };
  });

  const matched = new Set(matches?.values().map(({ approval }) => approval));
  return {
    date: today,
    passed: servers.every(({ status }) => status === "pass" || status === "waived"),
    servers,
    unusedWaivers: policy.waivers.filter((waiver) => !used.has(waiver)),
    unusedLocks: (lock?.servers ?? []).filter((approval) => !matched.has(approval)).map(({ name }) => name),
  };
}

function policyViolations(subject: Examined, standards: Standards): Violation[] {
  const { report, role, known = [] } = subject;
  const found: Violation[] = report
    ? [...known, ...violationsOf(report, role, standards)]
    : [{ rule: "not-scored" }, ...known];
  return [...found, ...decisionsAgainst(subject, standards)];
}

function lockViolations(server: ExaminedServer, index: number, match: Match | undefined): Violation[] {
  const subject = server.components[index] as Examined;
  const approvable = isLockable(server) ? server.name : undefined;
  if (!match) return [{ rule: "lock.missing", approvable }];
  const differences = match.differences[index] ?? [];
  if (differences.length > 0) return [{ rule: "lock.changed", approvable, ...summarise(differences, subject.report) }];

  const hasLostTools = !subject.current?.tools && lockedAs(subject, match.approval).some(({ tools }) => tools);
  if (!subject.current || hasLostTools) return [{ rule: "lock.unverified" }];
  return index === 0 && !match.approval.launch ? [{ rule: "lock.no-launch", approvable }] : [];
}

function statusOf(violations: Violation[]): AuditedServer["status"] {
  const errors = violations.filter(({ level }) => level === "error");
  const standing = errors.filter(({ waived }) => !waived);
  if (standing.length === 0) return errors.length === 0 ? "pass" : "waived";
  return standing.every(({ rule }) => rule === "inconclusive") ? "inconclusive" : "fail";
}
