import { arch } from "node:os";
import { posix } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { z } from "zod";
import type { PackageRelease } from "../../../checks/facts/package.ts";
import { parseRepository } from "../../../checks/facts/repository.ts";
import { escapes, unsafeArchive, withZip } from "../shared/archive.ts";
import { lenient, ownershipMarkers } from "../shared/documents.ts";

const REPEATED = new Set(["Command", "RuntimeIdentifierPackage"]);
const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  removeNSPrefix: true,
  parseTagValue: false,
  isArray: (name) => REPEATED.has(name),
});

function readXml<Schema extends z.ZodType>(text: string | undefined, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(parser.parse(text ?? ""));
  } catch {
    throw unsafeArchive("corrupt");
  }
}

const Nuspec = z.object({
  package: z.object({
    metadata: z.object({
      id: z.string(),
      readme: lenient(z.string()),
      projectUrl: lenient(z.string()),
      repository: lenient(z.object({ url: z.string() })),
      license: lenient(z.object({ type: z.literal("expression"), "#text": z.string() })),
    }),
  }),
});

type Described = Pick<PackageRelease, "name" | "license" | "repository" | "markers">;

export function describePackage(file: string): Promise<Described> {
  return withZip(file, async (zip) => {
    const paths = [...zip.entries.keys()];
    const nuspec = await zip.text(paths.find((path) => /^[^/]+\.nuspec$/i.test(path)) ?? "");
    const { id, readme = "", projectUrl, repository, license } = readXml(nuspec, Nuspec).package.metadata;
    const readmePath = paths.find(
      (path) => path.toLowerCase() === posix.normalize(readme.replaceAll("\\", "/")).toLowerCase(),
    );
    const project = projectUrl && parseRepository({ url: projectUrl })?.forge ? { url: projectUrl } : undefined;
    return {
      name: id,
      license: license?.["#text"],
      repository: repository?.url ? repository : project,
      markers: ownershipMarkers((await zip.text(readmePath ?? "")) ?? ""),
    };
  });
}

const ToolSettings = z.object({
  DotNetCliTool: z.object({
    Commands: lenient(z.object({ Command: z.array(z.object({ EntryPoint: z.string(), Runner: z.string() })) })),
    RuntimeIdentifierPackages: lenient(
      z.object({ RuntimeIdentifierPackage: z.array(z.object({ RuntimeIdentifier: z.string(), Id: z.string() })) }),
    ),
  }),
});

export interface Tool {
  /** Its path within the package. */
  entryPoint: string;
  /** Started as `dotnet ENTRY`, rather than by itself. */
  isManaged: boolean;
}

/** Best first. */
const RUNTIMES = [`linux-${arch()}`, "linux", "unix", "any"];
const SETTINGS_PATH = /^tools\/([^/]+)\/([^/]+)\/DotnetToolSettings\.xml$/i;

/** The tool in a package, or the id of the package that a pointer names for this platform. */
export function findTool(file: string): Promise<Tool | { pointsTo: string } | "other-platform" | "no-entry-point"> {
  return withZip(file, async (zip) => {
    const all = [...zip.entries.keys()].flatMap((path) => {
      const [, framework, runtime = ""] = SETTINGS_PATH.exec(path) ?? [];
      return framework
        ? [{ path, rank: RUNTIMES.indexOf(runtime), major: Number(/\d+/.exec(framework)?.[0] ?? 0) }]
        : [];
    });
    const [best] = all.filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank || b.major - a.major);
    if (!best) return all.length > 0 ? "other-platform" : "no-entry-point";

    const { Commands, RuntimeIdentifierPackages } = readXml(await zip.text(best.path), ToolSettings).DotNetCliTool;
    if (RuntimeIdentifierPackages) {
      const offered = RuntimeIdentifierPackages.RuntimeIdentifierPackage;
      const [ours] = RUNTIMES.flatMap((runtime) => offered.filter((entry) => entry.RuntimeIdentifier === runtime));
      return ours ? { pointsTo: ours.Id } : "other-platform";
    }
    const [command] = Commands?.Command ?? [];
    const entryPoint = posix.join(posix.dirname(best.path), command?.EntryPoint ?? "");
    if (!command || escapes(entryPoint) || !zip.entries.has(entryPoint)) return "no-entry-point";
    return { entryPoint, isManaged: command.Runner === "dotnet" };
  });
}
