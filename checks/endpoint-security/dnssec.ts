import { finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";

/** RFC 8914: the extended errors from "DNSSEC Bogus" to "NSEC Missing". */
const isBogus = (code: number) => code >= 6 && code <= 12;

export const dnssec = {
  "endpoint.dnssec": check(["dns"], ({ dns }) => {
    // An address has no name that could be signed.
    if (dns.state === "is-address") return finding("dnssec.unsigned");
    if (dns.state === "resolves") return finding(dns.authenticated ? "dnssec.validated" : "dnssec.unsigned");
    // A resolver that explains its failures can rule validation out, as when it could not reach the zone's servers.
    const isBroken = dns.extendedErrors.length === 0 || dns.extendedErrors.some(isBogus);
    return isBroken ? finding("dnssec.broken") : finding("unverified.service-failed", { service: "dns" });
  }),
} satisfies Checks;
