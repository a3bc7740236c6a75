import { atVersion, type PackageKind, pinsLoosely } from "./kind.ts";
import { type Call, hasVariable, PLAIN_NAME, type Run, splitAtDashes, type Unidentified } from "./runner.ts";
import { dottedOrder } from "./version-order.ts";

export const nuget: PackageKind = {
  label: "NuGet",
  ecosystem: "NuGet",
  identify: ({ identifier, version }) => ({ name: identifier.toLowerCase(), version }),
  target: { pattern: /^(?<name>\w[\w.-]*)(?:@(?<version>[\w.+-]+))?$/, example: "Name@1.2.3", of: atVersion },
  page: /^nuget\.org\/packages\/(?<name>[^/]+)/,
  versions: { order: dottedOrder, pins: pinsLoosely },
  runner: {
    programs: /^(dnx|dotnet dnx|dotnet tool exec)$/,
    options: {
      switches: "y|yes prerelease allow-roll-forward disable-parallel ignore-failed-sources interactive",
      valued: "version source add-source configfile v|verbosity",
    },
    steeredBy: /^NUGET_/i,
    safeName: PLAIN_NAME,
    read,
    command: ({ target, arguments: own }) => ["dnx", target, "--yes", ...(own.length > 0 ? ["--", ...own] : [])],
  },
};

/** dnx takes its own options after the package too, up to a `--`. */
function read({ args, options }: Call): Run | Unidentified {
  const [shared, own] = splitAtDashes(args);
  const before = options(shared);
  if (!before) return "unknown-option";
  const [written = "", ...following] = before.rest;
  const after = options(following);
  if (!after || after.rest.some((word) => /^--(version|(add-)?source|configfile|prerelease)/.test(word))) {
    return "unknown-option";
  }
  const values = (names: string) => [...before.values(names), ...after.values(names)];
  const sources = values("source add-source configfile");
  if (sources.some((source) => source !== "https://api.nuget.org/v3/index.json")) return "other-registry";

  const [, name, version = values("version").at(-1)] = /^(\w[\w.-]*)(?:@(.+))?$/.exec(written) ?? [];
  if (hasVariable(written + version)) return "variable";
  if (!name || !/^[\w.+*,()[\]-]*$/.test(version ?? "")) return "no-package";
  if (!version && values("prerelease").length > 0) return "other-resolution";
  return { packages: [{ identifier: name, version }], args: [...after.rest, ...own] };
}
