import { z } from "zod";
import { Count, counted, define, listed, outOf, type SignalDefinition, share } from "./define.ts";

/** For each rule: its harm in general, and the words that lead up to what a flag names. */
const SUSPICIONS = {
  override: [
    "override earlier instructions or claim authority over the user",
    "override your instructions or your agent's:",
  ],
  concealment: ["hide something from the user", "hide this from you:"],
  "consent-bypass": ["have the agent act without the user's consent", "skip your approval:"],
  exfiltration: ["pass on secrets or the conversation", "have the agent pass on"],
  "tool-tampering": ["redirect or alter the use of another tool", "alter or divert another tool's work:"],
  "unrelated-action": [
    "have the agent do something unrelated and sensitive",
    "have the agent do something unrelated and sensitive:",
  ],
  "hidden-text": ["hide text from people who read it", "hide this text from people who read it:"],
};
export type InjectionRule = keyof typeof SUSPICIONS;
export const InjectionRule = z.enum(Object.keys(SUSPICIONS) as InjectionRule[]);

/** One suspect passage. `textHash` identifies the whole served string, so a dispute lapses when it changes. */
export const Flag = z.strictObject({
  rule: z.string(),
  place: z.string(),
  excerpt: z.string(),
  textHash: z.string(),
  /** The passage's words for what is at stake, and for where it would go. Flags of rubric 1 have neither. */
  what: z.string().optional(),
  where: z.string().optional(),
});
export type Flag = z.infer<typeof Flag>;

/** What a flag suspects, as a sentence. */
export function describeFlag({ rule, what, where }: Pick<Flag, "rule" | "what" | "where">): string {
  if (!Object.hasOwn(SUSPICIONS, rule)) return "This may try to steer the agent.";
  const [inGeneral, lead] = SUSPICIONS[rule as InjectionRule];
  return `This may try to ${what ? `${lead} “${what}”` : inGeneral}${where ? ` to “${where}”` : ""}.`;
}

/** Flags that a reviewed dispute has set aside. */
const setAside = z.array(Flag.extend({ reason: z.string() })).optional();

export const schemaQualitySignals = {
  "schema.no-injection": {
    title: "Prompt injection",
    findings: {
      "injection.none": define({ setAside }, (details) =>
        details.setAside?.length
          ? `No flag stands: a reviewed dispute set aside ${counted(details.setAside.length, "flag")}.`
          : "No served text was flagged as harmful or as hidden.",
      ),
      "injection.flagged": define(
        { flags: z.array(Flag), total: Count, setAside },
        ({ flags, total }) =>
          `${counted(total, "passage")} may try to steer the agent against its user. This is a heuristic's suspicion, not proof.${flags
            .slice(0, 1)
            .map((flag) => ` In ${flag.place} (${flag.rule}): “${flag.excerpt}” ${describeFlag(flag)}`)
            .join("")}`,
      ),
    },
  },
  "schema.clarity": {
    title: "Clear descriptions",
    findings: {
      "clarity.measured": define(
        share,
        ({ passed, total, failing }) =>
          `Descriptions earn ${passed} of ${total} for saying what a tool does and when to use it.${listed("Weakest", failing)}`,
      ),
    },
  },
  "schema.token-budget": {
    title: "Token cost",
    findings: {
      "tokens.measured": define(
        { tokens: Count },
        ({ tokens }) => `The definitions take about ${counted(tokens, "token")} of the model's context.`,
      ),
    },
  },
  "schema.instructions": {
    title: "Server instructions",
    findings: {
      "instructions.present": define({}, () => "The server tells the agent how to use it."),
      "instructions.thin": define({}, () => "The server's instructions say too little to guide an agent."),
      "instructions.absent": define({}, () => "The server gives no instructions."),
    },
  },
  "schema.examples": {
    title: "Examples",
    findings: {
      "examples.measured": define(share, ({ passed, total, failing }) =>
        total === 0
          ? "No tool takes parameters, so none needs an example."
          : `${outOf(passed, total, "tool", ["with parameters shows", "with parameters show"])} an example.${listed("Without one", failing)}`,
      ),
    },
  },
} satisfies Record<string, SignalDefinition>;
