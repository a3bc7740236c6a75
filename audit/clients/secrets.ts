import { wordsOfName } from "../../checks/facts/served.ts";
import { redactor, secretOf } from "../../crawler/claims/redact.ts";
import { SANDBOX_TEMP } from "../../crawler/sandbox/paths.ts";
import type { Input } from "../../scoring/listing.ts";

const MASK = "***";
const SHORTEST_SECRET = 8;
const SHORTEST_PRIVATE_PATH = 12;
const SECRET_WORD =
  /(key|token|secret|password|passwd|pwd|auth|authorization|bearer|credential|signature|header|cookie)s?$|^(sig|pat|code|pass|passphrase|jwt)$/;
/** Hosted servers put keys in their paths, in any shape, so only segments that are known to be plain are shown. */
const PLAIN_SEGMENT = /^(|mcp|sse|api|http|stream|rpc|messages?|servers?|v\d{1,2})$/i;

/** A URL without its user, its password, and the parameters whose names say that they carry a key. */
export function withoutCredentials(url: string): string {
  const [, address = "", query = ""] = /^([^?#]*)\??([^#]*)/.exec(url) ?? [];
  const kept = query.split("&").filter((pair) => pair && !namesSecret(pair.split("=", 1).join()));
  return address.replace(/^(\w+:\/\/)[^/]*@/, "$1") + (kept.length > 0 ? `?${kept.join("&")}` : "");
}

/** A URL with every part hidden that could be a secret. */
export function maskedUrl(url: string): string {
  const { origin, pathname, search } = new URL(url);
  const path = pathname.split("/").map((segment) => (PLAIN_SEGMENT.test(segment) ? segment : MASK));
  return origin + path.join("/") + (search && `?${MASK}`);
}

/** Removes from a text the secrets of a URL and of its headers, which a finding or the server itself could echo. */
export function secretRemover(url: string, headers: Record<string, string> = {}): (text: string) => string {
  const { pathname, search, searchParams } = new URL(url);
  const isSecret = ([name, value]: [string, string]) => namesSecret(name) || looksRandom(value);
  // A header can carry a key under any name, so a value that mixes letters and digits is taken for one.
  const mixed = Object.values(headers).filter((value) => /^[^\s,]*([a-z]\d|\d[a-z])[^\s,]*$/i.test(secretOf(value)));
  const values = [
    ...[...Object.entries(headers), ...searchParams].filter(isSecret).map(([, value]) => value),
    ...mixed,
  ];
  // Anything short or plain could be in a tool's name too, and removing it there would change the score.
  const secrets = [...values, ...[...pathname.split("/"), ...searchParams.keys()].filter(looksRandom)].filter(
    (secret) => secretOf(secret).length >= SHORTEST_SECRET,
  );
  const redact = redactor(Object.fromEntries(secrets.entries()));
  const maskedPath = new URL(maskedUrl(url)).pathname;
  return (text) => {
    const pathHidden = pathname.length > SHORTEST_PRIVATE_PATH ? text.replaceAll(pathname, maskedPath) : text;
    const queryHidden = search.length > SHORTEST_SECRET ? pathHidden.replaceAll(search, `?${MASK}`) : pathHidden;
    return secrets.length > 0 ? redact(queryHidden) : queryHidden;
  };
}

/** A package's arguments for a run in the sandbox. What may be a secret is left for a placeholder, and paths lead to its own. */
export function publicArguments(args: string[]): Input[] {
  const isFlag = (word = "") => /^--?[a-z][a-z-]*$/i.test(word);
  return args.reduce((inputs: Input[], argument, index) => {
    const [, inline, value = argument] = /^(-[\w-]+)=(.*)$/s.exec(argument) ?? [];
    const flag = inline ?? (isFlag(args[index - 1]) ? args[index - 1] : undefined);
    const isPath = /^([/~]|[a-z]:\\|\$\{(workspace|userHome))/i.test(value);
    const isPrivate =
      isPath ||
      namesSecret(flag ?? "") ||
      /[@=?{$]/.test(value) ||
      looksRandom(value) ||
      /\d[^/]{7}|[^/]{7}\d/.test(value);
    if (isFlag(argument) || !isPrivate) inputs.push({ value: argument });
    else if (isPath) inputs.push(...(inline ? [{ value: inline }] : []), { value: SANDBOX_TEMP });
    else {
      // Until its placeholder is tried, the flag is left out too, or it would take the next word.
      if (flag && !inline) inputs.pop();
      inputs.push({ name: flag, hint: value.includes("://") ? "url" : undefined, required: true, secret: true });
    }
    return inputs;
  }, []);
}

function namesSecret(name: string): boolean {
  return wordsOfName(name).some((word) => SECRET_WORD.test(word));
}

/** It holds a UUID, or a longer run of letters and digits than any word. */
function looksRandom(text: string): boolean {
  const runs = text.match(/[a-z\d]{16,}/gi) ?? [];
  return runs.some((run) => run.length >= 24 || /\d/.test(run)) || /[a-f\d]{8}(-[a-f\d]{4}){3}/i.test(text);
}
