import { z } from "zod";
import { isRecord } from "../../checks/facts/served.ts";
import type { Variables } from "./settings.ts";

const text = z.string("must be text");
const words = z.array(z.union([text, z.number(), z.boolean()], "must be text").transform(String), "must be a list");
const table = z.record(z.string(), z.unknown(), "must be a table of names and values").nullish();
const list = z.array(z.unknown(), "must be a list").nullish();

/** One server, in any client's spelling. */
const Written = z.looseObject(
  {
    command: z
      .union([text, words, z.object({ path: text, args: words.nullish(), env: table })], "must be text")
      .nullish(),
    cmd: text.nullish(),
    args: words.nullish(),
    cwd: text.nullish(),
    ...{ env: table, envs: table, environment: table, env_vars: list, env_keys: list },
    ...{ url: text.nullish(), serverUrl: text.nullish(), httpUrl: text.nullish(), uri: text.nullish() },
    ...{ headers: table, http_headers: table },
  },
  "must be a table with a command or a url",
);

/** What a client does with a server, beyond starting it. */
const CLIENT_SETTINGS =
  `cwd envFile headersHelper bearer_token bearer_token_env_var env_http_headers trust autoApprove alwaysAllow
  default_tools_approval_mode includeTools excludeTools disabledTools enabled_tools disabled_tools available_tools`.split(
    /\s+/,
  );

export interface Entry {
  /** The program and its arguments. Empty for a remote. */
  argv: string[];
  /** Clients disagree on which wins when an entry has several, or a command too, so all of them count. */
  urls: string[];
  isSse: boolean;
  variables: Variables;
  headers: Variables;
  cwd?: string;
  client: Record<string, unknown>;
  disabled?: boolean;
}

export const Entry = z.preprocess(lifted, Written).transform((written): Entry => {
  const {
    command = written.cmd,
    args,
    env,
  } = isRecord(written.command) ? { ...written.command, command: written.command.path } : written;
  const forwarded = [written.env_vars, written.env_keys].flat().filter((name) => typeof name === "string");
  const requestOptions = isRecord(written.requestOptions) ? written.requestOptions : {};
  const client = Object.entries({ ...written, verifySsl: requestOptions.verifySsl }).filter(
    ([name, value]) => [...CLIENT_SETTINGS, "verifySsl"].includes(name) && value !== undefined && value !== null,
  );
  // Each stands alone, so that a lock holds where a sign-in leads and leaves its secret out.
  const signIn = ["oauth", "auth"].flatMap((key) =>
    Object.entries(isRecord(written[key]) ? written[key] : {}).map(([name, value]) => [`${key}.${name}`, value]),
  );
  const argv = [command ?? []].flat() as string[];
  return {
    argv: argv[0] ? [...argv, ...((args as string[] | undefined) ?? [])] : [],
    urls: [...new Set([written.url, written.serverUrl, written.httpUrl, written.uri])].flatMap((url) => url || []),
    isSse: (written.type ?? written.transport) === "sse",
    variables: {
      ...Object.fromEntries(forwarded.map((name) => [name, undefined])),
      ...valuesOf(written.env, env, written.envs, written.environment),
    },
    headers: valuesOf(written.headers, written.http_headers, requestOptions.headers),
    cwd: written.cwd ?? undefined,
    client: Object.fromEntries([...client, ...signIn]),
    disabled: written.disabled === true || written.enabled === false || undefined,
  };
});

/** Cline and Goose can keep the launch one level down. */
function lifted(entry: unknown): unknown {
  if (!isRecord(entry) || "command" in entry || "cmd" in entry || "url" in entry) return entry;
  return Object.assign({}, ...[entry.transport, entry.config].filter(isRecord), entry);
}

function valuesOf(...tables: unknown[]): Variables {
  const pairs = tables.filter(isRecord).flatMap((one) => Object.entries(one));
  return Object.fromEntries(
    pairs.map(([name, value]) => [name, typeof value === "object" ? undefined : String(value)]),
  );
}

/** Whether something in a table that also holds other things is a server. */
export function isEntry(value: unknown): value is Record<string, unknown> {
  const entry = lifted(value);
  const isSet = (name: string) => isRecord(entry) && (typeof entry[name] === "string" || Array.isArray(entry[name]));
  return ["command", "cmd", "url", "uri"].some(isSet) || (isRecord(entry) && entry.type === "inline_python");
}
