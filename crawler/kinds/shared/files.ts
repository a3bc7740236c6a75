import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline } from "node:stream/promises";

export async function sha256OfFile(file: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash);
  return hash.digest("hex");
}

const GLIMPSE_BYTES = 256;

/** The first bytes of a file, which say what it is. A short file is padded with zeros. */
export async function readStart(path: string): Promise<Buffer> {
  await using file = await open(path);
  return (await file.read({ buffer: Buffer.alloc(GLIMPSE_BYTES) })).buffer;
}

export async function endsWith(path: string, ending: Buffer): Promise<boolean> {
  await using file = await open(path);
  const position = Math.max(0, (await file.stat()).size - ending.length);
  return (await file.read({ buffer: Buffer.alloc(ending.length), position })).buffer.equals(ending);
}
