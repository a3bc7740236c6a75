import { describe, expect, it, vi } from "vitest";
import { licenseFinding } from "../../checks/provenance/license.ts";
import { KEEP_DAYS, maintenanceFinding } from "../../checks/provenance/maintenance.ts";
import { adoptionFinding } from "../../checks/supply-chain/adoption.ts";
import { addDays } from "../../scoring/days.ts";
import { finding, signalsOf } from "../../scoring/findings/index.ts";
import { applyRule } from "../../scoring/value-rule.ts";
import { rubric } from "../support/rubric.ts";
import { failed, found, node, opened, stored, TODAY, useWorld } from "./harness.ts";

const world = useWorld();
const URL = "https://github.com/acme-test/app";
const UNDECLARED = { status: "undeclared" };
const DOWN = { status: "unknown", reason: failed("github"), url: URL };
const hosted = (facts) => ({ ...found({ archived: false, securityPolicy: false, ...facts }), url: URL });

it("gives all ten signals on a first visit", async () => {
  const { findings } = await world.judge(opened());
  expect(Object.keys(findings).sort()).toEqual(signalsOf("supply-chain", "provenance").sort());
});

describe("a licence", () => {
  it.each([
    ["(MIT OR Apache-2.0)", "approved"],
    ["Apache-2.0 WITH LLVM-exception", "approved"],
    ["MIT AND BUSL-1.1", "unapproved"],
    ["UNLICENSED", "unapproved"],
    ["Unlicense", "approved"],
    ["BUSL-1.1 OR (MIT AND ISC)", "approved"],
    ["GPL-2.0+", "approved"],
    ["GPL-3.0", "approved"],
    ["mit or busl-1.1", "approved"],
    ["MIT License", "approved"],
    ["Apache License, Version 2.0", "approved"],
    ["CC-BY-NC-4.0", "unapproved"],
    ["LicenseRef-Ours", "unapproved"],
    ["Proprietary", "unapproved"],
  ])("%s is %s, whatever the repository has", (declared, result) => {
    for (const source of [UNDECLARED, DOWN, hosted({ license: "MIT" }), hosted({ license: "SSPL-1.0" })]) {
      expect(licenseFinding(declared, source).id).toBe(`license.${result}`);
    }
  });

  it.each([
    [undefined, "MIT", "license.approved"],
    [" ", undefined, "license.absent"],
    [undefined, "NOASSERTION", "unverified.license-unrecognised"],
    ["SEE LICENSE IN LICENSE", "MIT", "license.approved"],
    ["SEE LICENSE IN LICENSE", undefined, "unverified.license-unrecognised"],
    ["BSD", "BSD-3-Clause", "license.approved"],
    ["MIT License\n\nCopyright 2026", "MIT", "license.approved"],
    ["Acme End User Terms", "MIT", "unverified.license-unrecognised"],
    ["专有软件", "MIT", "unverified.license-unrecognised"],
    ["MIT with Commons Clause", "MIT", "unverified.license-unrecognised"],
    ["((((", "MIT", "unverified.license-unrecognised"],
  ])("%j beside a repository's %s gives %s", (declared, license, id) => {
    expect(licenseFinding(declared, hosted({ license })).id).toBe(id);
  });
});

describe("whose repository counts", () => {
  const GOOD = "https://github.com/famous-test/good";
  const declaration = { id: "npm:app", kind: "npm", identifier: "app", transport: "stdio" };
  const namedBy = [
    { server: "test.borrower/app", repository: { url: GOOD }, declaration },
    { server: "test.owner/app", repository: { url: URL }, declaration },
  ];
  async function judge(release) {
    world.github.repositories.set("famous-test/good", { license: "MIT" });
    const provenance = vi.fn(async () => ({ attestations: [] }));
    const { findings } = await world.judge(opened({ release, provenance }), { target: { namedBy } });
    return [findings["provenance.repository"], provenance.mock.calls[0][0]?.url];
  }
  const missing = [finding("repository.missing", { repository: URL }), URL];

  it("is the package's own first, even when that is missing", async () => {
    expect(await judge({ repository: { url: URL }, markers: ["test.borrower/app"] })).toEqual(missing);
  });

  it("is then that of the listing which its marker names", async () => {
    expect(await judge({ markers: ["test.owner/app"] })).toEqual(missing);
    expect(await judge({ repository: { url: "TODO" }, markers: ["test.owner/app"] })).toEqual(missing);
  });

  it("is never a stranger's", async () => {
    expect(await judge({})).toEqual([finding("repository.undeclared"), undefined]);
  });
});

