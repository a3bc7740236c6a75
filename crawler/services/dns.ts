import { isIP } from "node:net";
import packet from "dns-packet";
import { type Finding, finding } from "../../scoring/findings/index.ts";
import { type Context, oncePerRun } from "../context.ts";
import type { Lookup } from "../net/types.ts";

const RESOLVER = { baseUrl: "https://cloudflare-dns.com/dns-query", concurrency: 32 };
const MEDIA_TYPE = "application/dns-message";
const MAX_MESSAGE_BYTES = 65_535;
const RCODE = { mask: 0xf, noError: 0, serverFailure: 2, noSuchName: 3 };
/** RFC 8914: the extended errors from "DNSSEC Bogus" to "NSEC Missing". */
const EXTENDED_ERROR = { option: 15, firstBogus: 6, lastBogus: 12 };
const FAILED = { status: "unknown", reason: finding("unverified.service-failed", { service: "dns" }) } as const;

const findingsByHost = oncePerRun(() => new Map<string, Promise<Finding>>());

/** The finding for endpoint.dnssec. Each host is looked up once in a run. */
export function dnssecFinding(host: string, context: Context): Promise<Finding> {
  const name = host.toLowerCase().replace(/^\[|[\].]$/g, "");
  const known = findingsByHost(context);
  const found = known.get(name) ?? judgeName(name, context);
  known.set(name, found);
  return found;
}

async function judgeName(name: string, context: Context): Promise<Finding> {
  // An address has no name that could be signed.
  if (isIP(name)) return finding("dnssec.unsigned");
  // A signed proof that there is no A record authenticates a name that has only an IPv6 address.
  const reply = await ask(name, "A", context);
  if (reply.status === "unknown") return reply.reason;
  if (rcodeOf(reply.value) === RCODE.noError) return verdictOf(reply.value);
  if (rcodeOf(reply.value) === RCODE.noSuchName) return finding("unverified.name-not-public");
  if (rcodeOf(reply.value) !== RCODE.serverFailure) return FAILED.reason;

  // A zone whose signatures are bad resolves only with checking off. So does one that failed for a moment, so ask again.
  const unchecked = await ask(name, "A", context, packet.CHECKING_DISABLED);
  if (unchecked.status === "unknown" || rcodeOf(unchecked.value) !== RCODE.noError) return FAILED.reason;
  const again = await ask(name, "A", context);
  if (again.status === "unknown") return again.reason;
  if (rcodeOf(again.value) === RCODE.noError) return verdictOf(again.value);
  return isValidationFailure(again.value) ? finding("dnssec.broken") : FAILED.reason;
}

const verdictOf = (reply: packet.DecodedPacket) => finding(reply.flag_ad ? "dnssec.validated" : "dnssec.unsigned");

/** A resolver that explains its failures can rule validation out, as when it could not reach the zone's servers. */
function isValidationFailure(reply: packet.DecodedPacket): boolean {
  const options = (reply.additionals ?? []).flatMap((record) => (record.type === "OPT" ? record.options : []));
  const causes = options.flatMap(({ code, data }: { code: number; data?: Buffer }) =>
    code === EXTENDED_ERROR.option && data && data.length >= 2 ? data.readUInt16BE() : [],
  );
  const isBogus = (cause: number) => cause >= EXTENDED_ERROR.firstBogus && cause <= EXTENDED_ERROR.lastBogus;
  return rcodeOf(reply) === RCODE.serverFailure && (causes.length === 0 || causes.some(isBogus));
}

/** The TXT records of a name, each with its strings joined. Gone when there is no such name. */
export async function txtRecords(name: string, context: Context): Promise<Lookup<string[]>> {
  const reply = await ask(name, "TXT", context);
  if (reply.status === "unknown") return reply;
  if (rcodeOf(reply.value) === RCODE.noSuchName) return { status: "gone" };
  if (rcodeOf(reply.value) !== RCODE.noError) return FAILED;
  const value = (reply.value.answers ?? []).flatMap((record) =>
    record.type === "TXT" ? [record.data].flat().join("") : [],
  );
  return { status: "found", value };
}

const rcodeOf = ({ flags = 0 }: packet.DecodedPacket) => flags & RCODE.mask;

/** One question, over HTTPS in the wire format of RFC 8484. */
async function ask(
  name: string,
  type: "A" | "TXT",
  { network }: Context,
  flags = 0,
): Promise<Exclude<Lookup<packet.DecodedPacket>, { status: "gone" }>> {
  const resolver = network.service("dns", RESOLVER);
  const body = packet.encode({
    type: "query",
    // RFC 6840: setting AD asks for it in the reply, without the bulk of the signatures.
    flags: packet.RECURSION_DESIRED | packet.AUTHENTIC_DATA | flags,
    questions: [{ name, type }],
    // Extended errors come only in reply to a question that carries this record.
    additionals: [{ type: "OPT", name: ".", udpPayloadSize: 4096 } as packet.OptAnswer],
  });
  const headers = { accept: MEDIA_TYPE, "content-type": MEDIA_TYPE };
  const reply = await resolver.request(resolver.baseUrl ?? "", {
    method: "POST",
    headers,
    body,
    maxBytes: MAX_MESSAGE_BYTES,
  });
  if (reply.status === "unknown" && reply.reason.id === "unverified.service-off") return reply;
  if (reply.status !== "found" || reply.value.status !== 200) return FAILED;
  try {
    const value = packet.decode(reply.value.body);
    const isOurs = value.flag_qr && !value.flag_tc && value.questions?.[0]?.name.toLowerCase() === name;
    return isOurs ? { status: "found", value } : FAILED;
  } catch {
    return FAILED;
  }
}
