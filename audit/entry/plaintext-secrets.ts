import { wordsOfName } from "../../checks/facts/served.ts";
import { secretOf } from "../../crawler/claims/redact.ts";
import { looksRandom } from "../clients/secrets.ts";
import { type Setting, sortOf } from "../clients/settings.ts";

const SURELY_SECRET =
  /(token|password|passwd|secret|api ?key|(access|private|secret) key|passphrase|authorization|\b(pwd?|pass|pat))$/;
const PLACEHOLDER =
  /^<.*>$|[$%{]\{?[a-z_]{2}.*[}%]|^\$[A-Z_]+$|\byour|xxxx|\*\*\*|\.\.\.|placeholder|^(insert|replace|example)/i;
const SHORTEST = 6;

/** The settings whose value is a secret, by its shape or by where it stands. */
export async function plaintextSecrets(settings: Setting[]): Promise<Setting[]> {
  const found: Setting[] = [];
  for (const setting of settings) {
    const { value = "" } = setting;
    if (value.length < SHORTEST || sortOf(setting) === "plain") continue;
    if (isPlacedAsSecret(setting) || (await hasKnownShape(setting))) found.push(setting);
  }
  return found;
}

function isPlacedAsSecret(setting: Setting): boolean {
  const { name = "", value = "" } = setting;
  const isWrittenOut = (secret: string | undefined) => !!secret && !PLACEHOLDER.test(secret);
  const isNamed = (label: string) => SURELY_SECRET.test(wordsOfName(label).join(" "));
  if (sortOf(setting) === "secret" && isNamed(name)) return isWrittenOut(secretOf(value));
  const parts = [
    ...value.matchAll(/(?:^|[?&;])([\w-]{1,40})=([^&;#]+)/g),
    // Some servers take their headers, or all of their settings, as JSON in one value.
    ...value.matchAll(/"([\w-]{1,40})\\?": ?\\?"([^"\\]+)/g),
  ];
  const [, user = "", password] = /:\/\/([^/:@\s]*)(?::([^@\s]+))?@/.exec(value) ?? [];
  return (
    isWrittenOut(password ?? (looksRandom(user) ? user : undefined)) ||
    parts.some(([, label = "", part = ""]) => isNamed(label) && isWrittenOut(secretOf(part)))
  );
}

/** No vendor's key is shorter than this, and the library is not loaded for less. */
const SHORTEST_KEY = /[\w+/-]{20}/;

async function hasKnownShape({ name = "", value = "" }: Setting): Promise<boolean> {
  if (!SHORTEST_KEY.test(value) || PLACEHOLDER.test(value)) return false;
  const [{ lintSource }, { rules }] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
  ]);
  // Without its filter, a comment in a value cannot switch it off.
  const scanners = rules.filter(({ meta }) => meta.type === "scanner").map((rule) => ({ id: rule.meta.id, rule }));
  const source = { content: `${name} = ${value.slice(0, 8192)}`, filePath: "entry", contentType: "text" } as const;
  const { messages } = await lintSource({ source, options: { config: { rules: scanners }, noPhysicFilePath: true } });
  return messages.length > 0;
}
