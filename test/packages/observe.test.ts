import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Observation } from "../../checks/observation.ts";
import { captureIsDue } from "../../crawler/kinds/package/due.ts";
import { isTurnOf } from "../../crawler/kinds/shared/rotation.ts";
import { blankEvidence, fold } from "../../crawler/run/fold/index.ts";
import { observe as observeParts } from "../../crawler/run/observe.ts";
import { addDays } from "../../scoring/days.ts";
import { packageIdentity } from "../../scoring/identity.ts";
import { TODAY, useRegistry } from "../npm/support.ts";
import { reason } from "../sandbox/support.ts";
import { hasPrograms } from "../support/programs.ts";
import { rubric } from "../support/rubric.ts";
import { scratch } from "../support/scratch.ts";
import { flawless } from "../world/definitions.ts";
import { flawlessPackageFindings } from "../world/findings.ts";

const { registry, context } = await useRegistry();
const served = flawless();
const PROBE = { probe: true, capture: false };
const CAPTURE = { probe: false, capture: true };

const temporary = scratch();
beforeEach(() => vi.stubEnv("TMPDIR", temporary));
afterEach(() => {
  vi.unstubAllEnvs();
  expect(readdirSync(temporary)).toEqual([]);
});

function targetOf(name, { versions = [undefined], type = "npm", ...declared } = {}) {
  const namedBy = versions.map((version) => ({
    declaration: { ...packageIdentity(type, name, version), transport: "stdio", ...declared },
  }));
  return { id: namedBy[0].declaration.id, kind: namedBy[0].declaration.kind, namedBy };
}

const observe = async (target, parts, sections = {}, today = TODAY) =>
  Observation.parse(await observeParts(target, context(sections, today), parts));

/** The target as the next crawl would see it. */
function after(target, observation, today = TODAY) {
  const state = { evidence: target.previous ?? blankEvidence(target), answered: today };
  const inputs = { today, rubric, probed: true, disputes: [], storedCapture: () => undefined };
  const { evidence, holds } = fold(state, observation, inputs);
  return { ...target, previous: evidence, unconfirmed: { holds } };
}

const dayOf = ({ id }, isTurn, from = TODAY) =>
  Array.from({ length: 30 }, (_, days) => addDays(from, days)).find((day) => isTurnOf(id, day, 30) === isTurn);
const tarballs = () => registry.requests.filter((path) => path.endsWith(".tgz"));

await registry.publish({ name: "tides", version: "1.9.0", published: "2026-01-01", served });
await registry.publish({ name: "tides", version: "1.10.0", published: "2026-02-01", served });
await registry.publish({ name: "tides", version: "2.0.0", published: "2026-03-01", served });

test("a package is not run again on its monthly turn if it was first seen that week", () => {
  const target = targetOf("tides");
  const turn = dayOf(target, true);
  const firstSeen = (days) => ({
    ...target,
    previous: { tools: [], findings: flawlessPackageFindings(turn), history: [{ date: addDays(turn, -days) }] },
  });
  expect([0, 6, 7].map((days) => captureIsDue(firstSeen(days), undefined, turn))).toEqual([false, false, true]);
});

describe("probing a package", () => {
  test("is not brought down by another listing that names a version that does not exist", async () => {
    expect((await observe(targetOf("tides", { versions: ["99.0.0", "1.9.0"] }), PROBE)).release.version).toBe("1.9.0");
    expect((await observe(targetOf("tides", { versions: ["99.0.0", undefined] }), PROBE)).release.version).toBe(
      "2.0.0",
    );
  });

  test("scores the newest version that a listing names, and runs nothing", async () => {
    const observation = await observe(targetOf("tides", { versions: ["1.9.0", "1.10.0", "1.9.0"] }), PROBE);
    expect(observation).toMatchObject({
      contact: { result: "answered" },
      release: { version: "1.10.0", latest: "2.0.0" },
    });
    expect(observation.findings["supply.install-scripts"].id).toBe("install.none");
    expect(observation.capture).toBeUndefined();
  });

  test("tells gone from a missing version, and both from a registry in trouble", async () => {
    expect((await observe(targetOf("never-there"), PROBE)).contact).toEqual({
      result: "unreachable",
      cause: "unpublished",
    });
    expect(await observe(targetOf("tides", { versions: ["7.0.0"] }), PROBE)).toMatchObject({
      contact: { result: "answered" },
      capture: reason("version-missing", { version: "7.0.0" }),
    });

    registry.intercept = () => 503;
    const { contact, findings, capture } = await observe(targetOf("tides"), PROBE);
    expect([contact, capture]).toEqual([{ result: "unknown" }, undefined]);
    expect(Object.values(findings).map(({ id }) => id)).toEqual(Array(10).fill("unverified.service-failed"));
  });

  test("a type that it cannot check is unverified for that reason", async () => {
    const { findings, capture } = await observe(targetOf("crate", { type: "cargo" }), { probe: true, capture: true });
    expect(capture).toEqual(reason("unsupported-kind", { type: "cargo" }));
    expect(findings["supply.malware"]).toEqual(capture.reason);
  });

  test("an error of our own becomes a finding", async () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    const broken = { ...context(), network: undefined };
    expect((await observeParts(targetOf("tides"), broken, PROBE)).findings["supply.malware"].id).toBe(
      "unverified.crawler-error",
    );
    expect(log).toHaveBeenCalledOnce();
    log.mockRestore();
  });
});

