// Which approval stands for which entry. They are matched by what runs, since a name is only the user's label.

import type { Day } from "../scoring/days.ts";
import { InputError } from "../scoring/input-error.ts";
import type { Examined, ExaminedServer } from "./examine.ts";
import { type Approval, type Difference, differencesFrom, type Lock, launchDifferences } from "./lock.ts";

export interface Match {
  approval: Approval;
  /** For each of the entry's components. Those of the launch go with the first. */
  differences: Difference[][];
}

export const isLockable = ({ components }: ExaminedServer) => components.every(({ current }) => current);

/** The approval of each entry that has one. */
export function matchApprovals(servers: ExaminedServer[], lock: Lock): Map<ExaminedServer, Match> {
  const candidates = new Map(servers.map((server) => [server, candidatesFor(server, lock)]));
  const names = new Set(servers.map(({ name }) => name));
  const inUse = new Set(
    [...candidates.values()].flatMap((matches) => matches.filter(isExact).map(({ approval }) => approval)),
  );

  return new Map(
    [...candidates].flatMap(([server, matches]) => {
      // An approval that another entry answers to does not make this one a change. It is a second use of the package.
      const isFree = ({ approval }: Match) => !inUse.has(approval) && !names.has(approval.name);
      const isNamesake = ({ approval }: Match) => approval.name === server.name;
      const exact = matches.filter(isExact);
      const match = exact.find(isNamesake) ?? exact[0] ?? matches.find(isNamesake) ?? matches.find(isFree);
      return match ? [[server, match] as const] : [];
    }),
  );
}

const isExact = ({ differences }: Match) => differences.every(({ length }) => length === 0);

/** Nearest first. */
function candidatesFor(server: ExaminedServer, lock: Lock): Match[] {
  const serving = server.components.filter(({ role }) => role === "server");
  return lock.servers
    .filter((approval) => approval.name === server.name || serving.every((one) => lockedAs(one, approval).length > 0))
    .map((approval) => ({
      approval,
      differences: server.components.map((component, index) => [
        ...(index === 0 ? launchDifferences(approval.launch, server.launch) : []),
        ...componentDifferences(component, approval),
      ]),
    }))
    .sort((a, b) => a.differences.flat().length - b.differences.flat().length);
}

export function lockedAs({ addresses = [] }: Examined, { components }: Approval) {
  return components.filter(({ address, id }) => addresses.includes(address ?? id));
}

function componentDifferences(component: Examined, approval: Approval): Difference[] {
  const { id, current, redact } = component;
  const approved = lockedAs(component, approval);
  if (approved.length === 0) {
    return [
      { path: ["component"], before: approval.components.map((one) => one.id).join(", "), after: id ?? "unidentified" },
    ];
  }
  const each = current ? approved.map((locked) => differencesFrom(locked, current, redact)) : [];
  return each.sort((a, b) => a.length - b.length)[0] ?? [];
}

interface Request {
  /** The entries to approve again, by name. */
  names: string[];
  /** Whether to approve every entry that has no approval. */
  addsNew: boolean;
  approved: Day;
  reason: string;
}

/** The lock with the chosen entries approved as they are now. Every other approval stays as it was. */
export function approve(lock: Lock, servers: ExaminedServer[], { names, addsNew, ...record }: Request) {
  for (const name of names) {
    const named = servers.filter((server) => server.name === name);
    if (named.length === 0) throw new InputError(`no configured server is named ${name}`);
    if (!named.some(isLockable))
      throw new InputError(`${name} cannot be locked: there is no complete capture of the version in use`);
  }
  const matches = matchApprovals(servers, lock);
  const chosen = servers.filter(
    (server) => isLockable(server) && (names.includes(server.name) || (addsNew && !matches.has(server))),
  );
  const fresh = chosen.map(({ name, launch, components }): Approval => {
    return { name, ...record, launch, components: components.flatMap(({ current }) => current ?? []) };
  });

  const approvalsOf = (some: ExaminedServer[]) => new Set(some.map((server) => matches.get(server)?.approval));
  const replaced = approvalsOf(chosen);
  const needed = approvalsOf(
    [...matches].flatMap(([server, match]) => (!chosen.includes(server) && isExact(match) ? server : [])),
  );
  const kept = lock.servers.filter((one) => needed.has(one) || !(replaced.has(one) || names.includes(one.name)));
  const added = [...new Map(fresh.map((one) => [JSON.stringify(one), one])).values()];
  const all = [...kept, ...added].sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  return { lock: { lockVersion: 2, servers: all } satisfies Lock, added };
}
