import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { satisfies, validRange } from "@renovatebot/pep440";
import { because } from "../../../scoring/findings/index.ts";
import type { Context } from "../../context.ts";
import { existing, expected, obstructed, serviceFailed } from "../../net/attempt.ts";
import { MEGABYTE } from "../../read-input.ts";
import { escapes, unsafeArchive, withZip } from "../shared/archive.ts";
import { sha256OfFile } from "../shared/files.ts";
import { sharedLookups } from "../shared/shared-lookups.ts";
import { type Distribution, pypiService } from "./api.ts";

/** A CPython on Linux. */
export interface Platform {
  /** Such as 3.13.2. */
  python: string;
  cpu: string;
  /** The minor version of glibc 2. */
  glibc: number;
}

export const minorOf = ({ python }: Platform) => python.split(".", 2).join(".");

export const isWheel = (file: Distribution) => file.filename.endsWith(".whl");

/** Installers ignore a requirement that they cannot parse. */
export function supportsPython(requirement: string | undefined, python: string): boolean {
  return !requirement || !validRange(requirement) || satisfies(python, requirement);
}

const LEGACY_GLIBC: Record<string, number> = { manylinux1: 5, manylinux2010: 12, manylinux2014: 17 };

function fits(filename: string, { python, cpu, glibc }: Platform): boolean {
  const [interpreters = "", abis = "", systems = ""] = filename.slice(0, -".whl".length).split("-").slice(-3);
  const minor = Number(python.split(".")[1]);
  const runs = interpreters.split(".").some((tag) => {
    const [, family, since] = /^(py|cp)3(\d*)$/.exec(tag) ?? [];
    if (family === "py" || (family && abis.includes("abi3"))) return Number(since) <= minor;
    return Number(since) === minor && (abis === "none" || abis === tag);
  });
  const loads = systems.split(".").some((tag) => {
    const [, policy = "", needs, builtFor] = /^(manylinux(?:_2_(\d+)|\d+))_(.+)$/.exec(tag) ?? [];
    return tag === "any" || (builtFor === cpu && Number(needs ?? LEGACY_GLIBC[policy]) <= glibc);
  });
  return runs && loads;
}

/** What an installer would take of one release: a compiled wheel, a pure one, or else the source. */
export function chooseFile(files: Distribution[], platform: Platform): Distribution | undefined {
  const rank = (file: Distribution) =>
    (file.yanked === undefined ? 0 : 3) + (!isWheel(file) ? 2 : file.filename.endsWith("-any.whl") ? 1 : 0);
  return files.filter((file) => !isWheel(file) || fits(file.filename, platform)).sort((a, b) => rank(a) - rank(b))[0];
}

const MAX_SHARED_WHEEL_BYTES = 32 * MEGABYTE;
const checkedWheels = sharedLookups<Buffer | undefined>(256 * MEGABYTE, (bytes) => bytes?.length ?? 0);

/** Puts a wheel in `folder`, once it has the index's hash and is safe to unpack. */
export async function fetchWheel(wheel: Distribution, folder: string, context: Context): Promise<string> {
  const file = join(folder, wheel.filename);
  let downloaded = false;
  const download = async () => {
    const { bytes } = expected(await pypiService(context).download(wheel.url, file), "pypi");
    // The index computed this hash itself, so a mismatch is never the publisher's doing.
    if ((await sha256OfFile(file)) !== wheel.sha256) throw serviceFailed("pypi");
    await inspectWheel(file);
    downloaded = true;
    return bytes <= MAX_SHARED_WHEEL_BYTES ? readFile(file) : undefined;
  };
  const bytes = existing(await checkedWheels(wheel.sha256, context, download));
  if (!downloaded) await (bytes ? writeFile(file, bytes) : download());
  return file;
}

function inspectWheel(file: string): Promise<void> {
  return withZip(file, async (zip) => {
    await zip.inspect();
    for (const path of zip.entries.keys()) {
      const lines = /^[^/]+\/entry_points\.txt$/.test(path) ? ((await zip.text(path)) ?? "").split("\n") : [];
      // A script's name becomes a path when it is installed.
      if (lines.some((line) => escapes(line.split("=", 1).join().trim()))) throw unsafeArchive("escaping-path");
    }
  });
}

/** The text of one file of a wheel's .dist-info folder. */
export function readDistInfo(wheel: string, name: string): Promise<string | undefined> {
  return withZip(wheel, async (zip) => {
    const path = [...zip.entries.keys()].find((entry) => entry.replace(/^[^/]+\.dist-info\//, "/") === `/${name}`);
    return path && zip.text(path);
  });
}

/** The values of one header of Python's core metadata. */
export function metadataField(metadata: string, field: string): string[] {
  const [headers = ""] = metadata.split(/\r?\n\r?\n/, 1);
  const lines = headers.replace(/\r?\n[ \t]/g, " ").matchAll(new RegExp(`^${field}:(.*)`, "gim"));
  return Array.from(lines, ([, value = ""]) => value.trim());
}

const sharedRequirements = sharedLookups<string[]>(500_000, (requirements) => requirements.length);

/** A wheel's Requires-Dist lines, without downloading it where the index serves its metadata (PEP 658). */
export async function wheelRequirements(wheel: Distribution, folder: string, context: Context): Promise<string[]> {
  const read = async () => {
    if (!wheel.hasMetadata) {
      const metadata = await readDistInfo(await fetchWheel(wheel, folder, context), "METADATA");
      if (!metadata) throw obstructed(because("unverified.unresolvable"));
      return metadataField(metadata, "Requires-Dist");
    }
    const reply = expected(
      await pypiService(context).request(`${wheel.url}.metadata`, { maxBytes: 16 * MEGABYTE }),
      "pypi",
    );
    const metadata = reply.body.toString();
    if (reply.status !== 200 || metadataField(metadata, "Name").length === 0) throw serviceFailed("pypi");
    return metadataField(metadata, "Requires-Dist");
  };
  return existing(await sharedRequirements(wheel.sha256, context, read));
}
