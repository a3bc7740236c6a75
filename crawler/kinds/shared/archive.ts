import { createWriteStream, readSync, writeFileSync } from "node:fs";
import { mkdir, open, realpath, symlink } from "node:fs/promises";
import { join, posix } from "node:path";
import { finished, pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { inflateRawSync } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { because, type FindingWithId } from "../../../scoring/findings/index.ts";
import { Obstructed, obstructed } from "../../net/attempt.ts";
import { MEGABYTE } from "../../read-input.ts";

const MAX_UNPACKED_MEGABYTES = 4096;
const MAX_ENTRIES = 300_000;
const MAX_PACKAGES = 5000;
/** Smaller files are read whole, which is several times faster than a stream. Metadata must be one of them. */
const WHOLE_MEGABYTES = 16;
/** Software compresses about 3 to 1, and zeros 1,000 to 1. Below the floor, any ratio is harmless. */
const BOMB = { ratio: 100, floor: 64 * MEGABYTE };

type Fault = FindingWithId<"unverified.unsafe-archive">["details"]["fault"];

export const unsafeArchive = (fault: Fault): Error => obstructed(because("unverified.unsafe-archive", { fault }));
const overLimit = (limit: string): Error => obstructed(because("unverified.over-limit", { limit }));

export function checkExpansion(size: { packed: number; unpacked: number; entries: number }): void {
  if (size.unpacked > Math.max(BOMB.floor, size.packed * BOMB.ratio)) throw unsafeArchive("expansion");
  if (size.unpacked > MAX_UNPACKED_MEGABYTES * MEGABYTE) throw overLimit(`${MAX_UNPACKED_MEGABYTES} MB unpacked`);
  if (size.entries > MAX_ENTRIES) throw overLimit(`${MAX_ENTRIES} files`);
}

/** For a list of contents that its publisher wrote, since each item costs a look-up. */
export function checkPackageCount(count: number): void {
  if (count > MAX_PACKAGES) throw overLimit(`${MAX_PACKAGES} packages`);
}

/** Whether a path, taken from the top of an archive, leads out of it. */
export function escapes(path: string): boolean {
  return /^(\/|[a-z]:|\.\.(\/|$))/i.test(posix.normalize(path)) || path.includes("\0");
}

export interface Zip {
  /** Its files and links, by normalised path. */
  entries: ReadonlyMap<string, Entry>;
  /** Undefined when it has no such file. */
  text(path: string): Promise<string | undefined>;
  /** Inflates everything, which proves that the declared sizes are true. For archives that a program will unpack. */
  inspect(): Promise<void>;
  /** Into a new folder. Files are readable and executable by all, since zips made on Windows keep no modes. */
  extract(folder: string): Promise<void>;
}

/** Opens a stranger's zip for the length of `use`. Whatever is wrong with it ends the attempt with a finding. */
export async function withZip<Value>(file: string, use: (zip: Zip) => Promise<Value>): Promise<Value> {
  const source = await yauzl.openPromise(file, { autoClose: false, decodeStrings: false }).catch(blameArchive);
  try {
    const entries = await listEntries(source);
    await using handle = await open(file);
    const stream = (entry: Entry) => source.openReadStreamPromise(entry);
    const readText = async (entry: Entry) => {
      if (!isSmall(entry)) throw overLimit(`${WHOLE_MEGABYTES} MB of metadata`);
      return new TextDecoder().decode(await readWhole(handle.fd, entry).catch(blameArchive));
    };
    const write = async (entry: Entry, path: string) => {
      const options = { flag: "wx", flags: "wx", mode: 0o755 };
      if (isSmall(entry)) writeFileSync(path, await readWhole(handle.fd, entry), options);
      else await pipeline(await stream(entry), createWriteStream(path, options));
    };
    const inflate = async (entry: Entry) =>
      isSmall(entry) ? readWhole(handle.fd, entry) : finished((await stream(entry)).resume());

    return await use({
      entries,
      async text(path) {
        const entry = entries.get(path);
        return entry && readText(entry);
      },
      async inspect() {
        for (const entry of entries.values()) {
          if (isLink(entry)) throw unsafeArchive("link");
          await inflate(entry).catch(blameArchive);
        }
      },
      async extract(folder) {
        for (const parent of new Set([".", ...entries.keys()].map(posix.dirname))) {
          await mkdir(join(folder, parent), { recursive: true }).catch(blameArchive);
        }
        const links = new Map<string, string>();
        for (const [path, entry] of entries) {
          if (isLink(entry)) links.set(path, await readText(entry));
          else await write(entry, join(folder, path)).catch(blameArchive);
        }
        await createLinks(folder, links);
      },
    });
  } finally {
    source.close();
  }
}

async function listEntries(source: ZipFile): Promise<Map<string, Entry>> {
  const size = { packed: source.fileSize, unpacked: 0, entries: source.entryCount };
  checkExpansion(size);
  const entries = new Map<string, Entry>();
  for (const entry of await Array.fromAsync(source.eachEntry()).catch(blameArchive)) {
    // Many tools write UTF-8 names without setting the flag that says so.
    const path = posix.normalize(entry.fileNameRaw.toString().replaceAll("\\", "/"));
    if (escapes(path)) throw unsafeArchive("escaping-path");
    size.unpacked += entry.uncompressedSize;
    if (path.endsWith("/")) continue;
    // With two files of one name, we could judge one while an installer runs the other.
    const twin = entries.get(path);
    if (twin && twin.crc32 !== entry.crc32) throw unsafeArchive("corrupt");
    entries.set(path, entry);
  }
  checkExpansion(size);
  return entries;
}

const isSmall = (entry: Entry) => Math.max(entry.uncompressedSize, entry.compressedSize) <= WHOLE_MEGABYTES * MEGABYTE;

const LOCAL_HEADER_BYTES = 30;

/** How far a file's content is from the start of its local header. */
export const contentOffset = (header: Buffer) => LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);

