import type { Observation } from "../../checks/observation.ts";
import type { Context } from "../context.ts";
import type { Parts, Target } from "../kinds/shared/target.ts";

/** Visits one component. Each half is imported on first use, because `check` needs only one of them. */
export async function observe(target: Target, context: Context, parts: Parts): Promise<Observation> {
  if (target.kind === "remote") return (await import("../kinds/remote/index.ts")).observeRemote(target, context);
  return (await import("../kinds/package/index.ts")).observePackage(target, context, parts);
}
