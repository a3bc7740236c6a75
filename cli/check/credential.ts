import type { ConfiguredServer } from "../../audit/clients/read.ts";
import type { Credentials } from "../../audit/live.ts";
import { InputError } from "../../scoring/input-error.ts";

// No message here quotes what was typed, since a slip can put the secret anywhere in it.

export function headerOf(name: string, value: string): [string, string] {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw new InputError('a header is written as "Name: value"');
  if (!/^[\t -~]+$/.test(value.trim()))
    throw new InputError("a header's value must be one line of ASCII, and not empty");
  return [name.toLowerCase(), value.trim()];
}

/** A header whose value is in an environment variable. With no header named, the variable holds a bearer token. */
export function headerFromEnvironment(name: string | undefined, variable: string): [string, string] {
  const value = process.env[variable]?.trim();
  if (!value) {
    const named = /^[A-Z][A-Z_]*\d{0,2}$/.test(variable) ? variable : "that was named";
    throw new InputError(`the environment variable ${named} is not set; give its name, without a $`);
  }
  return headerFromSecret(name, value);
}

export function headerFromSecret(name: string | undefined, secret: string): [string, string] {
  const value = secret.trim();
  if (!value) throw new InputError("the secret is empty");
  return name ? headerOf(name, value) : headerOf("authorization", /^\w+ /.test(value) ? value : `Bearer ${value}`);
}

/** Splits at the first `separator`. The first part is undefined when there is none. */
export function splitAt(text: string, separator: string): [string | undefined, string] {
  const at = text.indexOf(separator);
  return [at < 0 ? undefined : text.slice(0, at), text.slice(at + 1)];
}

/**
 * The headers for each URL, from options written as SERVER=VARIABLE or SERVER=HEADER=VARIABLE.
 * A configuration's own headers are never sent: whoever can edit it could name any variable and any host.
 */
export function credentialsFor(servers: ConfiguredServer[], options: string[]): Credentials {
  const remotes = servers.flatMap(({ name, uses }) =>
    uses.flatMap((use) =>
      "declaration" in use && use.declaration.kind === "remote" ? [{ name, url: new URL(use.declaration.id) }] : [],
    ),
  );
  const credentials: Credentials = new Map();
  for (const option of options) {
    const [key, source] = splitAt(option, "=");
    const meant = remotes.filter(({ name, url }) => key === url.href || key === name);
    if (meant.length === 0) {
      throw new InputError(
        "--credential is written as SERVER=VARIABLE, where SERVER is the name or URL of a configured remote",
      );
    }
    if (new Set(meant.map(({ url }) => url.href)).size > 1) {
      throw new InputError(`--credential: several remotes are named ${key}, so give the URL of the one that is meant`);
    }
    const [header, value] = headerFromEnvironment(...splitAt(source, "="));
    for (const { url } of meant) credentials.set(url.href, { ...credentials.get(url.href), [header]: value });
  }
  return credentials;
}
