import type { Day } from "../scoring/days.ts";
import { InputError } from "../scoring/input-error.ts";
import type { ExaminedServer } from "./judge.ts";
import type { Lock, LockedComponent } from "./lock.ts";

/** The present state of every entry with this name, or undefined if any part of one is unknown. */
export function lockableComponents(name: string, servers: ExaminedServer[]): LockedComponent[] | undefined {
  const states = servers
    .filter((server) => server.name === name)
    .flatMap(({ components }) => components.map(({ current }) => current));
  if (!states.every((state) => state !== undefined)) return undefined;
  return [...new Map(states.map((state) => [JSON.stringify(state), state])).values()];
}

/** The lock with each of `names` approved as it is now. Every other approval stays as it was. */
export function approve(
  lock: Lock,
  names: string[],
  servers: ExaminedServer[],
  approval: { approved: Day; reason: string },
): Lock {
  const fresh = [...new Set(names)].map((name) => {
    const components = lockableComponents(name, servers);
    if (!components)
      throw new InputError(`${name} cannot be locked: there is no complete capture of the version in use`);
    if (components.length === 0) throw new InputError(`no configured server is named ${name}`);
    return { name, ...approval, components };
  });
  const kept = lock.servers.filter(({ name }) => !names.includes(name));
  return { ...lock, servers: [...kept, ...fresh].sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

export function newAndLockable(servers: ExaminedServer[], lock: Lock): string[] {
  const locked = new Set(lock.servers.map(({ name }) => name));
  return servers.map(({ name }) => name).filter((name) => !locked.has(name) && lockableComponents(name, servers));
}
