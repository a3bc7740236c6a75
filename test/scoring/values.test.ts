import { describe, expect, it } from "vitest";
import { ceilingWithoutHistory } from "../../scoring/ceiling.ts";
import { addDays } from "../../scoring/days.ts";
import { CAPTURE_SIGNALS, finding, sameFinding, signalsOf } from "../../scoring/findings/index.ts";
import { score } from "../../scoring/score.ts";
import { rankedFixes, scoreLine, signalsIn, unverifiedCategories } from "../../scoring/summary.ts";
import { bandOf } from "../../scoring/totals.ts";
import { drawnBand } from "../../scoring/wording.ts";
import { rubric } from "../support/rubric.ts";
import { advisory, flawlessPackageFindings, flawlessRemoteFindings } from "../world/findings.ts";

const date = "2027-03-01";
const ago = (days) => addDays(date, -days);
const remote = (findings = {}, rest = {}) => ({
  id: "https://tides.test/mcp",
  kind: "remote",
  findings: { ...flawlessRemoteFindings(ago(30)), ...findings },
  history: [],
  ...rest,
});
const npm = (findings = {}, rest = {}) => ({
  id: "npm:tides.test",
  kind: "npm",
  findings: { ...flawlessPackageFindings(date), ...findings },
  history: [],
  ...rest,
});
const scored = (evidence, timing = {}) => score(evidence, rubric, { date, ...timing });
const signal = (report, id) => signalsIn(report).find((one) => one.id === id);
const outage = (days) => ({ cause: "refused", days: Array.from({ length: days }, (_, day) => ago(days - 1 - day)) });
const malware = finding("malware.confirmed", { advisories: [advisory("MAL-TEST-1", "unrated")] });

describe("whole components", () => {
  it("gives an OAuth-protected endpoint, never seen before, 28", () => {
    const walled = sameFinding([...CAPTURE_SIGNALS, ...signalsOf("transport")], finding("unverified.auth-wall"));
    const report = scored(remote({ ...walled, "endpoint.dnssec": finding("dnssec.unsigned") }));
    expect(report.score).toBe(28);
    expect(report.categories.find(({ id }) => id === "endpoint-security").score).toBe(94);
    expect(unverifiedCategories(report)).toHaveLength(5);
    expect(report.points).toEqual({ earned: 28.06, failed: 1.94, unchecked: 70 });
    expect(scoreLine(report)).toBe("Partly checked: 28, could reach 98");
    expect(signal(report, "schema.clarity")).toMatchObject({ status: "unverified", obstacle: "owner", value: 0 });
  });

  it("scores all but stability on the day of the first capture, and stability from the next", () => {
    const evidence = remote({ ...flawlessRemoteFindings(date), "endpoint.dnssec": finding("dnssec.unsigned") });
    const first = scored(evidence);
    expect(unverifiedCategories(first).map(({ id }) => id)).toEqual(["stability"]);
    expect(first.score).toBeGreaterThan(28);
    const next = scored(evidence, { date: addDays(date, 1) });
    expect(unverifiedCategories(next)).toEqual([]);
    expect(signal(next, "stability.no-escalation").value).toBeCloseTo(1 / 30);
  });

  it("gives a flawless package 100, and a flawless endpoint 100 on day 30 but not before", () => {
    expect(scored(npm())).toMatchObject({ score: 100, verified: 100, attainable: 100, band: "high" });
    expect(scored(remote()).score).toBe(100);
    expect(scored(remote(flawlessRemoteFindings(ago(29)))).score).toBe(99);
  });

  it("keeps 100 from anything with a signal under 1", () => {
    const report = scored(npm({ "tools.output-schema": finding("output-schema.measured", { passed: 0, total: 3 }) }));
    expect(report.points.earned).toBeGreaterThan(99.5);
    expect(report.score).toBe(99);
  });

  it("gives a flawless package with no capture 50", () => {
    const report = scored(npm(sameFinding(CAPTURE_SIGNALS, finding("unverified.not-captured"))));
    expect(report).toMatchObject({ score: 50, verified: 50, attainable: 100, partlyChecked: true });
    expect(unverifiedCategories(report)).toHaveLength(4);
  });

  it("assumes no pass where there is no finding", () => {
    expect(scored({ ...npm(), findings: {} })).toMatchObject({ score: 0, verified: 0, attainable: 100 });
  });

  it("states what a lack of history costs", () => {
    expect(ceilingWithoutHistory(rubric, date)).toBe(scored(remote(flawlessRemoteFindings(date))).score);
    expect(ceilingWithoutHistory(rubric, date)).toBe(86);
  });

  it("scores a partial input out of 100 over its own signals", () => {
    const evidence = npm({ "schema.instructions": finding("instructions.absent") });
    const report = score(evidence, rubric, { date }, ["schema.no-injection", "schema.instructions"]);
    expect(report).toMatchObject({ kind: "local", partial: true, score: 89, verified: 100 });
    expect(report.categories).toHaveLength(1);
  });

  it.each([
    [80, "high"],
    [79, "medium"],
    [60, "medium"],
    [59, "low"],
  ])("puts %i in the %s band", (total, band) => expect(bandOf(total, rubric)).toBe(band));

  it("ranks fixes by their points, and leaves out what only needs time", () => {
    const findings = {
      ...flawlessRemoteFindings(ago(3)),
      "endpoint.hsts": finding("hsts.absent"),
      "endpoint.https": finding("https.not-enforced"),
    };
    expect(rankedFixes(scored(remote(findings))).map(({ id, gain }) => [id, gain])).toEqual([
      ["endpoint.https", 3.87],
      ["endpoint.hsts", 0.97],
    ]);
  });
});

