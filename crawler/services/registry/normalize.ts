import { packageIdentity, remoteIdentity } from "../../../scoring/identity.ts";
import type { Declaration, Input, Listing } from "../../../scoring/listing.ts";
import { slugOf } from "../../store/paths.ts";
import type { ServerJson } from "./server-json.ts";

type Package = NonNullable<ServerJson["packages"]>[number];
type Remote = NonNullable<ServerJson["remotes"]>[number];
type RawInput = NonNullable<Package["packageArguments"]>[number];

const MAX_FILLED_LENGTH = 4096;
export const MAX_DECLARED_LENGTH = 128_000;
const PREFERRED_TRANSPORTS: Declaration["transport"][] = ["stdio", "streamable-http", "sse"];

export function toListing(server: ServerJson, about: Pick<Listing, "status" | "origin">): Listing {
  const declared = [...(server.packages ?? []).map(declarePackage), ...(server.remotes ?? []).map(declareRemote)];
  // One component may be declared once for each transport that it offers.
  const components = [...Map.groupBy(declared, ({ id }) => id).values()].map((same) =>
    same.reduce((best, next) =>
      PREFERRED_TRANSPORTS.indexOf(next.transport) < PREFERRED_TRANSPORTS.indexOf(best.transport) ? next : best,
    ),
  );
  const { url, subfolder } = server.repository ?? {};
  return {
    name: server.name,
    slug: slugOf(server.name),
    title: server.title || undefined,
    description: server.description ?? "",
    version: server.version,
    ...about,
    websiteUrl: server.websiteUrl || undefined,
    repository: url ? { url, subfolder: subfolder || undefined } : undefined,
    components,
  };
}

function declarePackage(declared: Package): Declaration {
  const { transport } = declared;
  return {
    ...packageIdentity(declared.registryType, declared.identifier, declared.version),
    fileSha256: declared.fileSha256,
    transport: transport?.type ?? "stdio",
    localUrl: transport?.url,
    runtimeArguments: toInputs(declared.runtimeArguments),
    arguments: toInputs(declared.packageArguments),
    environment: toInputs(declared.environmentVariables),
    headers: toInputs(transport?.headers),
  };
}

function declareRemote({ type, url, variables, headers }: Remote): Declaration {
  return {
    ...remoteIdentity(withDefaults(url, variables)),
    transport: type ?? "streamable-http",
    headers: toInputs(headers),
  };
}

function toInputs(inputs: RawInput[] | undefined): Input[] | undefined {
  if (!inputs?.length) return undefined;
  return inputs.map((input) => {
    const template = input.value ?? input.default;
    const value = template === undefined ? undefined : withDefaults(template, input.variables);
    const unfilled = Object.entries(input.variables ?? {}).filter(([name]) => value?.includes(`{${name}}`));
    const secret = input.isSecret || unfilled.some(([, variable]) => variable.isSecret);
    const isPositional = input.type === "positional";
    return {
      name: isPositional ? undefined : input.name,
      // A secret's template, such as "Bearer {token}", is worth keeping. A secret that was published by mistake is not.
      value: input.isSecret && !value?.includes("{") ? undefined : value,
      hint: input.valueHint ?? (isPositional ? input.name : undefined),
      format: input.format === "string" ? undefined : input.format,
      required: input.isRequired || unfilled.some(([, variable]) => variable.isRequired) || undefined,
      secret: secret || undefined,
    };
  });
}

/** A template that would grow past the limit stays as it is, with its placeholders for the user to fill. */
function withDefaults(template: string, variables: RawInput["variables"] = {}): string {
  let length = template.length;
  const filled = template.replace(/\{([^{}]+)\}/g, (placeholder, name: string) => {
    const variable = Object.hasOwn(variables, name) ? variables[name] : undefined;
    const value = (variable?.isSecret ? undefined : (variable?.value ?? variable?.default)) ?? placeholder;
    length += Math.max(0, value.length - placeholder.length);
    return length > MAX_FILLED_LENGTH ? "" : value;
  });
  return length > MAX_FILLED_LENGTH ? template : filled;
}

/** Whether a listing declares more than the directory will store for one server. */
export function isOversized({ components }: Listing): boolean {
  let length = 0;
  return components.some((component) => {
    length += JSON.stringify(component).length;
    return length > MAX_DECLARED_LENGTH;
  });
}
