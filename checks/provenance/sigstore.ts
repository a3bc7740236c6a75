import querystring from "node:querystring";
import { type Finding, finding, isUnverified } from "../../scoring/findings/index.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import type { SignedStatement, Subject, Verification } from "../facts/provenance.ts";
import { parseRepository } from "../facts/repository.ts";

/** Best first. A signature that could not be checked might have passed, so it outranks those that fail. */
const RANKING = ["build.verified", "build.author-signed", "unverified", "build.other-repository", "build.invalid"];

/** The best that any of the signatures proves. There is at least one. */
export function judgeSigstore(verifications: Verification[], subject: Subject, declared: string | undefined): Finding {
  const rank = (found: Finding) => RANKING.indexOf(isUnverified(found) ? "unverified" : found.id);
  return verifications
    .map((result) => ("subjects" in result ? (mismatch(result, subject) ?? tie(result, declared)) : failure(result)))
    .reduce((best, next) => (rank(next) < rank(best) ? next : best));
}

function failure(result: Exclude<Verification, SignedStatement>): Finding {
  if ("reason" in result) return result.reason;
  const { failed, keysAreCurrent, isInKnownLog } = result;
  // This compares parts of the bundle with each other, so no key of ours is involved.
  if (failed === "signature") return finding("build.invalid", { cause: failed });
  if (!keysAreCurrent) return finding("unverified.trust-root-stale");
  // Another Sigstore, such as GitHub's for private repositories, has logs and timestamp authorities of its own.
  if (!isInKnownLog || failed === "timestamp") return finding("unverified.signer-unknown");
  return finding("build.invalid", { cause: failed });
}

function mismatch({ subjects }: SignedStatement, { digest, name }: Subject): Finding | undefined {
  const wanted = [digest.hex].flat().map((hex) => hex.toLowerCase());
  const ours = subjects.filter((subject) => wanted.includes(subject.digest[digest.algorithm]?.toLowerCase() ?? ""));
  if (ours.length === 0) return finding("build.invalid", { cause: "digest" });
  const named =
    name === undefined ||
    ours.some((subject) => querystring.unescape(subject.name ?? "") === querystring.unescape(name));
  return named ? undefined : finding("build.invalid", { cause: "subject" });
}

function tie({ signer, repository, ids }: SignedStatement, declared: string | undefined): Finding {
  const built = repository && parseRepository(repository)?.url;
  if (!built) return finding("build.author-signed", { signer: visibleLine(signer, 200) });
  if (!declared) return finding("build.other-repository", { repository: built });
  if (ids?.declared.status === "unknown") return ids.declared.reason;
  if (ids?.built.status === "unknown") return ids.built.reason;

  const wasRenamed =
    ids?.declared.status === "found" && ids.built.status === "found" && ids.declared.value === ids.built.value;
  return wasRenamed || built.toLowerCase() === declared.toLowerCase()
    ? finding("build.verified", { repository: declared })
    : finding("build.other-repository", { repository: built, declared });
}
