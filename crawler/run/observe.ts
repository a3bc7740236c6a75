import type { Known } from "../../checks/facts/index.ts";
import type { Observation } from "../../checks/observation.ts";
import type { Day } from "../../scoring/days.ts";
import type { Context } from "../context.ts";
import { ourFault } from "../kinds/shared/our-fault.ts";
import type { Parts, Target } from "../kinds/shared/target.ts";

/** One visit to one component: gathers its facts, and then judges them. */
export async function observe(target: Target, context: Context, parts: Parts): Promise<Observation> {
  const { id, kind } = target;
  const known = knownOf(target, context.today);
  // Each half is imported on first use, because `check` needs only one of them.
  if (kind === "remote") {
    const [{ gatherEndpoint }, { judgeEndpoint }] = await Promise.all([
      import("../kinds/remote/index.ts"),
      import("../../checks/endpoint.ts"),
    ]);
    return { id, ...judgeEndpoint(known, await gatherEndpoint(target, context)) };
  }

  const [{ gatherPackage }, { judgePackage }] = await Promise.all([
    import("../kinds/package/index.ts"),
    import("../../checks/package.ts"),
  ]);
  const visit = await gatherPackage(target, context, parts);
  try {
    return { id, ...judgePackage(known, visit) };
  } catch (error) {
    // A check that cannot digest a package must not cost its capture too.
    return { id, ...judgePackage(known, { ...visit, supply: { lacking: ourFault(target, error) } }) };
  }
}

export function knownOf({ namedBy, previous, unconfirmed }: Target, today: Day): Known {
  return {
    today,
    declarations: namedBy.map(({ declaration }) => declaration),
    stored: { findings: {}, ...previous, holds: unconfirmed?.holds },
  };
}
