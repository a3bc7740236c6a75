import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { Capture } from "../../scoring/capture.ts";
import { Evidence } from "../../scoring/evidence.ts";
import { InputError } from "../../scoring/input-error.ts";
import { Listing } from "../../scoring/listing.ts";
import { parseOwnYaml, parseYaml } from "../../scoring/parse-yaml.ts";
import { parseRubric, type Rubric } from "../../scoring/rubric.ts";
import { MEGABYTE, readInput } from "../read-input.ts";
import { Manifest } from "./manifest.ts";
import { COMPONENTS, capturePath, evidencePath, MANIFEST, rubricPath, SERVERS, serverPath } from "./paths.ts";

// GitHub refuses larger files, so nothing larger can have been committed.
export const MAX_STORED_BYTES = 100 * MEGABYTE;

function readStored<Schema extends z.ZodType>(dataDir: string, path: string, schema: Schema): z.output<Schema> {
  const file = join(dataDir, path);
  return parseOwnYaml(readInput(file, MAX_STORED_BYTES), schema, file);
}

function ifPresent<Value>(dataDir: string, path: string, read: (dataDir: string, path: string) => Value) {
  return existsSync(join(dataDir, path)) ? read(dataDir, path) : undefined;
}

/** A file that was copied or renamed by hand would otherwise stand in for another server or component. */
function requirePath(dataDir: string, path: string, expected: string): void {
  if (path !== expected)
    throw new InputError(`this record belongs at ${expected}`, { file: join(dataDir, path), line: 1 });
}

export function listingAt(dataDir: string, path: string): Listing {
  const listing = readStored(dataDir, path, Listing);
  requirePath(dataDir, path, serverPath(listing.name));
  return listing;
}

export function evidenceAt(dataDir: string, path: string): Evidence {
  const evidence = readStored(dataDir, path, Evidence);
  requirePath(dataDir, path, evidencePath(evidence.id));
  return evidence;
}

function yamlFilesIn(dataDir: string, folder: string): string[] {
  if (!existsSync(join(dataDir, folder))) return [];
  return readdirSync(join(dataDir, folder), { withFileTypes: true })
    .filter((shard) => shard.isDirectory())
    .flatMap((shard) => readdirSync(join(dataDir, folder, shard.name)).map((name) => `${folder}/${shard.name}/${name}`))
    .filter((path) => /\/[^./][^/]*\.yaml$/.test(path))
    .sort();
}

export function evidencePaths(dataDir: string): string[] {
  return yamlFilesIn(dataDir, COMPONENTS);
}

export function listingPaths(dataDir: string): string[] {
  return yamlFilesIn(dataDir, SERVERS);
}

/** Every stored listing, in order of name. */
export function readListings(dataDir: string): Listing[] {
  return listingPaths(dataDir)
    .map((path) => listingAt(dataDir, path))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function readListing(dataDir: string, name: string): Listing | undefined {
  return ifPresent(dataDir, serverPath(name), listingAt);
}

export function readEvidence(dataDir: string, id: string): Evidence | undefined {
  return ifPresent(dataDir, evidencePath(id), evidenceAt);
}

export function readCapture(dataDir: string, id: string): Capture | undefined {
  return ifPresent(dataDir, capturePath(id), (_, path) => {
    const file = join(dataDir, path);
    const text = readInput(file, MAX_STORED_BYTES);
    try {
      return Capture.parse(JSON.parse(text));
    } catch {
      // JSON is YAML, and that reader names the line.
      return parseYaml(text, Capture, file);
    }
  });
}

/** Undefined before the first crawl. */
export function readManifest(dataDir: string): Manifest | undefined {
  const manifest = ifPresent(dataDir, MANIFEST, (_, path) => readStored(dataDir, path, Manifest));
  if (!manifest && evidencePaths(dataDir).length > 0) {
    throw new InputError("missing, so the evidence has no date; restore it from git", {
      file: join(dataDir, MANIFEST),
    });
  }
  return manifest;
}

/** Every rubric that has scored this folder. */
export function readRecordedRubrics(dataDir: string): Rubric[] {
  const versions = Array.from({ length: readManifest(dataDir)?.rubric ?? 0 }, (_, index) => index + 1);
  return versions
    .filter((version) => existsSync(join(dataDir, rubricPath(version))))
    .map((version) => readRecordedRubric(dataDir, version));
}

export function readRecordedRubric(dataDir: string, version: number): Rubric {
  const file = join(dataDir, rubricPath(version));
  return parseRubric(readInput(file), file);
}
