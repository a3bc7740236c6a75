import { LRUCache } from "lru-cache";
import type { Lookup } from "../../../checks/facts/lookup.ts";
import { type Context, oncePerRun } from "../../context.ts";
import { attempt } from "../../net/attempt.ts";

/** A bounded cache for one run, since most servers share their dependencies. Only what was found is kept. */
export function sharedLookups<Value>(maxSize: number, sizeOf: (value: Value) => number) {
  const state = oncePerRun(() => ({
    done: new LRUCache<string, Lookup<Value>>({ maxSize }),
    running: new Map<string, Promise<Lookup<Value>>>(),
  }));
  return async (key: string, context: Context, fetch: () => Promise<Value>): Promise<Lookup<Value>> => {
    const { done, running } = state(context);
    const known = done.get(key) ?? running.get(key);
    if (known) return known;
    const lookup = attempt(fetch).finally(() => running.delete(key));
    running.set(key, lookup);
    const result = await lookup;
    if (result.status === "found") done.set(key, result, { size: sizeOf(result.value) + 1 });
    return result;
  };
}