describe("levels", () => {
  it.each([
    ["schema.token-budget", "tokens.measured", { tokens: 0 }, 1],
    ["schema.token-budget", "tokens.measured", { tokens: 5000 }, 1],
    ["schema.token-budget", "tokens.measured", { tokens: 15_811 }, 0.5],
    ["schema.token-budget", "tokens.measured", { tokens: 90_000 }, 0],
    ["tools.params-described", "params.measured", { passed: 0, total: 0 }, 1],
    ["capabilities.protocol", "protocol.revision", { revision: "2025-03-26" }, 0.6],
    ["capabilities.protocol", "protocol.revision", { revision: "constructor" }, 0],
    ["supply.adoption", "adoption.measured", { downloads: 99 }, 0.5],
    ["supply.adoption", "adoption.measured", { downloads: 9999 }, 1],
    ["supply.vulnerabilities", "vulnerabilities.found", { worst: "unrated", total: 1, advisories: [] }, 0.5],
    ["supply.vulnerabilities", "vulnerabilities.found", { worst: "critical", total: 1, advisories: [] }, 0],
    ["provenance.maintained", "maintenance.active", { since: ago(180) }, 1],
    ["provenance.maintained", "maintenance.active", { since: ago(181) }, 0.5],
    ["provenance.maintained", "maintenance.active", { since: ago(366) }, 0],
    ["stability.no-breaking-change", "breaking.compatible-release", { since: ago(15) }, 0.5],
    ["endpoint.hsts", "hsts.set", { maxAge: 15_552_000 }, 1],
    ["endpoint.hsts", "hsts.set", { maxAge: 15_551_999 }, 0.5],
    ["endpoint.hsts", "hsts.set", { maxAge: 0 }, 0],
    ["transport.uptime", "uptime.running", { since: date }, Math.log(2) / Math.log(31)],
  ])("%s: %s %j is worth %d", (id, found, details, value) => {
    const evidence = (/^(endpoint|transport)/.test(id) ? remote : npm)({ [id]: finding(found, details) });
    expect(signal(scored(evidence), id).value).toBeCloseTo(value, 4);
  });

  it("does not call a package unmaintained when its repository was not read", () => {
    const report = scored(npm({ "provenance.maintained": finding("maintenance.released", { since: ago(400) }) }));
    expect(signal(report, "provenance.maintained")).toMatchObject({ status: "unverified", obstacle: "upstream" });
  });
});

