import type { Target } from "../../crawler/kinds/shared/target.ts";
import type { HttpTransport } from "../../crawler/mcp/http.ts";
import { redirectOf } from "../../crawler/net/redirects.ts";
import type { Day } from "../../scoring/days.ts";
import { type Finding, type Findings, finding, type Unverified } from "../../scoring/findings/index.ts";
import { shownUrl } from "../endpoint-security/https.ts";
import { isPassing, type Outcome } from "../facts/outcome.ts";

type History = Pick<Target, "previous" | "unconfirmed">;

/** The transports that its listings declare, the current one first. */
export function declaredTransports({ namedBy }: Pick<Target, "namedBy">): [HttpTransport, ...HttpTransport[]] {
  const sse = namedBy.map(({ declaration }) => declaration.transport === "sse");
  if (!sse.includes(false)) return ["sse"];
  return sse.includes(true) ? ["streamable-http", "sse"] : ["streamable-http"];
}

export function judgeTransport(outcome: Outcome, target: Target, today: Day): Findings {
  const { obstacle, transport: spoken } = outcome;
  if (obstacle && !outcome.shookHands) {
    const { reason, reply } = obstacle;
    const moved = reason.id === "unverified.redirected" && reply && redirectOf(reply);
    const notMcp = reason.id === "unverified.not-mcp" ? finding("declaration.not-mcp") : undefined;
    return {
      "transport.kind": reason,
      "transport.as-declared": moved ? finding("declaration.moved", { location: shownUrl(moved) }) : (notMcp ?? reason),
      "transport.uptime": uptimeWithoutHandshake(reason, target, true),
    };
  }
  // Anyone can list any URL, so one listing's mistake must not count against an endpoint that another gets right.
  const declared = declaredTransports(target);
  const stored = target.previous?.findings["transport.uptime"];
  const continues = stored?.id === "uptime.running" && !target.previous?.outage && !serverErrorSince(target);
  return {
    "transport.kind": finding("transport.spoken", { transport: spoken }),
    "transport.as-declared": declared.includes(spoken)
      ? finding("declaration.met")
      : finding("declaration.other-transport", { declared: declared[0], spoken }),
    "transport.uptime": continues ? stored : finding("uptime.running", { since: today }),
  };
}

/** A passing trouble leaves the stored run standing, so it must not hide an earlier day that broke the run. */
export function uptimeWithoutHandshake(reason: Unverified, history: History, answered: boolean): Finding {
  if (!isPassing(reason)) return reason;
  if (answered && history.previous?.outage) return finding("unverified.no-handshake");
  return serverErrorSince(history) ?? reason;
}

function serverErrorSince({ unconfirmed }: History): Unverified | undefined {
  const hold = unconfirmed?.holds?.find(({ signals }) => signals.includes("transport.uptime"));
  return hold?.reason.id === "unverified.server-error" ? hold.reason : undefined;
}
