import { isIP } from "node:net";
import packet from "dns-packet";
import type { DnsAnswer } from "../../checks/facts/endpoint.ts";
import type { Lacking, Lookup } from "../../checks/facts/lookup.ts";
import { because } from "../../scoring/findings/index.ts";
import { type Context, oncePerRun } from "../context.ts";

const RESOLVER = { baseUrl: "https://cloudflare-dns.com/dns-query", concurrency: 32 };
const MEDIA_TYPE = "application/dns-message";
const MAX_MESSAGE_BYTES = 65_535;
const RCODE = { mask: 0xf, noError: 0, serverFailure: 2, noSuchName: 3 };
/** RFC 8914. */
const EXTENDED_ERROR_OPTION = 15;
const FAILED = { status: "unknown", reason: because("unverified.service-failed", { service: "dns" }) } as const;

const answersByHost = oncePerRun(() => new Map<string, Promise<DnsAnswer | Lacking>>());

/** What the validating resolver says of a host. Each is looked up once in a run. */
export function resolveHost(host: string, context: Context): Promise<DnsAnswer | Lacking> {
  const name = host.toLowerCase().replace(/^\[|[\].]$/g, "");
  const known = answersByHost(context);
  const answer = known.get(name) ?? resolveName(name, context);
  known.set(name, answer);
  return answer;
}

async function resolveName(name: string, context: Context): Promise<DnsAnswer | Lacking> {
  if (isIP(name)) return { state: "is-address" };
  const failed = { lacking: FAILED.reason };
  const resolved = ({ flag_ad }: packet.DecodedPacket) => ({ state: "resolves", authenticated: flag_ad }) as const;

  // A signed proof that there is no A record authenticates a name that has only an IPv6 address.
  const reply = await ask(name, "A", context);
  if (reply.status === "unknown") return { lacking: reply.reason };
  if (rcodeOf(reply.value) === RCODE.noError) return resolved(reply.value);
  if (rcodeOf(reply.value) === RCODE.noSuchName) return { lacking: because("unverified.name-not-public") };
  if (rcodeOf(reply.value) !== RCODE.serverFailure) return failed;

  // A zone whose signatures are bad resolves only with checking off. So does one that failed for a moment, so ask again.
  const unchecked = await ask(name, "A", context, packet.CHECKING_DISABLED);
  if (unchecked.status === "unknown" || rcodeOf(unchecked.value) !== RCODE.noError) return failed;
  const again = await ask(name, "A", context);
  if (again.status === "unknown") return { lacking: again.reason };
  if (rcodeOf(again.value) === RCODE.noError) return resolved(again.value);
  if (rcodeOf(again.value) !== RCODE.serverFailure) return failed;
  return { state: "resolves-unchecked", extendedErrors: extendedErrorsIn(again.value) };
}

function extendedErrorsIn({ additionals = [] }: packet.DecodedPacket): number[] {
  return additionals
    .flatMap((record) => (record.type === "OPT" ? record.options : []))
    .flatMap(({ code, data }: { code: number; data?: Buffer }) =>
      code === EXTENDED_ERROR_OPTION && data && data.length >= 2 ? data.readUInt16BE() : [],
    );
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
