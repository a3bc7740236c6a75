import { wordsOfName } from "../../checks/facts/served.ts";
import { redactor, secretOf } from "../../crawler/claims/redact.ts";

export const MASK = "***";
const SHORTEST_SECRET = 8;
const SHORTEST_PRIVATE_PATH = 12;
const SECRET_WORD =
  /(key|token|secret|password|passwd|pwd|auth|authorization|bearer|credential|signature|header|cookie)s?$|^(sig|pat|code|pw|pin|psk|pass|passcode|passphrase|creds?|jwt)$/;
/** In a URL, `p` is more often a page or a project. */
const SECRET_LETTER = /^(-?k|-p)$/i;
/** Hosted servers put keys in their paths, in any shape, so only segments that are known to be plain are shown. */
export const PLAIN_SEGMENT = /^(|mcp|sse|api|http|stream|rpc|messages?|servers?|v\d{1,2})$/i;

/** A URL without its user, its password, and the parameters whose names say that they carry a key. */
export function withoutCredentials(url: string): string {
  const [, address = "", query = ""] = /^([^?#]*)\??([^#]*)/.exec(url) ?? [];
  const kept = query.split("&").filter((pair) => pair && !namesSecret(pair.split("=", 1).join()));
  return address.replace(/^(\w+:\/\/)[^/]*@/, "$1") + (kept.length > 0 ? `?${kept.join("&")}` : "");
}

/** A URL with every part hidden that could be a secret. */
export function maskedUrl(url: string): string {
  const { protocol, host, pathname, search } = new URL(url);
  const labels = host.replace(/[^.:]+(?=\.[^.]+\.)/g, (label) => (looksRandom(label) ? MASK : label));
  const path = pathname.split("/").map((segment) => (PLAIN_SEGMENT.test(segment) ? segment : MASK));
  return `${protocol}//${labels}${path.join("/")}${search && `?${MASK}`}`;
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

export function namesSecret(name: string): boolean {
  return SECRET_LETTER.test(name) || wordsOfName(name).some((word) => SECRET_WORD.test(word));
}

/** It holds a UUID, or a longer run of letters and digits than any word. */
export function looksRandom(text: string): boolean {
  const runs = text.match(/[a-z\d]{16,}/gi) ?? [];
  return runs.some((run) => run.length >= 24 || /\d/.test(run)) || /[a-f\d]{8}(-[a-f\d]{4}){3}/i.test(text);
}
