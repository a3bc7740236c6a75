import { expect, it } from "vitest";
import { addDays } from "../../scoring/days.ts";
import { finding } from "../../scoring/findings/index.ts";
import { scoreServer } from "../../scoring/headline.ts";
import { score } from "../../scoring/score.ts";
import { isOnLeaderboard } from "../../scoring/summary.ts";
import { drawnBand } from "../../scoring/wording.ts";
import { rubric } from "../support/rubric.ts";
import { flawlessPackageFindings, flawlessRemoteFindings } from "../world/findings.ts";

const date = "2027-03-01";
const endpoint = (id, findings = {}, rest = {}) => ({
  id,
  kind: "remote",
  findings: { ...flawlessRemoteFindings("2027-01-01"), ...findings },
  history: [],
  ...rest,
});
const dead = { outage: { cause: "refused", days: Array.from({ length: 7 }, (_, day) => addDays(date, day - 6)) } };

function server(components, about = {}) {
  const listing = {
    name: "test.tides/mcp",
    status: "active",
    components: components.map(({ id, kind }) => ({ id, kind })),
    ...about,
  };
  return scoreServer(listing, (id) => {
    const evidence = components.find((one) => one.id === id);
    return { report: score(evidence, rubric, { date }), servers: evidence.servers };
  });
}

it("takes its best component as its headline, in any order", () => {
  const components = [
    endpoint("https://a.tides.test/", { "endpoint.hsts": finding("hsts.absent") }),
    endpoint("https://b.tides.test/"),
  ];
  expect(server(components)).toMatchObject({
    score: 100,
    components: [{ id: "https://b.tides.test/" }, { score: 99 }],
  });
  expect(server(components.toReversed())).toEqual(server(components));
  expect(isOnLeaderboard(server(components))).toBe(true);
});

it("has no score without a component", () => {
  expect(server([])).toMatchObject({ score: null, band: null, liveness: "live" });
});

it("does not let a good component hide a bad sibling", () => {
  const report = server([
    endpoint("https://tides.test/"),
    endpoint("http://tides.test/", { "endpoint.https": finding("https.plaintext-endpoint") }),
  ]);
  expect(report).toMatchObject({ score: 100, warnings: ["critical.plaintext"] });
  expect(drawnBand(report)).toBe("medium");
  expect(isOnLeaderboard(report)).toBe(false);
});

it("is dead only when all its components are, or when the registry has deleted it", () => {
  const unchecked = { ...endpoint("https://z.test/"), findings: {} };
  expect(server([endpoint("https://tides.test/", {}, dead), unchecked]).liveness).toBe("live");
  expect(server([endpoint("https://tides.test/", {}, dead)])).toMatchObject({ liveness: "dead", score: 0 });
  expect(server([endpoint("https://tides.test/")], { status: "deleted" })).toMatchObject({
    liveness: "dead",
    score: 0,
    band: "low",
  });
});

it.each([
  ["https://tides.test/mcp", true],
  ["https://api.tides.test/mcp", true],
  ["https://nottides.test/mcp", false],
  ["https://tides.test.other.test/mcp", false],
  ["https://other.test/tides.test", false],
])("ties %s to test.tides: %s", (url, tied) => {
  expect(server([endpoint(url)]).components[0].tied).toBe(tied);
  expect(isOnLeaderboard(server([endpoint(url)]))).toBe(tied);
});

it("ties a package by its marker alone, and counts the other listings that name it", () => {
  const borrowed = {
    id: "npm:tides.test",
    kind: "npm",
    servers: ["test.owner/mcp", "test.tides/mcp"],
    release: { version: "1.0.0", markers: ["test.owner/mcp"] },
    findings: flawlessPackageFindings(date),
    history: [],
  };
  expect(server([borrowed]).components[0]).toMatchObject({ tied: false, otherListings: 1 });
  expect(server([borrowed], { name: "test.owner/mcp" }).components[0].tied).toBe(true);
});
