import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { powersOf } from "../../checks/powers/index.ts";
import { POWER_IDS } from "../../scoring/powers.ts";
import { readJsonLines } from "../../test/support/shared-data.ts";

export const keyOf = (server: string, { name, description }) =>
  hash("sha256", `${server}\n${name}\n${description ?? ""}`).slice(0, 12);

/** Each labelled tool, from the last capture of its server, with the powers that it has and those that we find. */
function labelledTools(corpus: string) {
  const lines = ["captures", "recent"].flatMap((file) => readJsonLines(join(corpus, "schemas", `${file}.jsonl.gz`)));
  const servers = new Map(lines.map(({ source, server, tools }) => [`${source} ${server}`, tools]));
  const served = new Map();
  for (const [server, tools] of servers) for (const tool of tools) served.set(keyOf(server, tool), tool);

  const labels = readFileSync(join(import.meta.dirname, "labels.txt"), "utf8").match(/^[^#\n].*/gm) ?? [];
  return labels.map((line) => {
    const [key, part, draw, ...powers] = line.split(" ");
    if (!served.has(key)) throw new Error(`${corpus} lacks the labelled tool ${key}`);
    return { part, draw, powers, found: powersOf(served.get(key)) };
  });
}

function tally(tools: ReturnType<typeof labelledTools>, ids: readonly string[] = POWER_IDS) {
  const count = (test) => ids.reduce((sum, id) => sum + tools.filter((tool) => test(tool, id)).length, 0);
  return {
    tools: tools.length,
    right: count(({ powers, found }, id) => powers.includes(id) && found.includes(id)),
    found: count(({ found }, id) => found.includes(id)),
    labelled: count(({ powers }, id) => powers.includes(id)),
  };
}

export function measure(corpus: string) {
  const tools = labelledTools(corpus);
  const heldOut = tools.filter(({ part }) => part === "held-out");
  return {
    "Held out": tally(heldOut),
    "Held out, random draw only": tally(heldOut.filter(({ draw }) => draw === "random")),
    ...Object.fromEntries(POWER_IDS.map((id) => [`Held out, \`${id}\``, tally(heldOut, [id])])),
    "Used to write the rules": tally(tools.filter(({ part }) => part === "tuning")),
  };
}
