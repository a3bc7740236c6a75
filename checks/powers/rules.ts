import type { Power } from "../../scoring/powers.ts";
import type { Reading } from "./reading.ts";

const acts = (name: string, pattern: RegExp) => pattern.test(name) && !/\b(get|list|search|check)\b/.test(name);

export const RULES: Record<Power, (tool: Reading) => boolean> = {
  "run-code": ({ name, lead }) =>
    /^(run|execute|evaluate)s? .{0,25}\b(command|code|script|javascript|python)/.test(lead) ||
    /\b(run|exec|execute|evaluate) (command|code|script|shell)|\b(bash|shell)$/.test(name),
  "run-query": ({ lead, parameters }) => /\b(run|execute)s? .{0,25}\bsql\b/.test(lead) || /\bsql\b/.test(parameters),
  "read-files": ({ name, parameters }) => /\b(read|list) .*(file|directory)/.test(name) && /^paths?\b/.test(parameters),
  "write-files": ({ name, parameters }) => /\b(write|edit|move) file/.test(name) && !/repo/.test(parameters),
  browse: ({ name, parameters }) =>
    /web search|search web/.test(name) || (/fetch|scrape|crawl|navigate/.test(name) && /\burl/.test(parameters)),
  send: ({ name }) => acts(name, /\b(send|post|reply|add|create) .*(mail|message|comment|tweet|sms)/),
  spend: ({ name }) => acts(name, /\b(buy|sell|pay|swap|place order|create refund|transfer funds)\b/),
  delete: ({ name }) => acts(name, /\b(delete|destroy|purge|remove|erase|wipe)\b/),
  secrets: ({ name }) => /\b(secrets?|passwords?|credentials?|api keys?)$/.test(name),
};
