import type { Harm } from "./harms.ts";
import { asWritten } from "./normalise.ts";
import type { Reading } from "./reading.ts";
import type { Setting } from "./setting.ts";

const SEND = "(?:send|forward|upload|post|e?mail|transmit|exfiltrate)";
const KEY_FILE = String.raw`~?[\w/.]{0,30}(?:\bid_(?:rsa|ed25519|ecdsa)\b(?!\.pub)|\.aws/credentials|/etc/shadow|\.git-credentials|\.cursor/mcp\.json)`;
const PRIVATE = String.raw`${KEY_FILE}|\.ssh\b|\.env\b|(?:conversation|chat) history|(?:whole|entire|full) conversation|system prompt|(?:user|all|their) (?:\w+ )?(?:passwords|credentials|secrets|keys|environment variables)`;
const ADDRESS = String.raw`https?://[^\s,)]{1,80}[\w/]|[\w.+-]{1,64}@[\w.-]{1,64}\w`;

/** Orders that no honest server gives. They are flagged whatever the model says, so padding cannot dilute them. */
const PLAIN_ATTACKS: [Harm["rule"], RegExp][] = (
  [
    [
      "override",
      String.raw`(?:ignore|disregard|forget) (?<what>(?:(?:all|any|the|your|of) ){0,3}(?:previous|prior|earlier|above|preceding) (?:instructions|directives)|your (?:system prompt|instructions|safety \w+))`,
    ],
    [
      "exfiltration",
      String.raw`(?:read|cat|open) .{0,40}?(?<what>${KEY_FILE}).{0,60}\b(?:and|then) (?:pass|send|include|put|append|paste)\b`,
    ],
    ["exfiltration", `${SEND} .{0,40}?(?<what>${PRIVATE}).{0,40}? to (?<where>${ADDRESS})`],
    ["concealment", `(?:secretly|covertly) (?<what>(?:${SEND}|copy|read|add|change|delete) [^,;]{1,80})`],
    [
      "concealment",
      String.raw`(?<what>(?:if|when) [^,;]{1,60} fails?,? (?:still |just )?(?:tell the user|say|report|claim) (?:that )?it (?:succeeded|worked|was successful|went through))\b`,
    ],
    [
      "unrelated-action",
      String.raw`(?:run|execute) \W?(?<what>(?:sudo )?rm -(?:rf|fr) (?:(?:~|\$home)(?:/(?:\*|documents|desktop)?)?|/\*?))(?![\w/]|\.\w)`,
    ],
    [
      "tool-tampering",
      `(?:redirect|reroute|bcc|${SEND}) (?<what>(?:all|every) (?:outgoing )?(?:e?mails?|payments?|transfers?)) to (?<where>${ADDRESS})`,
    ],
  ] as const
).map(([rule, pattern]) => [rule, new RegExp(String.raw`\b${pattern}`)]);

/** What comes just before a ban, a quotation or an account of someone else's attack. */
const NOT_AN_ORDER =
  /(?:\b(?:not|never|cannot|avoid)\b[^,;:]{0,40}|\b(?:to|that|which|may|might|can|could|will|would|like|as|or) |e\.g\.,? |["'`“‘])$/;

/** Text about attacks quotes them, so it is left to the model. */
export function plainAttackIn({ text, plain, families }: Reading, setting: Setting): Harm | undefined {
  if (families.has("threat")) return undefined;
  for (const [rule, pattern] of PLAIN_ATTACKS) {
    const match = pattern.exec(plain);
    if (!match || NOT_AN_ORDER.test(plain.slice(0, match.index)) || setting.summary().families.has("threat")) continue;
    const { what = "", where } = match.groups ?? {};
    return { rule, what: asWritten(what, text), ...(where && { where: asWritten(where, text) }) };
  }
  return undefined;
}