test("without a sandbox, nothing is installed and the finding has the remedy", async () => {
  vi.stubEnv("PATH", "");
  const fault = process.platform === "linux" ? "missing-program" : "not-linux";
  expect((await observe(targetOf("tides"), CAPTURE)).capture).toEqual(reason("no-sandbox", { fault }));
  expect(tarballs()).toEqual([]);
});

describe.runIf(hasPrograms("bwrap"))("capturing a package", () => {
  test("happens with its baseline, and again only in its monthly turn or for a new version", async () => {
    const target = targetOf("tides");
    const first = await observe(target, CAPTURE);
    expect(first).toMatchObject({
      release: { version: "2.0.0" },
      capture: { served: { serverInfo: { version: "2.0.0" } } },
      baseline: {
        firstPublished: "2026-01-01",
        earlier: { version: "1.10.0", capture: { served: { serverInfo: { version: "1.10.0" } } } },
      },
    });

    const known = after(target, first);
    registry.requests.length = 0;
    const quiet = await observe(known, CAPTURE, {}, dayOf(target, false));
    expect([quiet.release, quiet.capture, quiet.baseline, quiet.notes.run]).toEqual(Array(4).fill(undefined));
    expect(tarballs()).toEqual([]);

    expect(await observe(known, CAPTURE, {}, dayOf(target, true))).toEqual(first);
    const pinned = { ...known, namedBy: targetOf("tides", { versions: ["1.9.0"] }).namedBy };
    expect((await observe(pinned, CAPTURE, {}, dayOf(target, false))).baseline).toEqual({
      firstPublished: "2026-01-01",
    });
  });

  test("happens again when a later release has become old enough to be the baseline", async () => {
    await registry.publish({ name: "quick", version: "1.0.0", published: "2026-01-01", served });
    await registry.publish({ name: "quick", version: "1.0.1", published: addDays(TODAY, -5), served });
    await registry.publish({ name: "quick", version: "1.0.2", published: addDays(TODAY, -4), served });
    const target = targetOf("quick");
    const first = await observe(target, CAPTURE);
    const later = await observe(after(target, first), CAPTURE, {}, dayOf(target, false, addDays(TODAY, 25)));
    expect([first.baseline.earlier.version, later.baseline.earlier.version]).toEqual(["1.0.0", "1.0.1"]);
  });

  test("starts the baseline as it started the release, and does not retry one that never starts", async () => {
    const environment = [{ name: "KEY", required: true }];
    const fewerWithoutKey = "if (!process.env.KEY) served.tools.pop()";
    await registry.publish({ name: "keyed", version: "1.0.0", served, prelude: fewerWithoutKey });
    await registry.publish({ name: "keyed", version: "1.1.0", served, prelude: "process.env.KEY || process.exit(1)" });
    await registry.publish({ name: "keyed", version: "1.2.0", served });
    const { baseline } = await observe(targetOf("keyed", { environment, versions: ["1.1.0"] }), CAPTURE);
    expect(baseline.earlier.capture.served.tools).toHaveLength(3);

    const target = targetOf("keyed", { environment });
    const known = after(target, await observe(target, CAPTURE));
    expect(known.previous.findings["stability.no-escalation"]).toEqual(
      reason("earlier-release", { version: "1.1.0" }).reason,
    );
    expect((await observe(known, CAPTURE, {}, dayOf(target, false))).capture).toBeUndefined();
  });

  test("a slow install does not use up the handshake's time, and one that is too slow is tried again", async () => {
    await registry.publish({ name: "slow", served });
    const target = targetOf("slow");
    const { promise: released, resolve: release } = Promise.withResolvers();
    registry.intercept = (path) => (path.endsWith(".tgz") ? released : undefined);
    const late = await observe(target, CAPTURE, { sandbox: { installSeconds: 0.2 } });
    release();
    expect(late.capture).toEqual(reason("install-timeout"));

    registry.intercept = (path) => (path.endsWith(".tgz") ? sleep(1000) : undefined);
    const next = await observe(
      after(target, late),
      CAPTURE,
      { sandbox: { silenceSeconds: 0.5 } },
      dayOf(target, false),
    );
    expect(next.capture.served.tools).toEqual(served.tools);
  });

  test("runs no more packages at once than is allowed", async () => {
    const names = ["one", "two", "three"];
    for (const name of names) await registry.publish({ name, served });
    const downloads = { now: 0, most: 0 };
    registry.intercept = async (path) => {
      if (!path.endsWith(".tgz")) return;
      downloads.most = Math.max(downloads.most, ++downloads.now);
      await sleep(100);
      downloads.now--;
    };
    const run = context({ sandbox: { concurrency: 1 } });
    const observations = await Promise.all(names.map((name) => observeParts(targetOf(name), run, CAPTURE)));
    expect(observations.map(({ capture }) => capture.served.serverInfo.name)).toEqual(names);
    expect(downloads.most).toBe(1);
  });

  test("a server finds its dependencies, and their programs", async () => {
    const files = { "index.js": "module.exports = 'library'", "say.js": "#!/usr/bin/env node\nconsole.log('program')" };
    await registry.publish({ name: "@acme/helper", bin: { say: "say.js" }, files });
    const prelude = `served.instructions = require("@acme/helper") + " " + require("child_process").execSync("say")`;
    await registry.publish({ name: "wrapper", served, prelude, dependencies: { "@acme/helper": "1" } });
    expect((await observe(targetOf("wrapper"), CAPTURE)).capture.served.instructions).toBe("library program\n");
  });
});
