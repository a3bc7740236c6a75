import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { SignedData } from "pkijs";
import type { Entry } from "yauzl";
import type { Attestation } from "../../../checks/facts/provenance.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import type { Context } from "../../context.ts";
import { contentOffset, withZip } from "../shared/archive.ts";
import { parseSignature, verifySignature } from "../shared/code-signature.ts";
import { attestedOnGitHub } from "../shared/github-attestations.ts";

const SIGNATURE_FILE = ".signature.p7s";
const COMMITMENT_TYPE = "1.2.840.113549.1.9.16.2.16";
const PROOF_OF_ORIGIN = "1.2.840.113549.1.9.16.6.1";
const HASHES: Record<string, string> = { "1": "sha256", "2": "sha384", "3": "sha512" };
const HASH_LINE = /^2\.16\.840\.1\.101\.3\.4\.2\.([123])-Hash:(\S+)/m;

/**
 * An author's signature, and any attestation on GitHub. Both cover the package as it was before signing,
 * because the feed adds a signature of its own to everything, which says nothing of the author.
 */
export async function attestationsOf(
  file: string,
  declared: RepositoryLink | undefined,
  context: Context,
): Promise<Attestation[]> {
  const bytes = await readFile(file);
  const entry = await withZip(file, async ({ entries }) => entries.get(SIGNATURE_FILE));
  const parts = entry ? splitSignature(bytes, entry) : { unsigned: [bytes] };
  if (!parts) return [{ form: "malformed" }];

  const digest = (algorithm: string) =>
    parts.unsigned.reduce((hash, part) => hash.update(part), createHash(algorithm)).digest();
  return [
    ...(await attestedOnGitHub(digest("sha256").toString("hex"), declared, context)),
    ...(parts.signature ? await authorsSignature(parts.signature, digest, context) : []),
  ];
}

async function authorsSignature(
  der: Buffer,
  digest: (algorithm: string) => Buffer,
  context: Context,
): Promise<Attestation[]> {
  const signature = parseSignature(der);
  if (!signature?.encapContentInfo.eContent) return [{ form: "malformed" }];
  if (!isByAuthor(signature)) return [];
  const [, number = "", signedHash] =
    HASH_LINE.exec(Buffer.from(signature.encapContentInfo.eContent.getValue()).toString()) ?? [];
  const algorithm = HASHES[number];
  const coversBytes = !!algorithm && digest(algorithm).toString("base64") === signedHash;
  return [{ ...(await verifySignature(signature, context)), coversBytes }];
}

function isByAuthor({ signerInfos: [signer] }: SignedData): boolean {
  const commitment = signer?.signedAttrs?.attributes.find(({ type }) => type === COMMITMENT_TYPE);
  return commitment?.values[0]?.valueBlock.value?.[0]?.valueBlock.toString() === PROOF_OF_ORIGIN;
}

const END_RECORD = Buffer.from("PK\x05\x06", "latin1");
const CENTRAL_HEADER_BYTES = 46;

/** Undoes signing, which stores one file after all the others and adds one last record to the central directory. */
function splitSignature(zip: Buffer, entry: Entry): { unsigned: Buffer[]; signature?: Buffer } | undefined {
  try {
    const endAt = zip.lastIndexOf(END_RECORD);
    const end = Buffer.from(zip.subarray(endAt));
    const directoryAt = end.readUInt32LE(16);
    const fileAt = entry.relativeOffsetOfLocalHeader;
    const contentAt = fileAt + contentOffset(zip.subarray(fileAt));
    const recordAt =
      endAt - CENTRAL_HEADER_BYTES - entry.fileNameLength - entry.extraFieldLength - entry.fileCommentLength;
    // What is cut out goes unsigned, so it must be the signature's own file and record and nothing more.
    const recordName = zip.toString("latin1", recordAt + CENTRAL_HEADER_BYTES).slice(0, entry.fileNameLength);
    if (contentAt + entry.compressedSize !== directoryAt || recordName !== SIGNATURE_FILE) return undefined;

    end.writeUInt16LE(end.readUInt16LE(8) - 1, 8);
    end.writeUInt16LE(end.readUInt16LE(10) - 1, 10);
    end.writeUInt32LE(recordAt - directoryAt, 12);
    end.writeUInt32LE(fileAt, 16);
    return {
      unsigned: [zip.subarray(0, fileAt), zip.subarray(directoryAt, recordAt), end],
      signature: zip.subarray(contentAt, directoryAt),
    };
  } catch {
    // An offset points outside the file.
    return undefined;
  }
}
