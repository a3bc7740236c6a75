import { readFile } from "node:fs/promises";
import { endsWith } from "../shared/files.ts";

const START = Buffer.from("MCPB_SIG_V1");
const END = Buffer.from("MCPB_SIG_END");
const END_RECORD = Buffer.from("PK\x05\x06", "latin1");
const END_RECORD_BYTES = 22;

interface SignedBundle {
  signature: Buffer;
  /** A valid zip. */
  zip: Buffer;
  /** What a signer may have signed. Some declare the block as the zip's comment, before signing or after. */
  covered: Buffer[];
}

/** Separates the signature that follows a signed bundle's zip. Undefined for an unsigned bundle. */
export async function splitSignature(path: string): Promise<SignedBundle | undefined> {
  if (!(await endsWith(path, END))) return undefined;
  const file = await readFile(path);
  const blockAt = file.lastIndexOf(START);
  const signatureAt = blockAt + START.length + 4;
  if (blockAt < 0 || signatureAt > file.length) return undefined;
  const signature = file.subarray(signatureAt, signatureAt + file.readUInt32LE(signatureAt - 4));

  const stored = file.subarray(0, blockAt);
  const endAt = stored.lastIndexOf(END_RECORD);
  const commentBytes = stored.length - endAt - END_RECORD_BYTES;
  const isAsSigned =
    endAt < 0 || commentBytes < 0 || commentBytes > 0xffff || stored.readUInt16LE(endAt + 20) === commentBytes;
  if (isAsSigned) return { signature, zip: stored, covered: [stored] };
  const zip = Buffer.from(stored);
  zip.writeUInt16LE(commentBytes, endAt + 20);
  return { signature, zip, covered: [zip, stored] };
}
