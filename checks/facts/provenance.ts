import type { Unverified } from "../../scoring/findings/index.ts";
import type { Lookup } from "./lookup.ts";

/** What a Sigstore bundle that verifies has proved. */
export interface SignedStatement {
  subjects: { name?: string; digest: Record<string, string> }[];
  signer: string;
  /** Where the build ran, if that repository's own host vouches for it. */
  repository?: { url: string; id?: string };
  /** The host's numbers for that repository and the declared one, where only their paths differ. */
  ids?: Record<"built" | "declared", Lookup<string>>;
}

export type Verification =
  | SignedStatement
  | { reason: Unverified }
  | {
      failed: "signature" | "certificate" | "log" | "timestamp";
      /** Whether it was checked with Sigstore's current keys. */
      keysAreCurrent: boolean;
      isInKnownLog: boolean;
    };

/** What a signature must be about. */
export interface Subject {
  /** Of the published bytes. An image has two that may be signed: its index's and its manifest's. */
  digest: { algorithm: "sha256" | "sha512"; hex: string | string[] };
  /** The name that the signed statement must give those bytes, such as an npm package's purl. */
  name?: string;
}

export interface CodeSignature {
  form: "code-signature";
  /** Whether what it signs is these bytes. */
  coversBytes: boolean;
  /** Absent when the signature does not verify. */
  signer?: {
    name: string;
    isSelfSigned: boolean;
    /** Its certificate was one for code signing, under a root that we trust, when it signed. */
    isTrusted: boolean;
    /** Whether we have every root that is trusted for code signing. */
    rootsAreComplete: boolean;
  };
}

/** What one place holds about where some bytes came from. */
export type Attestation =
  | ({ form: "sigstore"; verifications: Verification[] } & Subject)
  | CodeSignature
  | { form: "unsigned-statement" | "malformed" }
  /** The bytes do not have the hash that their listing gives. */
  | { form: "not-as-listed" }
  | { form: "unread"; reason: Unverified };

export interface Provenance {
  attestations: Attestation[];
  /** Where the package only points to another that holds the program, that one's. */
  ofProgram?: Attestation[];
}
