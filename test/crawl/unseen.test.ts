import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { port80FromHere, settlePort80 } from "../../checks/endpoint-security/port-80.ts";
import { optedOut } from "../../checks/owners.ts";
import { finding, OBSTACLES } from "../../scoring/findings/index.ts";
import { captureOf, flawless, poisonedTool } from "../world/definitions.ts";
import { component, day, healthy, probe, refused, run, troubled } from "./folding.ts";

const FLAGGED = "warning.flagged-text";
const SUSPECTED = "warning.malware-suspected";
const serving = (served, lists) => ({ capture: { served: { ...captureOf(served), ...(lists && { lists }) } } });
const poisoned = { ...flawless(), tools: [...flawless().tools, poisonedTool()] };
const anyReason = fc
  .constantFrom(...Object.keys(OBSTACLES).filter((id) => OBSTACLES[id].details.safeParse({}).success))
  .map((id) => finding(id));
const cutShort = fc.constantFrom("failed", "over-limit", "cursor-loop", "needs-network", "needs-credential");
const noCapture = fc.oneof(
  anyReason.map((reason) => ({ capture: { reason } })),
  cutShort.map((tools) => serving(flawless(), { tools })),
  fc.constant(serving({})),
);
const overDays = (visit) => fc.array(fc.tuple(fc.integer({ min: 0, max: 12 }), visit), { maxLength: 12 });

describe("a warning", () => {
  it("on an endpoint stands, with its date, through any days without a clean capture", async () => {
    const fault = fc.oneof(
      noCapture.map((capture) => ({ ...healthy(), ...capture })),
      anyReason.map((reason) => troubled(reason)),
      fc.constantFrom(refused, optedOut({ id: "x", kind: "remote" }, true)),
    );
    await fc.assert(
      fc.property(overDays(fault), (faults) => {
        const visit = component("remote");
        let today = 0;
        visit(today, { ...healthy(), ...serving(poisoned) });
        for (const [wait, observation] of faults) {
          today += wait;
          const report = visit(today, observation);
          expect(report.warnedSince[FLAGGED]).toBe(day(0));
          const { status, confirmed = day(0) } = report.signal("schema.no-injection");
          expect([status, confirmed]).toEqual(["fail", day(0)]);
          expect(report.rejudged()["schema.no-injection"].id).toBe("injection.flagged");
        }
        expect(visit(today + 1, healthy()).warnings).toEqual([]);
      }),
    );
  });

  it("on a package stands through new versions, opt-outs and runs that showed too little", async () => {
    const version = fc.constantFrom("1.0.0", "1.0.1", "2.0.0");
    const failed = fc.oneof(
      anyReason.map((reason) => ({ capture: { reason } })),
      fc.constant(serving({})),
    );
    const fault = fc.oneof(
      version.map((one) => probe(one)),
      version.map((one) => optedOut({ id: "x", kind: "npm" }, true, probe(one))),
      fc.tuple(version, failed).map(([one, capture]) => ({ ...probe(one), ...capture, notes: { run: [] } })),
      fc.constant({ contact: { result: "unreachable", cause: "unpublished" } }),
    );
    const suspicions = {
      run: [finding("suspicion.decoys-read", { services: ["aws", "npm"] })],
      install: [finding("suspicion.download-and-run", { package: "x" })],
    };
    await fc.assert(
      fc.property(overDays(fault), (faults) => {
        const visit = component("npm");
        let today = 0;
        visit(today, { ...probe("1.0.0"), ...run("1.0.0"), ...serving(poisoned), notes: suspicions });
        for (const [wait, observation] of faults) {
          today += wait;
          const { warnedSince, notes } = visit(today, observation);
          expect(warnedSince).toEqual({ [FLAGGED]: day(0), [SUSPECTED]: day(0) });
          expect(notes).toHaveLength(2);
        }
        const clean = (notes) => ({ ...probe("3.0.0"), ...run("3.0.0"), notes: { run: notes, install: [] } });
        expect(visit(today, clean([finding("note.run-unwatched")])).warnings).toEqual([SUSPECTED]);
        expect(visit(today, clean([])).warnings).toEqual([]);
      }),
    );
  });

  it("can be disputed while its capture is out of reach", () => {
    const visit = component("remote");
    visit(0, { ...healthy(), ...serving(poisoned) });
    const walled = visit(1, troubled(finding("unverified.auth-wall")));
    const { flags } = walled.signal("schema.no-injection").finding.details;
    expect(walled.rejudged(flags)["schema.no-injection"].id).toBe("unverified.not-checked");
    const others = flags.map((flag) => ({ ...flag, textHash: "sha256:0" }));
    expect(walled.rejudged(others)["schema.no-injection"].id).toBe("injection.flagged");
  });
});

describe("an endpoint's stability", () => {
  it("counts exactly the days between captures that are at most a week apart", async () => {
    const observation = fc.oneof(
      fc.constant(undefined),
      anyReason.map((reason) => troubled(reason)),
      fc.constant(refused),
    );
    await fc.assert(
      fc.property(overDays(observation), (visits) => {
        const visit = component("remote");
        let [today, lastCapture, earned] = [0, 0, 0];
        visit(today, healthy());
        for (const [wait, fault] of [...visits, [1, undefined]]) {
          today += wait;
          const { value } = visit(today, fault ?? healthy()).signal("stability.no-breaking-change");
          if (!fault && today - lastCapture <= 7) earned += today - lastCapture;
          if (!fault) lastCapture = today;
          if (fault) expect(value).toBeLessThanOrEqual(earned / 30);
          else expect(value).toBe(Math.min(1, earned / 30));
        }
      }),
    );
  });
});

it("nothing doubtful on port 80 passes until a visit of the same job has found that port open", async () => {
  const passing = finding("https.refused");
  const visitIn = (state, index) => ({
    id: `https://host-${index}.test/mcp`,
    port80: { state, ifOpen: state === "doubtful" ? passing : undefined },
    findings: { "endpoint.https": state === "doubtful" ? finding("unverified.port-80-unproven") : passing },
  });
  const passes = (visits) =>
    visits.map((visit) => settlePort80(visit, port80FromHere(visits)).findings["endpoint.https"].id === passing.id);
  await fc.assert(
    fc.property(fc.array(fc.constantFrom("open", "doubtful", "doubtful")), (states) => {
      expect(passes(states.map(visitIn))).toEqual(states.map((one) => one !== "doubtful" || states.includes("open")));
    }),
  );
});
