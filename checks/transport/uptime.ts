import { finding, isTransient } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";

export const uptime = {
  "transport.uptime": check(["handshake", "stored", "today"], ({ handshake, stored, today }) => {
    const held = stored.holds?.find(({ signals }) => signals.includes("transport.uptime"))?.reason;
    const serverError = held?.id === "unverified.server-error" ? held : undefined;
    if ("spoken" in handshake) {
      const run = stored.findings["transport.uptime"];
      const continues = run?.id === "uptime.running" && !stored.outage && !serverError;
      return continues ? run : finding("uptime.running", { since: today });
    }
    // A passing trouble leaves the stored run standing, so it must not hide an earlier day that broke the run.
    if (!isTransient(handshake.reason)) return handshake.reason;
    return handshake.answered && stored.outage ? finding("unverified.no-handshake") : (serverError ?? handshake.reason);
  }),
} satisfies Checks;
