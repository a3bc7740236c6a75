import type { Config } from "../config.ts";

/** The header that the operator's configuration names for an endpoint; "unset" if its variable holds no usable value. */
export function operatorCredential(id: string, { credentials }: Config): Record<string, string> | "unset" | undefined {
  const named = credentials.get(id);
  if (!named) return undefined;
  const value = process.env[named.variable]?.trim() ?? "";
  if (!/^[ -~]+$/.test(value)) return "unset";
  if (named.header) return { [named.header.toLowerCase()]: value };
  return { authorization: /^\w+ /.test(value) ? value : `Bearer ${value}` };
}
