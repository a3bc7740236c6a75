import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { OsvRecord } from "../../checks/facts/osv-record.ts";
import { fixFor } from "../../checks/supply-chain/fix.ts";
import { severityOf } from "../../checks/supply-chain/severity.ts";
import { advisoriesFor } from "../../crawler/services/osv.ts";
import { compareVersions, kindOfEcosystem } from "../../scoring/kinds/index.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";
import { startStandIn } from "../world/stand-in.ts";
import { failed, found, node, opened, useWorld } from "./harness.ts";

const world = useWorld();
const record = (fields) => OsvRecord.parse({ id: "GHSA-1", modified: "2026-01-01T00:00:00Z", ...fields });
const LEAF = { ecosystem: "npm", name: "leaf", version: "1.0.0" };
const V3_CRITICAL = { type: "CVSS_V3", score: "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H" };
const V4_CRITICAL = { type: "CVSS_V4", score: "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N" };
const V4_MODERATE = { type: "CVSS_V4", score: "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:L/VI:N/VA:N/SC:N/SI:N/SA:N" };

describe("severity", () => {
  it.each([
    ["a version 3.1 vector, not its prefix", { severity: [V3_CRITICAL] }, "critical"],
    ["a version 4 vector alone", { severity: [V4_CRITICAL] }, "critical"],
    ["a vector with a trailing slash", { severity: [{ ...V4_CRITICAL, score: `${V4_CRITICAL.score}/` }] }, "critical"],
    ["the newer of two vectors", { severity: [V3_CRITICAL, V4_MODERATE] }, "moderate"],
    [
      "the older when the newer is unreadable",
      { severity: [V3_CRITICAL, { type: "CVSS_V4", score: "9" }] },
      "critical",
    ],
    [
      "version 2, which has no critical",
      { severity: [{ type: "CVSS_V2", score: "AV:N/AC:L/Au:N/C:C/I:C/A:C" }] },
      "high",
    ],
    [
      "the source's label before a vector",
      { severity: [V3_CRITICAL], database_specific: { severity: "HIGH" } },
      "high",
    ],
    ["Ubuntu's priority", { severity: [V3_CRITICAL, { type: "Ubuntu", score: "medium" }] }, "moderate"],
    ["the vector of our package's entry", { affected: [{ package: LEAF, severity: [V3_CRITICAL] }] }, "critical"],
    [
      "no other package's entry",
      { affected: [{ package: { ...LEAF, name: "other" }, severity: [V3_CRITICAL] }] },
      "unrated",
    ],
    ["a vector with missing metrics", { severity: [{ type: "CVSS_V3", score: "CVSS:3.1/AV:N" }] }, "unrated"],
    ["a label of another shape", { database_specific: { severity: { level: 3 } } }, "unrated"],
    [
      "Debian's verdict that it is unimportant",
      { severity: [V3_CRITICAL], affected: [{ package: LEAF, ecosystem_specific: { urgency: "unimportant" } }] },
      "low",
    ],
    ["nothing", {}, "unrated"],
  ])("comes from %s", (_, fields, severity) => {
    expect(severityOf(record(fields), LEAF)).toBe(severity);
  });

  it("survives any text as a vector", async () => {
    const vectors = fc
      .tuple(fc.constantFrom("", "CVSS:3.1/", "CVSS:4.0/", "AV:N/"), fc.string())
      .map((parts) => parts.join(""));
    await fc.assert(
      fc.property(vectors, (score) => {
        expect(severityOf(record({ severity: [{ type: "CVSS_V3", score }] }), LEAF)).toBe("unrated");
      }),
    );
  });
});

