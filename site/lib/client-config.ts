import { PACKAGE_KINDS, packageKind, RUNNERS } from "../../scoring/kinds/index.ts";
import type { Pinned } from "../../scoring/kinds/kind.ts";
import { RUNS_OTHER_CODE } from "../../scoring/kinds/runner.ts";
import { givesLaunch, launchOf, takenFrom } from "../../scoring/launch.ts";
import type { ListedComponent } from "../../scoring/report.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { displayName } from "../entry-view.ts";
import { webLink } from "./links.ts";

/** One server in a client's configuration. */
export type ClientEntry =
  | { type: "http" | "sse"; url: string; headers?: Record<string, string> }
  | { command: string; args: string[]; env?: Record<string, string> };

// Any other could be read by the runner as an option, a path or a URL, and so run what was never scored.
const VERSION = /^\w[\w.+!:-]*$/;

/** The very release and launch that were scored. Undefined if this listing gives another, or it cannot be said safely. */
export function clientEntry(component: ListedComponent): ClientEntry | undefined {
  const { declaration, launch: scored } = component;
  const { kind, identifier, transport } = declaration;
  if (kind === "remote") {
    if (!webLink(identifier.replace(/\{[^{}]*\}/g, "1"))) return undefined;
    const found = signalsIn(component).find(({ id }) => id === "transport.kind")?.finding;
    const spoken = found?.id === "transport.spoken" ? found.details.transport : transport;
    return {
      type: spoken === "sse" ? "sse" : "http",
      url: visibleLine(identifier),
      headers: shown(launchOf(declaration).headers),
    };
  }

  const runner = RUNNERS.find((candidate) => candidate.kind === kind);
  const pinned = pinnedRelease(component);
  if (transport !== "stdio" || !runner?.safeName.test(identifier) || !VERSION.test(pinned.version ?? "latest"))
    return undefined;

  if (scored && !givesLaunch(declaration, scored)) return undefined;
  if (RUNS_OTHER_CODE.test(scored?.program ?? "")) return undefined;

  const launch = launchOf(takenFrom(declaration, scored?.source ?? (component.owner ? "bare" : "owner")));
  const target = PACKAGE_KINDS[runner.kind].target.of(pinned);
  const [command, ...args] = runner.command({ ...launch, ...pinned, target, entry: scored }) ?? [];
  return command ? { command, args: args.map((word) => visibleLine(word)), env: shown(launch.variables) } : undefined;
}

function pinnedRelease({ id, release, declaration: { identifier, version } }: ListedComponent): Pinned {
  return {
    name: id.slice(id.indexOf(":") + 1),
    identifier,
    version: release?.version ?? version,
    integrity: release?.integrity,
  };
}

function shown(table: Record<string, string>): Record<string, string> | undefined {
  const entries = Object.entries(table).map((entry) => entry.map((text) => visibleLine(text)));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export const configName = (name: string) =>
  displayName({ name })
    .replace(/[^\w-]+/g, "-")
    .replace(/^-+/, "") || "server";

/** What `mcp-trust check` takes to score this component now. */
export function checkTarget(component: ListedComponent): string | undefined {
  const { kind, identifier } = component.declaration;
  if (kind === "other") return undefined;
  if (kind === "remote") return webLink(identifier) && identifier;
  return `${kind}:${PACKAGE_KINDS[kind].target.of(pinnedRelease(component))}`;
}

/** What to say where there is no configuration to copy. */
export function installAdvice({ kind }: ListedComponent): string | undefined {
  const runner = packageKind(kind)?.runner;
  return runner && "advice" in runner ? runner.advice : undefined;
}
