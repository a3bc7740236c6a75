export const MARK = "[redacted]";
/** An echo may be cut short or wrapped, so any run of this many of a secret's characters is removed. */
const RUN_LENGTH = 12;

/** A header's value without its scheme, such as `Bearer`. */
export const secretOf = (value: string) => value.trim().replace(/^[a-z][\w-]* +/i, "");

/** The secret as sent, and as a server might encode it. Base64 differs with where in a longer text the secret starts. */
function spellingsOf(value: string): string[] {
  const secret = secretOf(value);
  const login = /^basic /i.test(value) ? Buffer.from(secret, "base64").toString() : "";
  const password = login.slice(login.indexOf(":") + 1) || login.slice(0, -1);
  return [secret, ...(password.length >= 6 ? [password] : [])].flatMap((text) => {
    const bytes = Buffer.from(text);
    const aligned = [0, 1, 2].map((skip) => bytes.subarray(skip, bytes.length - ((bytes.length - skip) % 3)));
    const base64 = aligned.flatMap((part) => [part.toString("base64"), part.toString("base64url")]);
    return [text, encodeURIComponent(text), bytes.toString("hex"), ...base64.filter(({ length }) => length >= 8)];
  });
}

/** Makes a function that removes every trace of the headers' values from a text, whatever its case. */
export function redactor(headers: Record<string, string>): (text: string) => string {
  // Unlike toLowerCase on the whole text, this keeps every character in its place.
  const folded = (text: string) => text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  const spellings = Object.values(headers).flatMap(spellingsOf).filter(Boolean).map(folded);
  const runs = new Set<string>();
  for (const spelling of spellings) {
    for (let at = 0; at === 0 || at + RUN_LENGTH <= spelling.length; at++)
      runs.add(spelling.slice(at, at + RUN_LENGTH));
  }
  const lengths = [...new Set([...runs].map(({ length }) => length))].sort((a, b) => b - a);

  return (text) => {
    const lower = folded(text);
    let clean = "";
    let hiddenUpTo = 0;
    for (let at = 0; at < text.length; at++) {
      const length = lengths.find((each) => at + each <= text.length && runs.has(lower.slice(at, at + each)));
      if (!length) continue;
      if (at > hiddenUpTo || hiddenUpTo === 0) clean += text.slice(hiddenUpTo, at) + MARK;
      hiddenUpTo = Math.max(hiddenUpTo, at + length);
    }
    return clean + text.slice(hiddenUpTo);
  };
}
