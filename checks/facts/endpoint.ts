import type { Unverified } from "../../scoring/findings/index.ts";
import type { Declaration } from "../../scoring/listing.ts";
import type { HttpTransport, NetworkFault } from "./exchange.ts";
import type { HttpReply } from "./http.ts";
import type { EndpointFacts } from "./index.ts";
import type { Lacking } from "./lookup.ts";
import type { Obstacle } from "./obstacle.ts";

export interface Connection {
  url: URL;
  /** Absent when it connected, over TLS if the URL asks for that. */
  fault?: NetworkFault;
  /** The certificate may be a proxy's own. */
  isIntercepted?: boolean;
}

/** `answered` is whether anything at all came back. */
export type Handshake = { spoken: HttpTransport } | (Pick<Obstacle, "reason" | "reply"> & { answered: boolean });

/** What came of sending the handshake to the same host and path without TLS. */
export type PlainAnswer = "refused" | "no-answer" | { reply: HttpReply } | { reason: Unverified };

/** What a validating resolver says of the host. */
export type DnsAnswer =
  | { state: "is-address" }
  | { state: "resolves"; authenticated: boolean }
  /** It resolves only with validation off. The codes are RFC 8914's. */
  | { state: "resolves-unchecked"; extendedErrors: number[] };

type Answers = Pick<EndpointFacts, "anonymous" | "best" | "oauth" | "plain"> &
  Partial<Pick<EndpointFacts, "foreignOrigin">>;

/** All that one visit gathered. */
export type EndpointVisit =
  | { unasked: Unverified }
  | { connection: Connection & { fault: NetworkFault }; dns?: DnsAnswer | Lacking }
  | ({ connection: Connection; dns: DnsAnswer | Lacking } & Answers);

/** The transports that its listings declare, the current one first. */
export function declaredTransports(declarations: Declaration[]): [HttpTransport, ...HttpTransport[]] {
  const sse = declarations.map(({ transport }) => transport === "sse");
  if (!sse.includes(false)) return ["sse"];
  return sse.includes(true) ? ["streamable-http", "sse"] : ["streamable-http"];
}