describe("caps and warnings", () => {
  it.each([
    ["critical.malware", npm({ "supply.malware": malware })],
    [
      "critical.vulnerability",
      npm({ "supply.vulnerabilities": finding("vulnerabilities.critical-fixable", { total: 1, advisories: [] }) }),
    ],
    ["critical.tls", remote({ "endpoint.tls": finding("tls.expired", { code: "CERT_HAS_EXPIRED" }) })],
    ["critical.plaintext", remote({ "endpoint.https": finding("https.plaintext-endpoint") })],
  ])("%s sets the total to 0 and leaves the categories", (cap, evidence) => {
    const report = scored(evidence);
    expect(report).toMatchObject({ score: 0, attainable: 0, critical: [cap], warnings: [cap] });
    expect(report.categories[0].score).toBe(100);
  });

  it("gives malware 0 on the day that it is unpublished, though in grace", () => {
    expect(scored(npm({ "supply.malware": malware }, { outage: outage(1) }))).toMatchObject({
      score: 0,
      liveness: "grace",
    });
  });

  it("warns of a suspicion without a cap, and never draws it green", () => {
    const notes = { run: [finding("suspicion.decoys-read", { services: ["aws", "ssh"] })] };
    const report = scored(npm({}, { notes }));
    expect(report).toMatchObject({ score: 92, critical: [], warnings: ["warning.malware-suspected"], band: "high" });
    expect(drawnBand(report)).toBe("medium");

    const noFeed = scored(npm({ "supply.malware": finding("unverified.service-off", { service: "osv" }) }, { notes }));
    expect(signal(noFeed, "supply.malware").status).toBe("unverified");
    expect(noFeed.warnings).toEqual(["warning.malware-suspected"]);
  });
});

describe("time", () => {
  it("decays a last good score of 80 over seven unreachable days", () => {
    const findings = sameFinding(signalsOf("schema-quality"), finding("capture.empty"));
    const reports = [1, 2, 3, 4, 5, 6, 7].map((days) => scored(remote(findings, { outage: outage(days) })));
    expect(reports.map((report) => report.score)).toEqual([80, 80, 64, 48, 32, 16, 0]);
    expect(reports.map((report) => report.liveness).join(" ")).toBe(
      "grace grace degraded degraded degraded degraded dead",
    );
  });

  it("earns nothing for days on which it was not visited", () => {
    const evidence = remote(flawlessRemoteFindings(ago(30)));
    const report = scored(evidence, { answered: ago(15) });
    expect(signal(report, "stability.no-breaking-change").value).toBe(0.5);
    expect(report.observed).toBe(ago(15));
  });

  it("lets evidence stand for seven days of trouble, dated, and then says why it is gone", () => {
    const reason = finding("unverified.service-failed", { service: "osv" });
    const held = (days, evidence) =>
      scored(evidence, { holds: [{ signals: ["supply.malware"], confirmed: ago(days), reason }] });
    expect(signal(held(7, npm()), "supply.malware")).toMatchObject({ status: "pass", confirmed: ago(7) });
    expect(signal(held(8, npm()), "supply.malware")).toMatchObject({ status: "unverified", finding: reason });
    expect(held(400, npm({ "supply.malware": malware })).critical).toEqual(["critical.malware"]);
  });

  it("does not count a visit on which every check failed as an observation", () => {
    const evidence = remote();
    const holds = [
      { signals: Object.keys(evidence.findings), confirmed: ago(3), reason: finding("unverified.crawler-error") },
    ];
    expect(scored(evidence, { holds }).observed).toBe(ago(3));
  });
});
