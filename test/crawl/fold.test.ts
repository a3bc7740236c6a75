import { describe, expect, it } from "vitest";
import { finding, sameFinding, signalsOf } from "../../scoring/findings/index.ts";
import { describeMove } from "../../scoring/moves.ts";
import { captureOf, flawless, poisonedTool } from "../world/definitions.ts";
import { advisory, flawlessPackageFindings } from "../world/findings.ts";
import { answered, component, day, healthy, PACKAGE, probe, refused, run, troubled } from "./folding.ts";

describe("an endpoint", () => {
  const serverError = finding("unverified.server-error", { status: 503 });
  const expired = { "endpoint.tls": finding("tls.expired", { code: "CERT_HAS_EXPIRED" }) };

  it("names an auth wall as the cause of its fall, dates it, and counts what a claim opens", () => {
    const visit = component("remote");
    const wall = finding("unverified.auth-wall");
    const walled = {
      ...healthy(sameFinding(signalsOf("transport"), wall)),
      capture: { reason: wall },
      access: "oauth",
    };
    visit(0, { ...healthy(), access: "open" });
    expect(visit(1, { ...healthy(), access: "open" }).accessSince).toBeUndefined();
    visit(2, walled);
    const { history, accessSince } = visit(3, walled);
    expect(accessSince).toBe(day(2));
    expect(describeMove(history.at(-1))).toMatch(
      /^\d\d signals could no longer be checked. The endpoint asks for a cred/,
    );
    expect(history.at(-1).signals).toBeUndefined();
    expect(describeMove(visit(4, healthy()).history.at(-1))).toMatch(/^\d\d more signals could be checked$/);
  });

  it("names a cap's advisory when it is raised, and still when it is lifted", () => {
    const visit = component("npm");
    const seen = (findings) => ({ contact: answered, findings: { ...flawlessPackageFindings(day(0)), ...findings } });
    const advisories = [advisory("TEST-1", "critical"), advisory("TEST-2", "low")];
    visit(0, seen());
    visit(1, seen({ "supply.vulnerabilities": finding("vulnerabilities.critical-fixable", { total: 2, advisories }) }));
    expect(visit(2, seen()).history.slice(1).map(describeMove)).toEqual([
      "Critical vulnerability (TEST-1)",
      "Lifted: Critical vulnerability (TEST-1)",
    ]);
  });

  it("keeps the old and the new text of a rewording, from near where they differ", () => {
    const visit = component("remote");
    const lead = "Finds a berth. ".repeat(100);
    const serving = (word) => {
      const tags = { type: "array", items: { $ref: "#/$defs/tag" } };
      const inputSchema = { properties: { tags }, $defs: { tag: { description: `A ${word} tag` } } };
      const tools = [{ name: "find", description: `${lead}It is ${word}.`, inputSchema }];
      return { ...healthy(), capture: { served: captureOf({ tools, instructions: `Be ${word}.` }) } };
    };
    visit(0, serving("quick"));
    const { changes } = visit(1, serving("slow\u200b")).changes[0];
    expect(changes.filter(({ what }) => what === "reworded").map(({ field, was, now }) => [field, was, now])).toEqual([
      ["description", expect.stringMatching(/^….{100,130}quick\.$/), expect.stringMatching(/slow\\u\{200B\}\.$/)],
      ["inputSchema.tags[]", "A quick tag", "A slow\\u{200B} tag"],
      ["instructions", "Be quick.", "Be slow\\u{200B}."],
    ]);
  });

  it("keeps its evidence through seven days of errors, earning nothing, and then loses it", () => {
    const visit = component("remote");
    visit(0, healthy());
    for (const number of [7, 14]) visit(number, healthy());
    const good = visit(15, healthy());
    const held = visit(22, troubled(serverError));
    expect(held).toMatchObject({ score: good.score, liveness: "live", observed: day(15), tools: good.tools });
    expect(held.signal("schema.clarity").confirmed).toBe(day(15));

    const lapsed = visit(23, troubled(serverError));
    expect(lapsed).toMatchObject({ score: 0, verified: 0, liveness: "live" });
    expect(lapsed.signal("endpoint.tls").finding).toEqual(serverError);
    for (const number of [30, 37, 44]) visit(number, healthy());
    expect(visit(45, healthy()).signal("stability.no-escalation").value).toBe(1);
  });

  it("loses its capture at once behind an auth wall", () => {
    const visit = component("remote");
    visit(0, healthy());
    const walled = visit(1, { ...healthy(), capture: { reason: finding("unverified.auth-wall") } });
    expect(walled.tools).toEqual([]);
    expect(walled.signal("schema.no-injection").status).toBe("unverified");
  });

  it("counts one unreachable day at most each day, none for days without a crawl, and resets on any answer", () => {
    const visit = component("remote");
    const good = visit(0, healthy()).score;
    visit(1, refused);
    visit(1, refused);
    expect(visit(20, refused)).toMatchObject({ liveness: "grace", score: good });
    expect(visit(21, troubled(finding("unverified.crawler-error"), { result: "unknown" }))).toMatchObject({
      liveness: "grace",
      score: good,
    });
    const decaying = visit(22, refused);
    expect(decaying).toMatchObject({ liveness: "degraded", score: Math.round(good * 0.8) });
    expect(decaying.history.at(-1).cause).toBe("liveness");
    expect(visit(23, troubled(finding("unverified.not-mcp"))).liveness).toBe("live");
  });

  it("scores 0 if it has never been reachable, whatever DNS says of its name", () => {
    const report = component("remote")(0, { ...refused, findings: { "endpoint.dnssec": finding("dnssec.validated") } });
    expect(report).toMatchObject({ score: 0, verified: 0, liveness: "grace" });
  });

  it("stays capped through an opt-out, an outage and time, until a good certificate is seen", () => {
    const visit = component("remote");
    visit(0, healthy(expired));
    expect(visit(50, troubled(finding("unverified.opted-out"), { result: "unknown" })).critical).toEqual([
      "critical.tls",
    ]);
    expect(visit(51, refused).critical).toEqual(["critical.tls"]);
    expect(visit(52, troubled(serverError)).critical).toEqual(["critical.tls"]);
    expect(visit(53, healthy()).critical).toEqual([]);
  });

  it("keeps its stability clocks, and its events, across days without a capture", () => {
    const visit = component("remote");
    const smaller = {
      ...healthy(),
      capture: { served: captureOf({ ...flawless(), tools: flawless().tools.slice(1) }) },
    };
    visit(0, healthy());
    for (const number of [7, 14]) visit(number, healthy());
    for (const number of [20, 25, 30]) visit(number, smaller);
    for (const number of [33, 34]) visit(number, troubled(finding("unverified.not-mcp")));
    const back = visit(35, smaller);
    expect(back.signal("stability.no-escalation").value).toBe(1);
    expect(back.signal("stability.no-breaking-change")).toMatchObject({
      value: expect.closeTo(1 - 0.5 / 3),
      finding: { id: "breaking.event" },
    });
  });

  it("is not judged again on an older capture than the one that was flagged", () => {
    const visit = component("remote");
    visit(0, healthy());
    const cutShort = { ...captureOf({ tools: [poisonedTool()] }), lists: { tools: "failed" } };
    expect(visit(1, { ...healthy(), capture: { served: cutShort } }).rejudged()["schema.no-injection"].id).toBe(
      "injection.flagged",
    );
  });

  it("blames evidence for what it comes back with, and not the gap before", () => {
    const visit = component("remote");
    visit(30, healthy());
    visit(31, refused);
    expect(visit(32, healthy({ "endpoint.https": finding("https.not-enforced") })).history.at(-1)).toMatchObject({
      date: day(32),
      cause: "evidence",
    });
    visit(33, troubled(serverError));
    expect(visit(39, healthy({ "endpoint.https": finding("https.not-enforced") })).history.at(-1)).toMatchObject({
      date: day(39),
      cause: "time",
    });
    expect(visit(48, troubled(serverError)).history.at(-1)).toMatchObject({ score: 0, cause: "time" });
    expect(visit(49, healthy()).history.at(-1)).toMatchObject({
      cause: "evidence",
      signals: expect.arrayContaining(["endpoint.tls"]),
    });
  });

  it("stores no capture that nesting would blow up", () => {
    const nested = Array.from({ length: 110 }).reduce((inner) => [inner], new Array(480_000).fill(0));
    const report = component("remote")(0, {
      ...healthy(),
      capture: { served: captureOf({ tools: [{ name: "a", _meta: nested }] }) },
    });
    expect(report.signal("tools.described").finding).toEqual(
      finding("unverified.over-limit", { limit: "size of a capture" }),
    );
    expect(report.tools).toEqual([]);
  });

  it("tells a move caused by time from one caused by evidence", () => {
    const visit = component("remote");
    visit(0, healthy());
    visit(7, healthy());
    const { history } = visit(8, healthy({ "endpoint.https": finding("https.not-enforced") }));
    expect(history.map(({ cause, signals }) => [cause, signals])).toEqual([
      ["evidence", undefined],
      ["time", undefined],
      ["evidence", ["endpoint.https"]],
    ]);
  });
});

