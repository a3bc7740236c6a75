import which from "which";
import { PackageKindId } from "../../../scoring/kinds/index.ts";
import { type SandboxTrouble, testSandbox } from "../../sandbox/canary.ts";
import type { Requirement } from "../shared/gatherer.ts";
import { gathererOf } from "./gatherers.ts";

/** What this machine can capture. */
export interface Machine {
  /** Absent when the sandbox works. */
  sandbox?: SandboxTrouble;
  watched: boolean;
  kinds: { kind: PackageKindId; ready: boolean; missing: Requirement[] }[];
}

export async function examineMachine(): Promise<Machine> {
  const state = await testSandbox();
  const works = "programs" in state;
  const kinds = PackageKindId.options.map(async (kind) => {
    const { requirements } = await gathererOf(kind);
    const missing = requirements.filter(({ program }) => !which.sync(program, { nothrow: true }));
    return { kind, ready: works && missing.length === 0, missing };
  });
  return {
    sandbox: works ? undefined : state,
    watched: works && !!state.programs.strace,
    kinds: await Promise.all(kinds),
  };
}