async function readWhole(descriptor: number, entry: Entry): Promise<Buffer> {
  // The reads below block, so the rest of the crawl gets a turn between files.
  await setImmediate();
  const read = (at: number, length: number) => {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, at));
  };
  const headerAt = entry.relativeOffsetOfLocalHeader;
  const stored = read(headerAt + contentOffset(read(headerAt, LOCAL_HEADER_BYTES)), entry.compressedSize);
  const bytes = entry.isCompressed() ? inflateRawSync(stored, { maxOutputLength: entry.uncompressedSize + 1 }) : stored;
  if (!entry.canDecodeFileData() || bytes.length !== entry.uncompressedSize) throw unsafeArchive("corrupt");
  return bytes;
}

const isLink = (entry: Entry) => ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000;

/** Links come last, when every folder exists, so that nothing is ever written through one. */
async function createLinks(folder: string, links: Map<string, string>): Promise<void> {
  for (const [path, target] of links) {
    if (target.startsWith("/") || escapes(posix.join(posix.dirname(path), target))) throw unsafeArchive("link");
    await symlink(target, join(folder, path)).catch(() => Promise.reject(unsafeArchive("link")));
  }
  // A chain of links can leave the folder although no single one does.
  const top = `${await realpath(folder)}/`;
  for (const path of links.keys()) {
    const destination = await realpath(join(folder, path)).catch(() => top);
    if (!`${destination}/`.startsWith(top)) throw unsafeArchive("link");
  }
}

const CAUSED_BY_NAMES = new Set(["EEXIST", "EISDIR", "ENOTDIR", "ENAMETOOLONG"]);

/** A failing system call, such as a write to a full disk, is our own trouble. */
export function blameArchive(error: NodeJS.ErrnoException): never {
  const isOurs = error.syscall && !CAUSED_BY_NAMES.has(error.code ?? "");
  throw isOurs || error instanceof Obstructed ? error : unsafeArchive("corrupt");
}
