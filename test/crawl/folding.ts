// Components that are visited day by day, with no network or files.

import { rejudge } from "../../crawler/run/fold/capture.ts";
import { recordMove } from "../../crawler/run/fold/history.ts";
import { blankEvidence, fold } from "../../crawler/run/fold/index.ts";
import { addDays } from "../../scoring/days.ts";
import { sameFinding, signalsOf } from "../../scoring/findings/index.ts";
import { score } from "../../scoring/score.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { rubric } from "../support/rubric.ts";
import { captureOf, flawless } from "../world/definitions.ts";
import { flawlessPackageFindings, flawlessRemoteFindings } from "../world/findings.ts";

export const day = (number) => addDays("2027-02-01", number);
const pick = (findings, signals) => Object.fromEntries(signals.map((signal) => [signal, findings[signal]]));
const REMOTE = signalsOf("endpoint-security", "transport");
export const PACKAGE = signalsOf("supply-chain", "provenance");
export const answered = { result: "answered" };

/** One component, visited day by day as the crawl would. */
export function component(kind) {
  let state = { evidence: blankEvidence({ id: "x", kind }), answered: day(0) };
  let stored;
  return (number, observation, probed = true) => {
    const today = day(number);
    const before = state.evidence;
    const lastTiming = { date: state.answered, holds: state.holds };
    const inputs = { today, rubric, probed, disputes: [], storedCapture: () => stored };
    const { capture, ...next } = fold(state, { id: "x", findings: {}, ...observation }, inputs);
    if (capture !== undefined) stored = capture ?? undefined;
    const timing = { date: today, answered: next.answered, holds: next.holds };
    state = { ...next, evidence: recordMove(before, next.evidence, { rubric, timing, today, lastTiming }) };
    const report = score(state.evidence, rubric, timing);
    return {
      ...report,
      rejudged: (disputes = []) => rejudge(state.evidence, { ...inputs, disputes }).findings,
      signal: (id) => signalsIn(report).find((one) => one.id === id),
    };
  };
}

export const healthy = (findings = {}) => ({
  contact: answered,
  findings: { ...pick(flawlessRemoteFindings(day(0)), REMOTE), ...findings },
  capture: { served: captureOf(flawless()) },
});
export const troubled = (reason, contact = answered) => ({
  contact,
  findings: sameFinding(REMOTE, reason),
  capture: { reason },
});
export const refused = { contact: { result: "unreachable", cause: "refused" } };

export const probe = (version, findings = {}) => ({
  contact: answered,
  release: { version },
  findings: { ...pick(flawlessPackageFindings(day(0)), PACKAGE), ...findings },
});
export const run = (version) => ({
  capture: { served: { ...captureOf(flawless()), serverInfo: { name: "tides", version } } },
  baseline: { firstPublished: day(-90) },
});