describe("the fix", () => {
  const KINDS = { "[": "introduced", ")": "fixed", "]": "last_affected" };
  const eventsOf = (text) => text.split(" ").map((event) => ({ [KINDS[event[0]]]: event.slice(1) }));

  it.each([
    ["npm", "1.5.0", ["[0 )1.10.0"], "1.10.0"],
    ["npm", "2.1.0", ["[1.0.0 )1.4.0 [2.0.0 )2.3.0"], "2.3.0"],
    ["npm", "2.1.0", [")2.3.0 [2.0.0 )1.4.0 [1.0.0"], "2.3.0"],
    ["npm", "2.1.0", ["[1.0.0 )1.4.0", "[2.0.0"], undefined],
    ["npm", "1.1.0", ["[1.0.0 ]1.4.0", "[2.0.0 )2.3.0"], undefined],
    ["npm", "1.1.0", ["[1.0.0 ]1.4.0 [2.0.0 )2.3.0"], undefined],
    ["npm", "1.5.0", ["[1.0.0 )1.4.0 [2.0.0 )2.3.0"], undefined],
    ["npm", "2.0.0-rc.1", ["[0 )2.0.0"], "2.0.0"],
    ["npm", "not a version", ["[0 )2.0.0"], undefined],
    ["PyPI", "2.0rc1", ["[0 )2.0"], "2.0"],
    ["PyPI", "2.0.post1", ["[0 )2.0"], undefined],
    ["NuGet", "4.3.0.1", ["[4.3 )4.3.1"], "4.3.1"],
    ["NuGet", "5.0.0-RC.2", ["[5.0.0-preview.1 )5.0.0"], "5.0.0"],
    ["Debian:12", "1:2.3-4+deb12u1", ["[0 )1:2.3-4+deb12u2"], "1:2.3-4+deb12u2"],
    ["Maven", "2.9", ["[1.0 )1.4", "[2.0 )2.10"], "2.10"],
    ["Maven", "2.1.Final", ["[1.0 )1.4", "[2.0 )2.10"], undefined],
    ["Maven", "2.1", ["[1.0 )1.4", "[2.0"], undefined],
  ])("for %s %s in %j is %s", (ecosystem, version, ranges, fix) => {
    const query = { ecosystem, name: "leaf", version };
    const affected = ranges.map((range) => ({
      package: query,
      ranges: [{ type: "ECOSYSTEM", events: eventsOf(range) }],
    }));
    expect(fixFor(record({ affected }), query)).toBe(fix);
  });

  it("is never a commit, nor the fix of another package", () => {
    const affected = [
      { package: LEAF, ranges: [{ type: "GIT", events: eventsOf("[0 )4f2a9c1") }] },
      { package: { ...LEAF, name: "other" }, ranges: [{ type: "SEMVER", events: eventsOf("[0 )2.0.0") }] },
      { package: { ...LEAF, ecosystem: "PyPI" }, ranges: [{ type: "ECOSYSTEM", events: eventsOf("[0 )2.0.0") }] },
    ];
    expect(fixFor(record({ affected }), LEAF)).toBeUndefined();
    expect(fixFor(record({ affected }), { ...LEAF, ecosystem: "PyPI", name: "Leaf" })).toBe("2.0.0");
  });

  it("orders any two strings without throwing", async () => {
    await fc.assert(
      fc.property(fc.constantFrom("npm", "PyPI", "NuGet", "Go"), fc.string(), fc.string(), (ecosystem, a, b) => {
        expect(
          Math.sign(compareVersions(kindOfEcosystem(ecosystem), a, b)) +
            Math.sign(compareVersions(kindOfEcosystem(ecosystem), b, a)),
        ).toBe(0);
      }),
    );
  });
});

it.each([{}, { results: [] }, { results: [{}, {}] }, { results: [null] }, "<html>"])(
  "the reply %j is no answer",
  async (body) => {
    const server = await startStandIn({}, () => ({ body }));
    const answer = await advisoriesFor(LEAF, world.context({ services: { osv: server.url } }));
    await server.close();
    expect(answer).toEqual({ matches: [], trouble: failed("osv") });
  },
);

