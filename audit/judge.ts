import { type Approval, differencesFrom, type Lock, type LockedComponent } from "./lock.ts";
import type { Waiver } from "./policy.ts";
import type { AuditedComponent, AuditedServer, AuditReport, Violation } from "./report.ts";
import { type Standards, violationsOf, waiversNaming } from "./rules.ts";

/** What was learned of one component of a configured server. */
export interface Examined extends Omit<AuditedComponent, "violations"> {
  /** Other ids by which a waiver may name it. They are never shown. */
  aliases?: string[];
  /** What is known against the version in use, apart from its report. */
  known?: Violation[];
  /** Absent when there is not enough evidence to lock it. */
  current?: LockedComponent;
}

export interface ExaminedServer extends Pick<AuditedServer, "name" | "file" | "line" | "disabled"> {
  components: Examined[];
}

/** Holds each server to the policy and the lock. */
export function judgeAudit(examined: ExaminedServer[], standards: Standards & { lock?: Lock }): AuditReport {
  const { policy, lock, today } = standards;
  const used = new Set<Waiver>();

  const servers = examined.map(({ components: subjects, ...place }): AuditedServer => {
    const approval = lock?.servers.find(({ name }) => name === place.name);
    const components = subjects.map((subject): AuditedComponent => {
      const { aliases = [], known: _known, current: _current, ...shown } = subject;
      const found = [...policyViolations(subject, standards), ...(lock ? lockViolations(subject, approval) : [])];
      const violations = found.map((violation) => {
        const naming = waiversNaming(violation, policy.waivers, place.name, [subject.id ?? [], aliases].flat());
        for (const waiver of naming) used.add(waiver);
        const waiver = naming.find(({ expires }) => today <= expires) ?? naming[0];
        return waiver ? { ...violation, waiver, waived: today <= waiver.expires } : violation;
      });
      return { ...shown, violations };
    });
    return { ...place, status: statusOf(components), score: scoreOf(components), components };
  });

  const names = new Set(servers.map(({ name }) => name));
  return {
    date: today,
    passed: servers.every(({ status }) => status === "pass" || status === "waived"),
    servers,
    unusedWaivers: policy.waivers.filter((waiver) => !used.has(waiver)),
    unusedLocks: (lock?.servers ?? []).map(({ name }) => name).filter((name) => !names.has(name)),
  };
}

function policyViolations({ report, role, known = [] }: Examined, standards: Standards): Violation[] {
  return report ? [...known, ...violationsOf(report, role, standards)] : [{ rule: "not-scored" }, ...known];
}

function lockViolations({ current }: Examined, approval: Approval | undefined): Violation[] {
  if (!approval) return [{ rule: "lock.missing" }];
  if (!current) return [{ rule: "lock.unverified" }];
  const differences = differencesFrom(approval, current);
  return differences.length > 0 ? [{ rule: "lock.changed", differences }] : [];
}

function statusOf(components: AuditedComponent[]): AuditedServer["status"] {
  const violations = components.flatMap((component) => component.violations);
  if (violations.length === 0) return "pass";
  const standing = violations.filter(({ waived }) => !waived);
  if (standing.length === 0) return "waived";
  return standing.every(({ rule }) => rule === "inconclusive") ? "inconclusive" : "fail";
}

function scoreOf(components: AuditedComponent[]): number | null {
  const scores = components.filter(({ role }) => role === "server").map(({ report }) => report?.score);
  return scores.length > 0 && scores.every((score) => score !== undefined) ? Math.min(...scores) : null;
}
