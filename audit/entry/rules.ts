/** The rules about entries and clients. Each has a section in guides/config.mdx. */
export const ENTRY_RULES = {
  "config.loads-code": {
    title: "Loads other code",
    means: "makes it load or run code that is no part of the package, and that nothing has checked.",
  },
  "config.tls-off": {
    title: "Certificate checks are off",
    means: "switches off certificate checks, so anyone on the network can read and change its traffic.",
  },
  "config.container-escape": {
    title: "The container does not confine it",
    means: "lets the container take over this machine.",
  },
  "config.safeguard-off": { title: "A safeguard is off", means: "switches off one of the server's safeguards." },
  "config.auto-approve": {
    title: "No tool needs approval",
    means: "lets the agent call any of its tools without asking, also those that it adds later.",
  },
  "config.auto-approve-some": {
    title: "Some tools need no approval",
    means: "lets the agent call some of its tools without asking.",
  },
  "config.broad-access": {
    title: "Broad access to files",
    means: "gives it a whole disk, a home folder or a folder of credentials.",
  },
  "config.host-network": {
    title: "Shares this machine's network",
    means: "lets the container reach services that listen only on this machine.",
  },
  "config.plaintext-secret": {
    title: "A secret in plain text",
    means: "holds a secret in plain text. Replace the secret, and refer to a variable instead.",
  },
  "config.env-file": {
    title: "Variables from a file",
    means: "sets variables from a file, which the audit does not read and the lock does not hold.",
  },
  "client.exfiltration": {
    title: "One client can leak private data",
    means: "Through this client, text from the web can tell the agent to read private data and send it out.",
  },
  "client.shared-tool-name": {
    title: "Two servers share a tool's name",
    means: "The agent can call one server's tool when the other's was meant.",
  },
};
export type EntryRule = keyof typeof ENTRY_RULES;
export const ENTRY_RULE_IDS = Object.keys(ENTRY_RULES) as EntryRule[];
