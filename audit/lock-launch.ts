import { scryptSync } from "node:crypto";
import { LRUCache } from "lru-cache";
import { maskedUrl, namesSecret, withoutCredentials } from "./clients/secrets.ts";
import { innerSetting, nameToShow, type Setting, settingsOf, sortOf } from "./clients/settings.ts";
import { namesPackage, type ReadEntry } from "./entry/index.ts";
import type { Launch } from "./lock.ts";

/** About 10 ms a guess, in case a value that is kept as a digest was a password after all. */
const COST = { N: 2 ** 12 };
const PROGRAM =
  /^(npx|npm|pnpm|pnpx|yarn|bunx?|deno|node|uvx?|pipx|python3?|docker|podman|dnx|dotnet|env|exec|dlx|x|tool|container|(ba|z)?sh|cmd|\/c|wsl|mise|op|[~/.])$/;

const digests = new LRUCache<string, string>({ max: 10_000 });

/** Shows whether a value has changed, and not what it is. */
export function slowDigest(value: string, salt: string): string {
  const key = JSON.stringify([value, salt]);
  const digest = digests.get(key) ?? scryptSync(value, `mcp-trust ${salt}`, 8, COST).toString("hex");
  digests.set(key, digest);
  return digest;
}

/** How an entry starts its server. A secret is left out, so that replacing one changes nothing. */
export function lockedLaunch({ entry, words, uses }: ReadEntry): Launch {
  const salt = uses
    .flatMap((use) =>
      "declaration" in use && use.role === "server" ? use.declaration.id.split(/[?]|(?<=\/\/[^/]*)\//, 1) : [],
    )
    .join();
  const locked = (setting: Setting) => lockedValue(setting, salt);
  const nameOf = (name: string) => (nameToShow(name) === name ? name : `<name ${slowDigest(name, salt)}>`);

  const command = settingsOf(words).flatMap((setting) => {
    const { name, value, isInline } = setting;
    if (value === undefined) return name ?? [];
    const inner = innerSetting(setting);
    const isPublic = namesPackage(value, uses) || (PROGRAM.test(value) && sortOf(setting) !== "secret");
    const isVariableName = /^(-e|--env)$/.test(name ?? "") && Object.hasOwn(entry.variables, value);
    const shown = isPublic
      ? value
      : isVariableName
        ? nameOf(value)
        : inner
          ? `${inner.name}=${locked(inner)}`
          : locked(setting);
    return isInline ? `${name}=${shown}` : [name ?? [], shown].flat();
  });
  const table = (values: Record<string, unknown>) => {
    const asText = (value: unknown) =>
      typeof value === "string" || value === undefined ? value : JSON.stringify(value);
    const pairs = Object.entries(values).map(([name, value]) => [nameOf(name), locked({ name, value: asText(value) })]);
    return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
  };
  // An empty list is what a client writes when nothing was chosen.
  const chosen = Object.entries(entry.client).filter(([, value]) => !Array.isArray(value) || value.length > 0);
  return {
    command: command.length > 0 ? command : undefined,
    variables: table(entry.variables),
    headers: table(entry.headers),
    client: table(Object.fromEntries(chosen)),
  };
}

function lockedValue(setting: Setting, salt: string): string {
  const { name = "", value } = setting;
  if (value === undefined) return "<passed on>";
  const sort = sortOf(setting);
  if (sort === "plain" || (/^[~/.]$/.test(value) && !namesSecret(name))) return value;
  if (sort === "secret") return "<secret>";
  if (sort !== "url") return `<${sort === "path" ? "path" : "value"} ${slowDigest(value, salt)}>`;

  const plain = withoutCredentials(value);
  // A password that was not escaped can end up anywhere in a parsed URL.
  const isSound = !plain.includes("@") && /^[\w.:[\]-]+$/.test(URL.parse(plain)?.host ?? "");
  return `<${isSound ? maskedUrl(plain) : "url"} ${slowDigest(plain, salt)}>`;
}
