import type { DnsAnswer, EndpointVisit, PlainAnswer } from "../../../checks/facts/endpoint.ts";
import { isWebUrl } from "../../../checks/facts/http.ts";
import type { Lacking } from "../../../checks/facts/lookup.ts";
import { downgradeIn, mayHaveMetadata, type Outcome } from "../../../checks/facts/outcome.ts";
import { because } from "../../../scoring/findings/index.ts";
import { isLoopbackUrl } from "../../../scoring/identity.ts";
import { hasPlaceholder } from "../../../scoring/listing.ts";
import { type Context, oncePerRun } from "../../context.ts";
import { Wire } from "../../mcp/wire.ts";
import { isPublicAddress } from "../../net/address-guard.ts";
import { failedWith, NetworkFailure } from "../../net/failure.ts";
import type { Peer, Visit } from "../../net/types.ts";
import { resolveHost } from "../../services/dns.ts";
import type { Target } from "../shared/target.ts";
import { attemptSessions } from "./attempts.ts";
import { hostSlots } from "./host-slots.ts";
import { fetchOAuthDocuments } from "./oauth.ts";
import { sendOpening } from "./opening.ts";
import { askOverPlainHttp } from "./plain-http.ts";

/** Braces that were percent-encoded on the way into a listing, and the <key> and [YOUR_KEY] conventions. */
const OTHER_PLACEHOLDERS = /%7B[\w.-]+%7D|(<|%3C)[\w.-]+(>|%3E)|\[your[\w-]+\]/i;

const connectedOriginsOf = oncePerRun(() => new Set<string>());

/** Visits one endpoint. It never throws. */
export async function gatherEndpoint(target: Target, context: Context): Promise<EndpointVisit> {
  const { identifier } = target.namedBy[0].declaration;
  if (hasPlaceholder(identifier) || OTHER_PLACEHOLDERS.test(identifier)) {
    return { unasked: because("unverified.url-template") };
  }
  const url = URL.parse(identifier);
  if (!isWebUrl(url)) return { unasked: because("unverified.invalid-url") };

  const visit = context.network.visit(target.typed ? url : undefined);
  const deadline = setTimeout(() => visit.close(), context.config.network.probeSeconds * 1000);
  try {
    return await probe(url, target, visit, context);
  } catch {
    // The error is dropped, because it could quote the credential.
    return { unasked: because("unverified.crawler-error") };
  } finally {
    clearTimeout(deadline);
    await visit.close();
  }
}

async function probe(url: URL, target: Target, visit: Visit, context: Context): Promise<EndpointVisit> {
  const connectedOrigins = connectedOriginsOf(context);
  let peer: Peer;
  try {
    peer = await visit.connect(url);
  } catch (error) {
    if (!(error instanceof NetworkFailure)) throw error;
    // A host that took our connections a moment ago has more likely shut us out than gone away.
    const shutOut = connectedOrigins.has(url.origin) && failedWith(error, "no-such-name", "refused", "connect-timeout");
    const connection = { url, fault: shutOut ? new NetworkFailure("lost") : error };
    return failedWith(error, "certificate", "tls")
      ? { connection, dns: await dnsOf(url, error.address, context) }
      : { connection };
  }
  if (!target.typed) connectedOrigins.add(url.origin);

  const { address, isProxied, isIntercepted } = peer;
  const [dns, answers] = await Promise.all([
    // Only the proxy knows whether such a name is private.
    address ? dnsOf(url, address, context) : { lacking: because("unverified.proxy") },
    question(url, target, visit, context, isProxied),
  ]);
  return { connection: { url, isIntercepted }, dns, ...answers };
}

/** One request after another, so that a probe is never more than one client's load. */
async function question(url: URL, target: Target, visit: Visit, context: Context, isProxied = false) {
  const { anonymous, best } = await attemptSessions(url, target, visit, context);
  return hostSlots(context)(url, 1, async () => ({
    anonymous,
    best,
    oauth: mayHaveMetadata(anonymous) ? await fetchOAuthDocuments(anonymous, visit, context, target.typed) : null,
    plain: url.protocol === "https:" ? await plainSideOf(anonymous, visit, context, isProxied) : null,
    foreignOrigin: target.typed && isLoopbackUrl(url) ? await askAsWebPage(best, target, visit, context) : undefined,
  }));
}

/** The handshake that has just worked, again, as a page of another site would send it from the user's browser. */
async function askAsWebPage(
  { shookHands, landing, transport }: Outcome,
  target: Target,
  visit: Visit,
  context: Context,
) {
  if (!shookHands) return null;
  const wire = new Wire(visit, landing, { ...target.credential, origin: "https://foreign.invalid" });
  return sendOpening(wire, transport, context.config.network.silenceSeconds * 1000).catch(() => null);
}

async function plainSideOf(secure: Outcome, visit: Visit, context: Context, isProxied: boolean): Promise<PlainAnswer> {
  if (isProxied) return { reason: because("unverified.proxy") };
  const { obstacle, landing, transport } = secure;
  // Trying another way in would be evasion, and a downgrade has already shown that plain HTTP is in use.
  const isUnwelcome = obstacle?.access === "blocked" || obstacle?.reason.id === "unverified.rate-limited";
  if (obstacle && (isUnwelcome || downgradeIn(secure))) return { reason: obstacle.reason };
  return askOverPlainHttp(landing, transport, visit, context);
}

/** The names of a private network are not told to a public resolver. */
async function dnsOf(url: URL, address: string | undefined, context: Context): Promise<DnsAnswer | Lacking> {
  const isPrivate = address !== undefined && !isPublicAddress(address);
  if (isPrivate && context.config.services.dns === "default") return { lacking: because("unverified.name-not-public") };
  return resolveHost(url.hostname, context);
}
