import { type Finding, finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";
import type { NetworkFault } from "../facts/exchange.ts";
import { networkReason } from "../facts/obstacle.ts";

const CERTIFICATE_FAULTS = new Map<string, "tls.expired" | "tls.wrong-name" | "tls.incomplete-chain">([
  ["CERT_HAS_EXPIRED", "tls.expired"],
  ["CERT_NOT_YET_VALID", "tls.expired"],
  ["ERR_TLS_CERT_ALTNAME_INVALID", "tls.wrong-name"],
  ["UNABLE_TO_VERIFY_LEAF_SIGNATURE", "tls.incomplete-chain"],
]);
const OLD_VERSION = /PROTOCOL_VERSION$|UNSUPPORTED_PROTOCOL$/;
/** What OpenSSL makes of a plain-text answer. */
const NOT_TLS = /WRONG_VERSION_NUMBER$|PACKET_LENGTH_TOO_LONG$/;

export const tls = {
  "endpoint.tls": check(["connection"], ({ connection: { url, fault, isIntercepted } }) => {
    if (fault) return tlsFaultOf(fault) ?? networkReason(fault);
    if (isIntercepted) return finding("unverified.proxy");
    return finding(url.protocol === "https:" ? "tls.valid" : "tls.absent");
  }),
} satisfies Checks;

/** The fault that a failed handshake proves, if any. An alert may mean no more than that it wants a client certificate. */
export function tlsFaultOf({ kind, detail: code }: NetworkFault): Finding | undefined {
  if (kind === "certificate") return finding(CERTIFICATE_FAULTS.get(code) ?? "tls.untrusted", { code });
  if (kind !== "tls") return undefined;
  if (OLD_VERSION.test(code)) return finding("tls.obsolete", { code });
  return NOT_TLS.test(code) ? finding("tls.absent") : undefined;
}