describe.runIf(sharedData())("real advisories", () => {
  const all = sharedData() ? readJsonLines(sharedData("osv/advisories.jsonl.gz")) : [];
  const judgeReal = async (ecosystem, label, context) => {
    const tree = async () => found({ nodes: [node(label, { ecosystem })], direct: [] });
    return (await world.judge(opened({ tree }), { context })).findings;
  };

  it("are all readable, and rated whenever they carry a vector", () => {
    expect(all).toHaveLength(472);
    for (const raw of all) {
      const unlabelled = OsvRecord.parse({ ...raw, database_specific: undefined });
      expect(severityOf(unlabelled, raw.affected[0].package) !== "unrated", raw.id).toBe(Boolean(raw.severity?.length));
    }
  });

  it("each match their first affected version, with the fix of that range, unless withdrawn", async () => {
    world.osv.servesWithdrawn = true;
    const cases = all.map((raw, index) => {
      const entry = raw.affected.find(({ package: { ecosystem } }) => ["npm", "PyPI", "NuGet"].includes(ecosystem));
      const [start, end] = entry.ranges?.find(({ type }) => type !== "GIT")?.events ?? [];
      const version = !start
        ? (entry.versions?.[0] ?? "1.0.0")
        : start.introduced === "0"
          ? "0.0.0-a0"
          : start.introduced;
      // Under a name of its own, so that the finding is about this record alone.
      const renamed = ({ package: named, ...rest }) => ({
        ...rest,
        package: { ...named, name: `${named.name}-${index}` },
      });
      world.osv.publish({ ...raw, affected: raw.affected.map(renamed) });
      return {
        raw,
        ecosystem: entry.package.ecosystem,
        label: `${entry.package.name}-${index}@${version}`,
        fix: end?.fixed,
      };
    });
    const context = world.context();
    await Promise.all(
      cases.map(async ({ raw, ecosystem, label, fix }) => {
        const findings = await judgeReal(ecosystem, label, context);
        const { details } = findings[raw.id.startsWith("MAL-") ? "supply.malware" : "supply.vulnerabilities"];
        expect
          .soft(
            details.advisories?.map(({ id, fixedIn }) => [id, fixedIn]),
            `${raw.id} ${label}`,
          )
          .toEqual(raw.withdrawn ? undefined : [[raw.id, fix]]);
      }),
    );
  });

  it.each([
    ["npm", "mcp-remote@0.1.15", "malware.none", "vulnerabilities.critical-fixable"],
    ["npm", "mcp-remote@0.1.16", "malware.none", "vulnerabilities.none"],
    ["npm", "@modelcontextprotocol/inspector@0.14.0", "malware.none", "vulnerabilities.critical-fixable"],
    ["PyPI", "mcp@1.9.0", "malware.none", "vulnerabilities.found"],
    ["npm", "postmark-mcp@1.0.15", "malware.none", "vulnerabilities.none"],
    ["npm", "postmark-mcp@1.0.16", "malware.confirmed", "vulnerabilities.none"],
    ["npm", "chalk@5.6.1", "malware.confirmed", "vulnerabilities.none"],
    ["npm", "chalk@5.6.2", "malware.none", "vulnerabilities.none"],
  ])("judge %s %s", async (ecosystem, label, ...expected) => {
    world.osv.publish(...all);
    const findings = await judgeReal(ecosystem, label);
    expect([findings["supply.malware"].id, findings["supply.vulnerabilities"].id]).toEqual(expected);
  });

  it("come out of OSV's recorded replies as they were given", async () => {
    for (const { request, response } of readJsonLines(sharedData("replies/osv/querybatch.jsonl"))) {
      const replyTo = new Map(request.queries.map((query, index) => [JSON.stringify(query), response.results[index]]));
      const server = await startStandIn({}, ({ body }) =>
        body
          ? { body: { results: JSON.parse(body).queries.map((query) => replyTo.get(JSON.stringify(query))) } }
          : undefined,
      );
      const context = world.context({ services: { osv: server.url } });
      const answers = await Promise.all(
        request.queries.map((query) => advisoriesFor({ ...query.package, version: query.version }, context)),
      );
      await server.close();
      expect(answers).toEqual(response.results.map(({ vulns = [] }) => ({ matches: vulns })));
    }
  });
});
