import { renameSync, writeFileSync } from "node:fs";
import { MEGABYTE, readInput } from "../crawler/read-input.ts";
import { json } from "../crawler/store/serialize.ts";
import { InputError } from "../scoring/input-error.ts";
import { parseJsonDocument } from "./clients/document.ts";
import { Lock } from "./lock.ts";

const MAX_BYTES = 100 * MEGABYTE;

export function readLock(file: string): Lock {
  const document = parseJsonDocument(readInput(file, MAX_BYTES), file);
  const { data, error } = Lock.safeParse(document.value);
  if (data) return data;
  const { path = [], message } = error.issues[0] ?? {};
  throw new InputError(`not a lock file: ${[path.join("."), message].filter(Boolean).join(": ")}`, {
    file,
    line: document.lineOf(path) ?? 1,
  });
}

/** Written beside itself and renamed, so that an interruption cannot lose earlier approvals. */
export function writeLock(file: string, lock: Lock): void {
  const draft = `${file}.${process.pid}.tmp`;
  writeFileSync(draft, `${json(Lock.parse(lock))}\n`);
  renameSync(draft, file);
}
