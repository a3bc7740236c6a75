// What a client's servers amount to side by side.

import type { Power } from "../scoring/powers.ts";
import type { ExaminedServer } from "./examine.ts";
import type { Violation } from "./report.ts";

/** Together, these let a stranger's text take data out. Running code is a way both to read and to send. */
const STEPS: Record<"reads" | "takesIn" | "sendsOut", Power[]> = {
  reads: ["read-files", "run-query", "secrets", "run-code"],
  takesIn: ["browse"],
  sendsOut: ["send", "browse", "run-code"],
};

/** Each warning, by the last of the servers that it is about. */
export function judgeTogether(servers: ExaminedServer[]): Map<ExaminedServer, Violation[]> {
  const found = new Map<ExaminedServer, Map<string, Violation>>();
  // A user's own servers are part of every project's group, and are warned of once.
  const add = (server: ExaminedServer, violation: Violation) =>
    found.set(server, (found.get(server) ?? new Map()).set(JSON.stringify(violation), violation));

  for (const group of groupsOf(servers)) {
    const tools = group.flatMap((server) => toolsOf(server).map((tool) => ({ ...tool, server })));
    const steps = Object.entries(STEPS).map(([step, powers]) => {
      return [step, tools.filter((tool) => tool.powers?.some((power) => powers.includes(power)))] as const;
    });
    if (steps.every(([, able]) => able.length > 0)) {
      const last = group.findLast((server) => steps.some(([, able]) => able.some((tool) => tool.server === server)));
      const named = steps.map(([step, able]) => [step, able.map(({ server, name }) => `${server.name}.${name}`)]);
      add(last as ExaminedServer, { rule: "client.exfiltration", tools: Object.fromEntries(named) });
    }

    const owners = Map.groupBy(tools, ({ name }) => name);
    for (const server of group) {
      const earlier = toolsOf(server).flatMap(({ name }) => {
        const first = owners.get(name)?.find((tool) => tool.server === server || isOther(tool.server, server));
        return first && first.server !== server ? [first] : [];
      });
      for (const [other, shared] of Map.groupBy(earlier, (tool) => tool.server.name)) {
        add(server, { rule: "client.shared-tool-name", other, tools: { shared: shared.map(({ name }) => name) } });
      }
    }
  }
  return new Map([...found].map(([server, violations]) => [server, [...violations.values()]]));
}

function toolsOf({ components }: ExaminedServer) {
  return components.flatMap(({ role, report }) => (role === "server" ? (report?.tools ?? []) : []));
}

/** Of two entries with one name, a client runs one. Two of one package cannot pose as each other. */
function isOther(a: ExaminedServer, b: ExaminedServer): boolean {
  return a.name !== b.name && a.components[0]?.aliases?.[0] !== b.components[0]?.aliases?.[0];
}

/** The servers that run side by side: those of one project, with those that its client has everywhere. */
function groupsOf(servers: ExaminedServer[]): ExaminedServer[][] {
  const byClient = Map.groupBy(servers, ({ client }) => JSON.stringify(client));
  const wider = (client: string[]) => client.map((_, at) => JSON.stringify(client.slice(0, at + 1)));
  const clients = [...byClient.values()].map(([first]) => first?.client ?? []);
  const covered = new Set(clients.flatMap((client) => wider(client).slice(0, -1)));
  return clients
    .filter((client) => !covered.has(JSON.stringify(client)))
    .map((client) => wider(client).flatMap((key) => byClient.get(key) ?? []));
}
