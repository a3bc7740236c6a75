import { expect, it } from "vitest";
import { finding } from "../../scoring/findings/index.ts";
import { orderEvents } from "../../site/lib/event-order.ts";
import { cappedIn, securityEventsIn } from "../../site/lib/events.ts";
import { rubric } from "../support/rubric.ts";
import { advisory } from "../world/findings.ts";
import { packaged, SERVERS, server } from "./servers.ts";

it("dates a cap from the day on which it was first recorded", () => {
  const advisories = [advisory("TEST-1", "critical"), advisory("TEST-2", "low")];
  const findings = { "supply.vulnerabilities": finding("vulnerabilities.critical-fixable", { total: 2, advisories }) };
  const warnedSince = { "critical.vulnerability": "2026-12-01" };
  const capped = cappedIn(server("test.a/a", [packaged("a.test", { findings, warnedSince })]), "2027-01-02");
  expect(capped).toMatchObject([{ since: "2026-12-01", advisories: ["TEST-1"] }]);
});

const TODAY = "2027-01-02";
const many = (length, kind, date, nameOf = (index) => `test.p${index}/a`) =>
  Array.from({ length }, (_, index) => ({ name: nameOf(index), kind, date }));

it.each([
  ["routine new tools", many(300, "writing-tool", TODAY)],
  ["lesser caps", many(300, "critical.tls", TODAY)],
  ["old caps", many(300, "critical.malware", "2026-06-01")],
  ["one publisher's caps", many(300, "critical.malware", TODAY, (index) => `test.crowd/${index}`)],
])("lets no number of %s bury yesterday's poisoned server, and drops none from the pages", (_, flood) => {
  const poisoned = { name: "test.a/a", kind: "warning.flagged-text", date: "2027-01-01" };
  const { listed, fed } = orderEvents([...flood, poisoned], TODAY, 200);
  expect(listed.slice(0, 6)).toContain(poisoned);
  expect(fed).toContain(poisoned);
  expect([listed.length, fed.length]).toEqual([301, 200]);
});

it("gives an event its advisory or its place, also when a cap is lifted", () => {
  const detailsOf = (report) => securityEventsIn(report, TODAY, rubric).map(({ detail }) => detail);
  const flags = [{ rule: "override", place: "tools.a.description", excerpt: "a", textHash: "a" }];
  const findings = { "schema.no-injection": finding("injection.flagged", { flags, total: 1 }) };
  const lifted = [{ id: "critical.malware", advisories: ["MAL-2"] }];
  const history = [{ date: TODAY, score: 80, rubric: 2, cause: "evidence", lifted }];
  expect(detailsOf(SERVERS.badSibling)).toEqual(["MAL-TEST-1"]);
  expect(detailsOf(server("test.a/a", [packaged("a.test", { findings, history })]))).toEqual([
    "tools.a.description",
    "MAL-2",
  ]);
});

it("feeds a critical vulnerability that has no fix, with its advisory and its day", () => {
  const notes = { advisories: [finding("note.critical-without-fix", { advisories: ["GHSA-1"] })] };
  const report = server("test.a/a", [packaged("a.test", { notes, unfixedSince: "2026-12-01" })]);
  expect(securityEventsIn(report, TODAY, rubric)).toMatchObject([
    { kind: "unfixed", date: "2026-12-01", detail: "GHSA-1" },
  ]);
});
