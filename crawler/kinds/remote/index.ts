import { judgeProbe, judgeUnconnected, unchecked } from "../../../checks/endpoint.ts";
import { mayHaveMetadata } from "../../../checks/endpoint-security/authorization.ts";
import { downgradeIn, type PlainAnswer } from "../../../checks/endpoint-security/https.ts";
import type { Outcome } from "../../../checks/facts/outcome.ts";
import type { Observation } from "../../../checks/observation.ts";
import { type Finding, finding } from "../../../scoring/findings/index.ts";
import { hasPlaceholder } from "../../../scoring/identity.ts";
import { type Context, oncePerRun } from "../../context.ts";
import { isPublicAddress } from "../../net/address-guard.ts";
import { failedWith, NetworkFailure } from "../../net/failure.ts";
import { isWebUrl } from "../../net/redirects.ts";
import type { Visit } from "../../net/types.ts";
import { dnssecFinding } from "../../services/dns.ts";
import type { Target } from "../shared/target.ts";
import { attemptSessions } from "./attempts.ts";
import { hostSlots } from "./host-slots.ts";
import { discoverOAuth } from "./oauth.ts";
import { askOverPlainHttp } from "./plain-http.ts";

/** Braces that were percent-encoded on the way into a listing, and the <key> and [YOUR_KEY] conventions. */
const OTHER_PLACEHOLDERS = /%7B[\w.-]+%7D|(<|%3C)[\w.-]+(>|%3E)|\[your[\w-]+\]/i;

const connectedOriginsOf = oncePerRun(() => new Set<string>());

/** Probes one endpoint for every remote signal and its capture. It never throws. */
export async function observeRemote(target: Target, context: Context): Promise<Observation> {
  const { identifier } = target.namedBy[0].declaration;
  if (hasPlaceholder(identifier) || OTHER_PLACEHOLDERS.test(identifier)) {
    return unchecked(target, finding("unverified.url-template"));
  }
  const url = URL.parse(identifier);
  if (!isWebUrl(url)) return unchecked(target, finding("unverified.invalid-url"));

  const visit = context.network.visit(target.typed ? url : undefined);
  const deadline = setTimeout(() => visit.close(), context.config.network.probeSeconds * 1000);
  try {
    return await probe(url, target, visit, context);
  } catch {
    // The error is dropped, because it could quote the credential.
    return unchecked(target, finding("unverified.crawler-error"));
  } finally {
    clearTimeout(deadline);
    await visit.close();
  }
}

async function probe(url: URL, target: Target, visit: Visit, context: Context): Promise<Observation> {
  const connectedOrigins = connectedOriginsOf(context);
  let address: string;
  try {
    address = await visit.connect(url);
  } catch (error) {
    if (!(error instanceof NetworkFailure)) throw error;
    // A host that took our connections a moment ago has more likely shut us out than gone away.
    const shutOut = connectedOrigins.has(url.origin) && failedWith(error, "no-such-name", "refused", "connect-timeout");
    const observation = judgeUnconnected(shutOut ? new NetworkFailure("lost") : error, target);
    if (observation.contact.result === "answered") {
      observation.findings["endpoint.dnssec"] = await dnssecOf(url, error.address, context);
    }
    return observation;
  }
  if (!target.typed) connectedOrigins.add(url.origin);

  const [dnssec, answers] = await Promise.all([dnssecOf(url, address, context), question(url, target, visit, context)]);
  return judgeProbe({ url, dnssec, ...answers }, target, context.today);
}

/** One request after another, so that a probe is never more than one client's load. */
async function question(url: URL, target: Target, visit: Visit, context: Context) {
  const { anonymous, best } = await attemptSessions(url, target, visit, context);
  return hostSlots(context)(url, 1, async () => ({
    anonymous,
    best,
    discovery: mayHaveMetadata(anonymous) ? await discoverOAuth(anonymous, visit, context, target.typed) : undefined,
    plain: url.protocol === "https:" ? await plainSideOf(anonymous, visit, context) : undefined,
  }));
}

async function plainSideOf(secure: Outcome, visit: Visit, context: Context): Promise<PlainAnswer> {
  const { obstacle, landing, transport } = secure;
  // Trying another way in would be evasion, and after a downgrade the verdict is already in.
  const isUnwelcome = obstacle?.access === "blocked" || obstacle?.reason.id === "unverified.rate-limited";
  if (obstacle && (isUnwelcome || downgradeIn(secure))) return { reason: obstacle.reason };
  return askOverPlainHttp(landing, transport, visit, context);
}

/** The names of a private network are not told to a public resolver. */
async function dnssecOf(url: URL, address: string | undefined, context: Context): Promise<Finding> {
  const isPrivate = address !== undefined && !isPublicAddress(address);
  if (isPrivate && context.config.services.dns === "default") return finding("unverified.name-not-public");
  return dnssecFinding(url.hostname, context);
}
