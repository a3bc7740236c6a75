import { readFile } from "node:fs/promises";
import { z } from "zod";
import { readJson } from "../../net/json.ts";
import type { Framework } from "../shared/dotnet.ts";

const Dependencies = z.object({
  runtimeTarget: z.object({ name: z.string() }),
  targets: z.record(
    z.string(),
    z.record(z.string(), z.object({ dependencies: z.record(z.string(), z.string()).optional() })),
  ),
  libraries: z.record(z.string(), z.object({ type: z.string() })),
});
export type Dependencies = z.infer<typeof Dependencies>;

const FrameworkReference = z.object({ name: z.string(), version: z.string() });
const RuntimeConfig = z.object({
  runtimeOptions: z.object({
    framework: FrameworkReference.optional(),
    frameworks: z.array(FrameworkReference).default([]),
  }),
});

interface Application {
  /** Absent for a tool compiled ahead of time, which keeps no record of them. */
  dependencies?: Dependencies;
  /** Empty when it carries its own runtime. */
  frameworks: Framework[];
}

/** Reads an application's deps.json and runtimeconfig.json, from beside its entry point or from inside it. */
export async function readApplication(entryPoint: string): Promise<Application> {
  const beside = (suffix: string) =>
    readFile(entryPoint.replace(/\.(dll|exe)$/i, "") + suffix).then(
      (bytes) => new TextDecoder().decode(bytes),
      () => undefined,
    );
  const loose = { dependencies: await beside(".deps.json"), runtime: await beside(".runtimeconfig.json") };
  const texts = (loose.dependencies ? undefined : singleFileManifests(await readFile(entryPoint))) ?? loose;
  const { framework, frameworks = [] } = readJson(texts.runtime, RuntimeConfig)?.runtimeOptions ?? {};
  return { dependencies: readJson(texts.dependencies, Dependencies), frameworks: framework ? [framework] : frameworks };
}

/** In a single-file application this marker follows the offset of the bundle's header. */
const BUNDLE_MARKER = Buffer.from("8b1202b96a612038727b930214d7a03213f5b9e6efae3318ee3b2dce24b36aae", "hex");

function singleFileManifests(executable: Buffer): { dependencies: string; runtime: string } | undefined {
  const number = (at: number) => (at >= 0 && at + 8 <= executable.length ? Number(executable.readBigUInt64LE(at)) : 0);
  const header = number(executable.indexOf(BUNDLE_MARKER) - 8);
  if (header === 0) return undefined;
  // The header has two version numbers, a file count and a length-prefixed id, and then the two files' offsets and sizes.
  const locations = header + 13 + (executable[header + 12] ?? 0);
  const text = (at: number) => new TextDecoder().decode(executable.subarray(number(at), number(at) + number(at + 8)));
  return { dependencies: text(locations), runtime: text(locations + 16) };
}