describe("maintenance", () => {
  const active = (since) => finding("maintenance.active", { since });
  const ago = (days) => addDays(TODAY, -days);
  const releasedOn = (day) => ({ published: [day] });
  const { values } = rubric.categories.provenance.signals["provenance.maintained"];
  const worth = (found, today) => applyRule(values[found.id], found, today);

  it("rewrites a file a few times a year, and never costs a point for it", () => {
    let kept;
    const dates = new Set();
    for (let day = 0; day < 800; day++) {
      const [today, pushed] = [addDays(TODAY, day), addDays(TODAY, Math.min(day, 365))];
      kept = maintenanceFinding(releasedOn(ago(400)), hosted({ pushed }), kept, today);
      dates.add(kept.details.since);
      expect(worth(kept, today)).toBe(worth(active(pushed), today));
    }
    expect(dates.size).toBeLessThanOrEqual(2 + 365 / KEEP_DAYS);
  });

  it.each([
    [
      "a deprecation",
      { published: [TODAY], deprecated: "Use next" },
      hosted({}),
      undefined,
      finding("maintenance.deprecated", { message: "Use next" }),
    ],
    ["no repository", releasedOn(ago(400)), UNDECLARED, undefined, active(ago(400))],
    ["a push dated in the future", releasedOn(ago(9)), hosted({ pushed: "2099-01-01" }), undefined, active(TODAY)],
    ["no date at all", releasedOn(undefined), UNDECLARED, undefined, finding("unverified.no-release-date")],
    ["an unread repository", releasedOn(ago(9)), DOWN, undefined, finding("maintenance.released", { since: ago(9) })],
    ["an outage after a recent push", releasedOn(ago(400)), DOWN, active(ago(9)), active(ago(9))],
    ["an outage after an old push", releasedOn(ago(400)), DOWN, active(ago(200)), failed("github")],
  ])("with %s", (_, releases, source, before, expected) => {
    expect(maintenanceFinding(releases, source, before, TODAY)).toEqual(expected);
  });

  it("counts a later release than the pinned one", async () => {
    const history = async () => found([{ version: "2.0.0", published: ago(3) }]);
    const { findings } = await world.judge(opened({ release: { published: ago(500), latest: "2.0.0" }, history }));
    expect(findings["provenance.maintained"]).toEqual(active(ago(3)));
  });
});

describe("what is checked in rotation", () => {
  const release = { repository: { url: URL }, integrity: "sha512-a" };
  const signed = () => ({
    provenance: vi.fn(async () => {
      const statement = { subjects: [{ digest: { sha256: "ab" } }], signer: "CI", repository: { url: URL } };
      return {
        attestations: [{ form: "sigstore", digest: { algorithm: "sha256", hex: "ab" }, verifications: [statement] }],
      };
    }),
    monthlyDownloads: vi.fn(async () => found(4321)),
  });
  const firstVisit = async () =>
    stored(await world.judge(opened({ release, ...signed() })), { version: "1.0.0", integrity: "sha512-a" });

  it("is asked for on one day in thirty, and downloads are left out on the others", async () => {
    const [target, methods] = [{ previous: await firstVisit() }, signed()];
    const visit = (day) =>
      world.judge(opened({ release, ...methods }), { target, context: world.context({ today: addDays(TODAY, day) }) });
    const verdicts = await Promise.all(Array.from({ length: 30 }, (_, day) => visit(day)));
    expect(verdicts.flatMap(({ findings }) => findings["supply.adoption"] ?? [])).toEqual([
      finding("adoption.measured", { downloads: 4000 }),
    ]);
    expect([methods.provenance.mock.calls.length, methods.monthlyDownloads.mock.calls.length]).toEqual([1, 1]);
  });

  it.each([{ version: "1.0.1" }, { integrity: "sha512-b" }, { repository: { url: `${URL}-2` } }])(
    "is verified again after %j",
    async (change) => {
      const methods = signed();
      await world.judge(opened({ release: { ...release, ...change }, ...methods }), {
        target: { previous: await firstVisit() },
      });
      expect(methods.provenance).toHaveBeenCalled();
    },
  );

  it("is asked for daily while it is held", async () => {
    const holds = [{ signals: ["supply.adoption"], confirmed: TODAY, reason: failed("downloads") }];
    const target = { previous: await firstVisit(), unconfirmed: { holds } };
    expect((await world.judge(opened({ release }), { target })).findings["supply.adoption"].details.downloads).toBe(
      10_000,
    );
  });

  it("rounds downloads down to one digit", () => {
    expect([0, 7, 19, 9999, 10_000, 2_987_654].map((count) => adoptionFinding(count).details.downloads)).toEqual([
      0, 7, 10, 9000, 10_000, 2_000_000,
    ]);
  });
});

it("dependency health is the share of direct dependencies without a fault", async () => {
  const direct = [{ name: "old", fault: "deprecated" }, { name: "fine" }, { name: "git", fault: "not-from-registry" }];
  const { findings } = await world.judge(opened({ tree: async () => found({ nodes: [node("app@1.0.0")], direct }) }));
  expect(findings["supply.dependency-health"].details).toEqual({ passed: 1, total: 3, failing: ["git", "old"] });
});