describe("a package", () => {
  const osvDown = sameFinding(
    ["supply.malware", "supply.vulnerabilities"],
    finding("unverified.service-failed", { service: "osv" }),
  );
  const malware = {
    "supply.malware": finding("malware.confirmed", { advisories: [advisory("MAL-TEST-1", "unrated")] }),
  };

  it("keeps its capture while that is not due", () => {
    const visit = component("npm");
    visit(0, { ...probe("1.0.0"), ...run("1.0.0") });
    expect(visit(20, probe("1.0.0")).score).toBe(100);
  });

  it("inherits no pass from the version before", () => {
    const visit = component("npm");
    visit(0, { ...probe("1.0.0"), ...run("1.0.0") });
    expect(visit(1, probe("1.0.0", osvDown)).signal("supply.malware").status).toBe("pass");
    const next = visit(2, probe("1.0.1", osvDown));
    expect(next.signal("supply.malware").status).toBe("unverified");
    expect(next.signal("schema.no-injection").finding.id).toBe("unverified.not-captured");
    expect(next.tools).toEqual([]);
  });

  it("keeps the warning about its latest version when the listing moves while the feed is down", () => {
    const visit = component("npm");
    visit(0, {
      ...probe("1.0.0"),
      notes: { advisories: [finding("note.latest-critical", { version: "2.0.0", advisories: ["MAL-TEST-1"] })] },
    });
    expect(visit(1, probe("1.0.1", osvDown))).toMatchObject({
      warnings: ["warning.latest-critical"],
      warnedSince: { "warning.latest-critical": day(0) },
    });
    expect(visit(2, { ...probe("1.0.1"), notes: { advisories: [] } }).warnedSince).toBeUndefined();
  });

  it("dates a critical vulnerability with no fix for as long as it stands", () => {
    const visit = component("npm");
    const noting = (...advisories) => ({ ...probe("1.0.0"), notes: { advisories } });
    const unfixed = noting(finding("note.critical-without-fix", { advisories: ["GHSA-1"] }));
    const days = [noting(), unfixed, unfixed, noting()].map((seen, today) => visit(today, seen).unfixedSince);
    expect(days).toEqual([undefined, day(1), day(1), undefined]);
  });

  it("does not shed a cap by publishing while the feed is down", () => {
    const visit = component("npm");
    visit(0, probe("1.0.0", malware));
    expect(visit(1, probe("1.0.1", osvDown)).critical).toEqual(["critical.malware"]);
    expect(visit(2, probe("1.0.1")).critical).toEqual([]);
  });

  it("is capped by malware that is found on the day it is unpublished", () => {
    const visit = component("npm");
    visit(0, probe("1.0.0"));
    const gone = visit(1, { contact: { result: "unreachable", cause: "unpublished" }, findings: malware });
    expect(gone).toMatchObject({ score: 0, liveness: "grace" });
    expect(gone.history.at(-1).cause).toBe("evidence");
  });

  it("keeps its capture, but not what must be asked daily, while its registry is down", () => {
    const visit = component("npm");
    visit(0, { ...probe("1.0.0"), ...run("1.0.0") });
    const down = {
      contact: { result: "unknown" },
      findings: sameFinding(PACKAGE, finding("unverified.service-failed", { service: "npm" })),
    };
    expect(visit(7, down)).toMatchObject({ score: 100, observed: day(0), liveness: "live" });
    expect(visit(8, down).verified).toBe(50);
    expect(visit(9, probe("1.0.0")).score).toBe(100);
  });

  it("is not made to look fresh by a run that only captured it", () => {
    const visit = component("npm");
    visit(0, probe("1.0.0"));
    expect(visit(5, { contact: answered, release: { version: "1.0.0" }, ...run("1.0.0") }, false)).toMatchObject({
      score: 100,
      observed: day(0),
    });
  });
});
