// What a server on the user's own machine can show of its security before it has a name and a certificate.

import { finding, type Note } from "../../scoring/findings/index.ts";
import { check, type NoteChecks } from "../check.ts";
import { UNSUPPORTED_VERSION } from "../facts/exchange.ts";
import type { EndpointFacts } from "../facts/index.ts";
import { discoveryIn } from "./authorization.ts";

export const loopbackNotes = {
  endpoint: check(["foreignOrigin", "anonymous", "oauth"], (facts) => [
    ...originNotes(facts.foreignOrigin),
    ...oauthNotes(facts),
  ]),
} satisfies NoteChecks;

function originNotes(answer: EndpointFacts["foreignOrigin"]): Note[] {
  if (!answer) return [finding("note.origin-unchecked")];
  const { reply, rpcError } = answer;
  // A server that argues about the revision has let the request in.
  if (rpcError?.code === UNSUPPORTED_VERSION || (reply.status < 300 && !rpcError))
    return [finding("note.origin-accepted")];
  const isRefusal = [400, 401, 403, 421].includes(reply.status) || /\borigin\b/i.test(rpcError?.message ?? "");
  return [finding(isRefusal ? "note.origin-refused" : "note.origin-unchecked")];
}

function oauthNotes({ anonymous, oauth }: Pick<EndpointFacts, "anonymous" | "oauth">): Note[] {
  const discovery = oauth && discoveryIn(oauth, anonymous.landing);
  if (!discovery) return [];
  if ("issuer" in discovery) return [finding("note.oauth-valid")];
  const isGated = anonymous.obstacle?.access === "gated";
  // An open server need not have any metadata.
  if (!isGated && !oauth.resource?.metadata) return [];
  return ["fault" in discovery ? finding("note.oauth-fault", discovery) : finding("note.oauth-unread")];
}
