// The parts of a policy that say what may run, whatever it scores.

import { daysBetween } from "../scoring/days.ts";
import { packageKind } from "../scoring/kinds/index.ts";
import type { Examined } from "./examine.ts";
import type { Violation } from "./report.ts";
import type { Standards } from "./rules.ts";
import { captureObstacle } from "./verdict.ts";

export function decisionsAgainst(subject: Examined, { policy, today }: Standards): Violation[] {
  const { aliases = [], kind, role, requested, report } = subject;
  const { allow, deny, denyPowers, requirePinned, minReleaseAgeDays: limit } = policy;
  const violations: Violation[] = [];

  // A parameter or a final slash must not get an endpoint past `deny`.
  const bare = (id: string) => id.replace(/\/?(\?.*)?$/s, "");
  if (deny.some((glob) => aliases.some((id) => matches(glob, id) || matches(glob.replace(/\/$/, ""), bare(id)))))
    violations.push({ rule: "denied" });
  if (allow && !allow.some((glob) => aliases.some((id) => matches(glob, id)))) violations.push({ rule: "not-allowed" });

  const versions = packageKind(kind ?? "")?.versions;
  if (requirePinned && versions && !isPinned(kind, requested)) violations.push({ rule: "unpinned" });
  if (limit && versions && report) {
    const published = report.release?.published;
    const actual = published && daysBetween(published, today);
    if (typeof actual !== "number") violations.push({ rule: "too-new", limit });
    else if (actual < limit) violations.push({ rule: "too-new", limit, actual });
  }

  if (denyPowers.length > 0 && role === "server" && report) {
    const having = (power: (typeof denyPowers)[number]) => report.tools.filter(({ powers }) => powers?.includes(power));
    const found = denyPowers.filter((power) => having(power).length > 0);
    // One for each, so that a waiver of one power lets no other through.
    for (const power of found)
      violations.push({ rule: "denied-power", power, tools: { [power]: having(power).map(({ name }) => name) } });
    const isKnown = report.powers && report.tools.every(({ powers }) => powers) && !captureObstacle(report);
    if (!isKnown) violations.push({ rule: "denied-power" });
  }
  return violations;
}

/** A tag can be moved, so only a digest pins an image. To npm, 1.2 is a range. */
function isPinned(kind: Examined["kind"], version = ""): boolean {
  if (kind === "oci") return version.startsWith("sha256:");
  return (kind === "npm" ? /^\d+\.\d+\.\d+([-+][\w.+-]+)?$/ : /^\d[\w.!+-]*$/).test(version);
}

/** A star stands for any text, except that in a host's name it cannot reach into the path. */
function matches(glob: string, id: string): boolean {
  const [, host = "", rest = ""] = /^(https?:\/\/[^/]*[^/*](?=\**(?:\/|$)))?(.*)$/s.exec(glob) ?? [];
  const pattern = (text: string, star: string) =>
    text
      .split("*")
      .map((part) => RegExp.escape(part))
      .join(star);
  return new RegExp(`^${pattern(host, "[^/?]*")}${pattern(rest, ".*")}$`, "s").test(id);
}
