// Every fact that a check can read. Null means that there is no such thing, which is itself a fact.

import type { Capture } from "../../scoring/capture.ts";
import type { Change } from "../../scoring/change.ts";
import type { Day } from "../../scoring/days.ts";
import type { Evidence, Unconfirmed } from "../../scoring/evidence.ts";
import type { Declaration } from "../../scoring/listing.ts";
import type { Baseline } from "./capture-result.ts";
import type { Definitions } from "./definitions.ts";
import type { Dispute } from "./dispute.ts";
import type { Connection, DnsAnswer, Handshake, PlainAnswer } from "./endpoint.ts";
import type { RpcError } from "./exchange.ts";
import type { HttpReply } from "./http.ts";
import type { Lacking } from "./lookup.ts";
import type { OAuthDocuments } from "./oauth-metadata.ts";
import type { OsvAnswers } from "./osv-record.ts";
import type { Outcome } from "./outcome.ts";
import type { PackageRelease, SandboxWatch, Tree } from "./package.ts";
import type { Provenance } from "./provenance.ts";
import type { Source } from "./repository.ts";

/** What is known before a visit. */
export interface Known {
  today: Day;
  /** How each listing declares the component. */
  declarations: Declaration[];
  stored: Stored;
}

/** The evidence from earlier runs, and the signals in it that are on hold. */
export type Stored = Partial<Evidence> & Pick<Evidence, "findings"> & Pick<Unconfirmed, "holds">;

/** These all follow from files in the data folder, so a check that reads no others can be run again offline. */
export interface ServedFacts {
  capture: Capture;
  definitions: Definitions;
  disputes: Dispute[];
}

export interface HistoryFacts {
  /** An endpoint's stored capture. */
  lastCapture: Capture | null;
  /** A package's scored version, and the release that it is compared with. */
  baseline: Baseline & { version: string };
  /** From either of those to `capture`, gravest first. */
  changes: Change[];
}

export interface EndpointFacts {
  connection: Connection;
  /** The attempt to read it as a stranger. */
  anonymous: Outcome;
  /** The attempt with the credential if there was one, and otherwise the anonymous one again. */
  best: Outcome;
  handshake: Handshake;
  oauth: OAuthDocuments | null;
  /** Null when the URL is plain HTTP itself. */
  plain: PlainAnswer | null;
  dns: DnsAnswer;
  /** The answer to a handshake with another site's Origin. Gathered only for a loopback URL that the user typed. */
  foreignOrigin: { reply: HttpReply; rpcError?: RpcError } | null;
}

export interface PackageFacts {
  release: PackageRelease;
  /** When its other versions were published, if it is not the latest. */
  releaseDays: Day[];
  tree: Tree;
  advisories: OsvAnswers;
  /** For the version that an unpinned install gets, if that is another. */
  latestAdvisories: (OsvAnswers & { version: string }) | null;
  monthlyDownloads: number;
  source: Source;
  provenance: Provenance;
  sandboxRun: SandboxWatch;
}

export interface Facts extends Known, ServedFacts, HistoryFacts, EndpointFacts, PackageFacts {}

/** Some of the facts, each perhaps replaced by the reason why it is lacking. */
export type Gathered<Some = Facts> = { [Name in keyof Some]?: Some[Name] | Lacking };
