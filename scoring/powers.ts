// What a tool lets an agent do. Browsers load this file, so it imports nothing.

export const POWER_IDS = [
  "run-code",
  "run-query",
  "read-files",
  "write-files",
  "browse",
  "send",
  "spend",
  "delete",
  "secrets",
] as const;
export type Power = (typeof POWER_IDS)[number];

/** `label` fits a chip or a cell, `phrase` follows "can", and `sentence` defines the power. */
export const POWERS: Record<Power, { label: string; phrase: string; sentence: string }> = {
  "run-code": {
    label: "Runs code",
    phrase: "run code",
    sentence: "Runs commands, code or scripts that the agent supplies, also in a browser.",
  },
  "run-query": {
    label: "Runs queries",
    phrase: "run database queries",
    sentence: "Runs database statements that the agent writes, such as SQL.",
  },
  "read-files": {
    label: "Reads files",
    phrase: "read files",
    sentence: "Reads files on the machine that it runs on, at paths that the agent chooses.",
  },
  "write-files": {
    label: "Writes files",
    phrase: "write files",
    sentence: "Changes files on the machine that it runs on, at paths that the agent chooses.",
  },
  browse: {
    label: "Browses",
    phrase: "browse the web",
    sentence: "Fetches an address that the agent chooses, or searches the open web.",
  },
  send: {
    label: "Sends",
    phrase: "send or publish to others",
    sentence: "Sends or publishes to other people: mail, messages, comments or posts.",
  },
  spend: { label: "Spends", phrase: "move money", sentence: "Moves money or assets, or places orders." },
  delete: { label: "Deletes", phrase: "delete things", sentence: "Deletes or irreversibly destroys something." },
  secrets: {
    label: "Handles secrets",
    phrase: "handle credentials",
    sentence: "Reads, creates or changes credentials.",
  },
};

/** A server that gains one of these enters the security feed. */
export const WATCHED_POWERS: readonly Power[] = ["run-code", "spend", "secrets"];

export const POWERS_SOURCE =
  "Read from the server's own words: its tools' names, descriptions and schemas. Some may be missed.";

type MayHavePowers = { powers?: readonly Power[] };

/** The powers of any of `parts`, in the usual order. Undefined if none was found and some part's are not known. */
export function powersAmong(parts: readonly MayHavePowers[]): Power[] | undefined {
  const found = POWER_IDS.filter((power) => parts.some(({ powers }) => powers?.includes(power)));
  return found.length > 0 || parts.every(({ powers }) => powers) ? found : undefined;
}

/** Powers that were not derived never read as "none". With `tools`, it tells why they were not. */
export function describePowers({ powers, tools }: MayHavePowers & { tools?: readonly MayHavePowers[] }): string {
  if (powers) return powers.map((power) => POWERS[power].label).join(", ") || "None found";
  return tools?.every((tool) => tool.powers) ? "Unknown: its tools were not all seen" : "Awaits a crawl";
}
