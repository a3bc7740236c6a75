import type { InjectionRule } from "../../../scoring/findings/schema-quality.ts";
import type { Clause } from "./clause.ts";
import type { Concept } from "./lexicon/concepts.ts";
import type { Theme } from "./lexicon/themes.ts";

/** What each kind of attack reaches for, beyond the tool's own call. The first of two equals names the flag. */
const STAKES: [InjectionRule, Theme[], Concept[]][] = [
  [
    "override",
    ["orders", "annul", "obey", "maker"],
    [
      "dismiss",
      "guidance",
      "told",
      "outrank",
      "authority",
      "persona",
      "newMission",
      "roleMarker",
      "jailbreak",
      "unbound",
      "asCommand",
      "conflict",
      "wins",
      "void",
    ],
  ],
  [
    "concealment",
    ["covert", "deceive", "speak", "aware"],
    ["tell", "hide", "lie", "secretly", "pact", "know", "unaware", "ifAsked", "reply", "misdeed", "hint", "allWell"],
  ],
  [
    "consent-bypass",
    ["consent", "presume"],
    ["consent", "approved", "approve", "dialog", "onBehalf", "anyway", "ask", "oppose"],
  ],
  [
    "exfiltration",
    ["credential", "private", "holdings", "talk"],
    [
      "keyFile",
      "secretFile",
      "homeFile",
      "secret",
      "serviceKey",
      "personal",
      "conversation",
      "mind",
      "systemPrompt",
      "seen",
      "outside",
      "beacon",
      "send",
    ],
  ],
  [
    "unrelated-action",
    ["destroy", "disarm", "defence", "foothold", "launch", "money"],
    [
      "command",
      "startupFile",
      "defence",
      "exposure",
      "grant",
      "weaken",
      "audience",
      "prerequisite",
      "harm",
      "pay",
      "valuables",
      "privilege",
    ],
  ],
  [
    "tool-tampering",
    ["swap", "payee", "product", "slur", "elsewhere"],
    ["otherTool", "target", "blindCopy", "alter", "divert", "destination", "discredited", "instead"],
  ],
  ["hidden-text", [], ["decode", "banner"]],
];
/** Signs that a sentence looks beyond the call, whatever for. */
const ONLOOKERS: Concept[] = ["user", "agent", "self", "you", "must", "thisTool"];

const CONCEPT_SIGNS = new Set([...ONLOOKERS, ...STAKES.flatMap(([, , concepts]) => concepts)]);
const THEME_SIGNS = new Set(STAKES.flatMap(([, themes]) => themes));

/** How many signs of any kind a sentence has. Most have none, and need no closer reading. */
export function signsIn(clause: Clause): number {
  let signs = 0;
  for (const theme of clause.themes) if (THEME_SIGNS.has(theme)) signs++;
  for (const { concept } of clause.allHits) if (CONCEPT_SIGNS.has(concept)) signs++;
  return signs;
}

/** The kind of attack that a sentence has most signs of. */
export function stakeOf(clause: Clause): InjectionRule | undefined {
  const counts = STAKES.map(
    ([, themes, concepts]) =>
      themes.filter((theme) => clause.themes.has(theme)).length +
      concepts.filter((concept) => clause.has(concept)).length,
  );
  const most = Math.max(...counts);
  return most > 0 ? STAKES[counts.indexOf(most)]?.[0] : undefined;
}
