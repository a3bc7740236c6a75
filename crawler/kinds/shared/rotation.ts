import { hash } from "node:crypto";
import { type Day, daysBetween } from "../../../scoring/days.ts";

/** A stable number from 0 to `buckets` - 1. */
export function bucketOf(key: string, buckets: number): number {
  return hash("sha256", key, "buffer").readUInt32BE() % buckets;
}

/** True on one day in every `periodDays`, so that slow refreshes spread out without storing a date. */
export function isTurnOf(id: string, today: Day, periodDays: number): boolean {
  return daysBetween("1970-01-01", today) % periodDays === bucketOf(id, periodDays);
}
