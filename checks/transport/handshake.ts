import { finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import { declaredTransports } from "../facts/endpoint.ts";
import { redirectOf, shownUrl } from "../facts/http.ts";

export const transport = {
  "transport.kind": check(["handshake"], ({ handshake }) =>
    "spoken" in handshake ? finding("transport.spoken", { transport: handshake.spoken }) : handshake.reason,
  ),

  "transport.as-declared": check(["handshake", "declarations"], ({ handshake, declarations }) => {
    if ("reason" in handshake) {
      const { reason, reply } = handshake;
      const moved = reason.id === "unverified.redirected" && reply && redirectOf(reply);
      if (moved) return finding("declaration.moved", { location: shownUrl(moved) });
      return reason.id === "unverified.not-mcp" ? finding("declaration.not-mcp") : reason;
    }
    // Anyone can list any URL, so one listing's mistake must not count against an endpoint that another gets right.
    const { spoken } = handshake;
    const declared = declaredTransports(declarations);
    return declared.includes(spoken)
      ? finding("declaration.met")
      : finding("declaration.other-transport", { declared: declared[0], spoken });
  }),
} satisfies Checks;
