import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import packlist from "npm-packlist";
import { create } from "tar";
import { InputError } from "../../../scoring/input-error.ts";
import { MEGABYTE } from "../../read-input.ts";
import { MAX_PACKED_BYTES } from "./tarball.ts";

/** A tarball's bytes, or those that `npm pack --ignore-scripts` would make of a folder. Nothing is run or written. */
export async function packedBytes(path: string): Promise<Buffer> {
  const withinLimit = (files: string[]) => {
    if (files.reduce((sum, file) => sum + statSync(file).size, 0) <= MAX_PACKED_BYTES) return;
    throw new InputError(`larger than the limit of ${MAX_PACKED_BYTES / MEGABYTE} MB`, { file: path });
  };
  if (statSync(path).isFile()) {
    withinLimit([path]);
    return readFile(path);
  }

  const file = join(path, "package.json");
  if (!existsSync(file)) {
    throw new InputError("no package.json here; check a server of another kind as a command, after --", { file: path });
  }
  const { default: Arborist } = await import("@npmcli/arborist");
  const tree = await new Arborist({ path }).loadActual();
  if (tree.errors.length > 0) throw new InputError("not valid JSON", { file });
  const files = await packlist(tree);
  withinLimit(files.map((one) => join(path, one)));
  // To tar, a leading @ would name another archive.
  const entries = files.map((one) => `./${one}`);
  return buffer(create({ cwd: path, prefix: "package", gzip: { level: 1 }, portable: true }, entries));
}
