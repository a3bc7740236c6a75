import type { Day } from "../../../scoring/days.ts";
import type { Hold } from "../../../scoring/evidence.ts";
import {
  ADVISORY_SIGNALS,
  type Finding,
  type Findings,
  isTransient,
  isUnverified,
  SIGNAL_IDS,
  type SignalId,
  type Unverified,
} from "../../../scoring/findings/index.ts";
import { entriesOf, type Rubric } from "../../../scoring/rubric.ts";
import { raisesAlert } from "../../../scoring/score-signal.ts";

const PLACEHOLDERS: Finding["id"][] = ["unverified.not-checked", "unverified.not-captured", "unverified.unreachable"];

/** One component's findings while a visit is folded in, with the ones that are standing in for a failed check. */
export class StandingFindings {
  readonly findings: Findings;
  readonly #held = new Map<SignalId, Omit<Hold, "signals">>();
  readonly #lastConfirmed: Day;
  readonly #rubric: Rubric;

  constructor(stored: Findings, holds: Hold[], lastConfirmed: Day, rubric: Rubric) {
    this.findings = { ...stored };
    this.#lastConfirmed = lastConfirmed;
    this.#rubric = rubric;
    for (const { signals, ...hold } of holds) for (const signal of signals) this.#held.set(signal, hold);
  }

  /** Takes fresh findings, except where a failed check leaves the stored one standing. */
  accept(fresh: Findings): void {
    for (const [signal, found] of entriesOf(fresh)) {
      if (!found) continue;
      if (isUnverified(found) && this.#outlasts(signal, found)) {
        this.#held.set(signal, { confirmed: this.#held.get(signal)?.confirmed ?? this.#lastConfirmed, reason: found });
      } else {
        this.findings[signal] = found;
        this.#held.delete(signal);
      }
    }
  }

  #outlasts(signal: SignalId, reason: Unverified): boolean {
    const stored = this.findings[signal];
    if (!stored || isTransient(stored) || PLACEHOLDERS.includes(stored.id)) return false;
    // The feed has answered that the cap's cause is gone, though it cannot call an incomplete tree clean.
    if (reason.id === "unverified.cap-lifted" && ADVISORY_SIGNALS.includes(signal)) return false;
    return raisesAlert(stored, this.#rubric) || isTransient(reason);
  }

  /** Grouped by date and reason, in one order. */
  holds(): Hold[] | undefined {
    const signals = SIGNAL_IDS.filter((signal) => this.#held.has(signal));
    const groups = Map.groupBy(signals, (signal) => {
      const { confirmed, reason } = this.#held.get(signal) as Hold;
      return JSON.stringify([confirmed, reason.id, reason.details]);
    });
    const holds = [...groups.values()].map((group) => ({
      ...(this.#held.get(group[0] as SignalId) as Hold),
      signals: group,
    }));
    return holds.length > 0 ? holds : undefined;
  }
}
